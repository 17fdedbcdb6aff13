#ifndef LAMBENT_SHADING_INPUTS_PROBES_GLSL
#define LAMBENT_SHADING_INPUTS_PROBES_GLSL

#include "render/shading/inputs/probe_records.h"
#include "render/shading/inputs/sky.glsl"

layout(set = 0, binding = 18) uniform sampler2D probe_atlas;
layout(set = 3, binding = 5) readonly buffer ProbeBlock {
    Probe probes[];
};

// The probe is asked for the point where the ray leaves its box (Lagarde and Zanuttini 2012).
vec3 light_from_probe(uint index, vec3 position, vec3 in_box, vec3 direction, float roughness) {
    const vec3 heading = probes[index].box_from_relative * direction;
    const vec3 ahead = probes[index].half_size - mix(in_box, -in_box, lessThan(heading, vec3(0.0)));
    const float reach = min_of(max(ahead, 1e-6) / max(abs(heading), 1e-12));
    // A wide lobe sees much of the box, and not just that point.
    const vec3 seen = mix(normalize(position + reach * direction - probes[index].eye), direction, square(roughness));
    const vec2 point = octahedral_from_direction(seen);
    float share;
    const uint level = level_for(roughness, share);
    return probes[index].scale * mix(read_level(probe_atlas, probes[index].levels.places[level], point),
                                     read_level(probe_atlas, probes[index].levels.places[level + 1], point), share);
}

// Takes what the probes cover out of `left`. Within one priority, the nearer of two counts for more.
vec3 light_from_probes(vec3 position, vec3 direction, float roughness, inout float left) {
    vec3 light = vec3(0.0);
    vec4 peers = vec4(0.0);
    float covered = 0.0;
    for (uint i = 0; i < lighting.probe_count; ++i) {
        const vec3 in_box = probes[i].box_from_relative * (position - probes[i].center);
        const float inside = saturate(1.0 - max_of(abs(in_box) - 1.0001 * probes[i].half_size) * probes[i].fade_rate);
        if (left * inside > 0.0) {
            const float weight = inside / (dot(in_box, in_box) + square(0.01 * max_of(probes[i].half_size)));
            peers += weight * vec4(light_from_probe(i, position, in_box, direction, roughness), 1.0);
            covered = min(covered + inside, 1.0);
        }
        if (probes[i].ends_priority != 0 && covered > 0.0) {
            light += left * covered * peers.rgb / peers.a;
            left *= 1.0 - covered;
            peers = vec4(0.0);
            covered = 0.0;
        }
    }
    return light;
}

#endif
