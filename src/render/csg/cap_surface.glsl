// What a material is given on a cap.
#ifndef LAMBENT_CSG_CAP_SURFACE_GLSL
#define LAMBENT_CSG_CAP_SURFACE_GLSL

#include "render/csg/cutters.glsl"
#include "render/shading/material/contract.glsl"

// Textures lie on the wall as on the nearest side of a box around the cutter, a metre to the unit.
void map_cap(Cutter cutter, Hit hit, inout SurfaceInput i) {
    const mat3 axes = transpose(mat3(cutter.local_from_relative));
    const vec3 metres = inversesqrt(vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2])));
    const vec3 point = metres * (cutter.local_from_relative * vec4(hit.position, 1.0));
    const vec3 facing = abs(metres * (hit.face_normal * axes));
    const bool is_side = facing.x == max_of(facing);
    i.uv = i.uv1 = is_side ? vec2(point.z, -point.y) : facing.y > facing.z ? point.xz : vec2(point.x, -point.y);
    const vec3 along = is_side ? axes[2] : axes[0];
    i.tbn[0] = safe_normalize(along - hit.face_normal * dot(hit.face_normal, along));
    i.tbn[1] = cross(hit.face_normal, i.tbn[0]);
}

// They were those of a back face of the solid.
void move_to_cap(uint cut, Wall wall, Ray ray, inout Hit hit, inout SurfaceInput i) {
    hit.position = ray.origin + wall.t * ray.direction;
    hit.depth = i.viewDepth = dot(hit.position, view.forward);
    hit.curvature = 0.0;
    hit.face_normal = hit.smooth_normal = i.worldNormal = i.tbn[2] = normal_of(wall, ray);
    i.worldPos = hit.position + view.origin_low + view.origin_high;
    map_cap(cutters[wall.cutter], hit, i);
    if (has(cut, cut_mapped)) i.color = vec4(1.0);
    if (!has(cut, cut_mapped)) i.uv = i.uv1 = vec2(0.0);
}

#endif
