#version 460
// Looks for each reflection on the screen, and marks those that it does not find.
#include "render/base/denoise/signal.glsl"
#include "render/base/march/march.glsl"
#include "render/features/indirect/texels.glsl"
#include "render/shading/stored_lobes.glsl"

layout(local_size_x = ray_group_size) in;

layout(set = 2, binding = 1) uniform sampler2D scene;
layout(set = 2, binding = 2) uniform sampler2D nearest;
layout(set = 2, binding = 3) writeonly buffer MissBlock {
    uint misses[];  // by texel
};
layout(set = 2, binding = 4) buffer CountBlock {
    Counts counts[];
};

bool look_on_screen(Hit hit, vec3 direction, out vec3 light) {
    const vec3 origin = hit.position + pixel_size_at(hit.depth) * hit.face_normal;
    vec3 point;
    float reach = params.distance;
    if (!march_from(nearest, origin, direction, reach, March(params.steps, 1.0, params.thickness), point)) return false;
    Hit seen;
    find_surface(whole(point.xy), seen);
    light = texelFetch(scene, whole(point.xy), 0).rgb;
    // The picture lacks the backs of things, and as yet their own reflections.
    const Lobe own = lobe_at(whole(point.xy));
    return dot(seen.face_normal, direction) < 0.0 && max_of(own.weight) < 0.15;
}

void main() {
    ivec2 place;
    uint layer;
    if (!find_texel(place, layer)) return;
    const ivec2 pixel = place * int(params.shape.stride);
    const Lobe lobe = lobe_at(pixel);
    Hit hit;
    const bool reflects = find_surface(pixel, hit) && lobe.weight + lobe.light != vec3(0.0);

    // Where rays are aimed at sources as well, the screen cannot stand in for them.
    bool is_found = false;
    vec3 light;
    if (reflects && params.steps > 0 && (params.is_still == 0 || lobe.roughness <= roughness_to_aim)) {
        const SobolSampler numbers = sampler_for_texel(place, 1, 0);
        const vec3 facet = facet_of(lobe.normal, lobe.roughness, hit.to_eye, sample_2d(numbers, for_direction));
        is_found = look_on_screen(hit, above(hit.face_normal, reflect(-hit.to_eye, facet)), light);
    }
    // One that no ray is left for shows the sky.
    imageStore(signal, place,
               reflects
                   ? pack_signal(hit, is_found ? vec4(light, 0.0) : vec4(0.0, 0.0, 0.0, 1.0), spread_of(lobe.roughness))
                   : pack_texel(no_texel));
    misses[place.y * params.shape.size.x + place.x] = uint(reflects && !is_found);
    const uvec2 sums = subgroupAdd(uvec2(is_found, reflects && !is_found));
    if (!subgroupElect()) return;
    atomicAdd(counts[0].marched_reflections, sums.x);
    atomicAdd(counts[0].missed_reflections, sums.y);
}
