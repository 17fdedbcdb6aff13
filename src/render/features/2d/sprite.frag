#version 460
#include "render/raster/quads/fragment.glsl"
#include "render/shading/inputs/fog.glsl"
#include "render/shading/inputs/lights_2d.glsl"
#include "render/shading/material/tangents.glsl"

layout(constant_id = 0) const bool draws_solid_parts = false;

layout(location = 0) out vec4 color;

void main() {
    const QuadPoint point = read_quad();
    Hit hit = Hit(vec3(0.0), -view.forward, -view.forward, -view.forward, gl_FragCoord.xy, 0.0, point.index, 0.0);
    mat3 tbn = mat3(1.0);
    if (carries_position) {
        hit.position = in_position;
        hit.to_eye = direction_to_eye(in_position);
        hit.depth = dot(in_position, view.forward);
    }
    // Tangents follow the UVs as they lie on the screen, so a normal map turns and flips with its sprite.
    if (carries_position && has(possible_maps, 1u << map_normal)) {
        const mat2x3 steps = mat2x3(dFdx(in_position), dFdy(in_position));
        const vec3 face = safe_normalize(cross(safe_normalize(steps[1]), steps[0]));
        tbn = tangent_frame(faceforward(face, -hit.to_eye, face), 1.0, vec4(0.0), steps, point.uv_steps);
    }

    const SurfaceOutput s = run_quad_surface(hit, point.uv, in_color, tbn);
    const float alpha =
        point.coverage *
        (has_layer(point.index, layer_mask) ? step(materials[point.index].alpha_cutoff, s.alpha) : saturate(s.alpha));
    if (draws_solid_parts && alpha < 0.99) discard;

    vec3 light = vec3(lighting.exposure);
    // Text is there to be read, and so is not lit.
    if (!s.unlit && point.kind != quad_glyph) {
        light = lighting_2d.ambient;
        if (has(sources, source_lights_2d) && alpha > 0.0) light += light_from_lights_2d(hit.position, s.normal);
    }
    color = alpha * vec4(clamp(apply_fog(light * s.albedo + lighting.exposure * s.emissive, hit), 0.0, brightest), 1.0);
}
