// Runs the material at a point of a triangle, where no rasteriser has interpolated its vertices.
#ifndef LAMBENT_SHADING_TRIANGLE_GLSL
#define LAMBENT_SHADING_TRIANGLE_GLSL

#include "render/shading/hooks.glsl"
#include "render/shading/material/tangents.glsl"

layout(constant_id = 100) const uint carried = 0;

struct TrianglePoint {
    Hit hit;
    SurfaceInput i;
    bool is_front;
    vec3 face;      // its normal, as long as twice its area
    mat2x3 edges;   // from its first vertex, in the world
    mat2 uv_steps;  // along those
    vec3 offset;    // from the instance's origin
};

// Where a relative point is on the screen, or the nearest pixel to that.
vec2 pixel_at(vec3 position) {
    const vec4 clip = view.clip_from_relative * vec4(position, 1.0);
    return clamp((0.5 * clip.xy / max(clip.w, 1e-12) + 0.5) * view.size, vec2(0.0), view.size - 0.5);
}

// The weights are those of the second vertex and the third. It is seen along a unit direction.
TrianglePoint interpolate(Instance instance, Vertex a, Vertex b, Vertex c, vec2 weights, vec3 direction) {
#define STEP(to, field) (to.field - a.field)
#define BLEND(field) (a.field + (weights.x * STEP(b, field) + weights.y * STEP(c, field)))
    const float handedness = has(instance.material, instance_mirrored) ? -1.0 : 1.0;
    TrianglePoint at;
    at.edges = instance.axes * mat2x3(STEP(b, position), STEP(c, position));
    at.face = handedness * cross(at.edges[0], at.edges[1]);
    at.offset = instance.axes * BLEND(position);
    at.is_front = dot(at.face, direction) < 0.0;

    const float side = at.is_front ? 1.0 : -1.0;
    const vec3 position = at.offset + relative_translation(instance);
    const vec3 normal = handedness * safe_normalize(cofactor(instance.axes) * BLEND(normal));
    const vec3 face_normal = side * safe_normalize(at.face);
    at.hit = Hit(position, face_normal, normal == vec3(0.0) ? face_normal : side * normal, -direction,
                 pixel_at(position), dot(position, view.forward), instance.material, 0.0);

    const vec4 region = has(carried, carries_regions) ? instance.region : vec4(0.0, 0.0, 1.0, 1.0);
    const vec4 uvs = BLEND(uvs);
    at.uv_steps = mat2(region.zw * STEP(b, uvs.xy), region.zw * STEP(c, uvs.xy));
    at.i = SurfaceInput(position + view.origin_low + view.origin_high, at.hit.smooth_normal, at.hit.to_eye,
                        region.xy + region.zw * uvs.xy, uvs.zw, vec4(1.0),
                        mat3(vec3(0.0), vec3(0.0), at.hit.smooth_normal), place_in_picture(at.hit.pixel), at.hit.depth,
                        longest_axis(instance.axes), vec2(0.5));
    if (has(carried, carries_colors)) at.i.color = BLEND(color) * unpack_color(instance.color);
    if (has(carried, carries_tangents)) {
        const vec4 tangent = BLEND(tangent);
        at.i.tbn = tangent_frame(at.i.worldNormal, side,
                                 vec4(safe_normalize(instance.axes * tangent.xyz), handedness * tangent.w), at.edges,
                                 at.uv_steps);
    }
#undef STEP
#undef BLEND
    return at;
}

// A CPU goes through the materials of the invocations that run together one by one. A record and its textures are then
// the same for all that read them, and are read once.
layout(constant_id = 112) const bool takes_materials_in_turn = false;

bool run_surfaces(Hit hit, float uv_footprint, bool is_front, SurfaceInput i, inout SurfaceOutput o) {
    if (!takes_materials_in_turn) return run_surface(hit, uv_footprint, is_front, i, o);
    bool is_kept = true;
    for (bool is_waiting = true; is_waiting;) {
        const uint flags = subgroupBroadcastFirst(hit.flags);
        if (flags != hit.flags) continue;
        Hit shared_hit = hit;
        shared_hit.flags = flags;
        is_kept = run_surface(shared_hit, uv_footprint, is_front, i, o);
        is_waiting = false;
    }
    return is_kept;
}

#endif
