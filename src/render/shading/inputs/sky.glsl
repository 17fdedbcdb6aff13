#ifndef LAMBENT_SHADING_INPUTS_SKY_GLSL
#define LAMBENT_SHADING_INPUTS_SKY_GLSL

#include "render/base/math.glsl"
#include "render/shading/lights/lights.glsl"

// Reads prefiltered panoramas: the sky's, and those of probes.
layout(set = 0, binding = 10) uniform sampler2D sky_atlas;

vec3 read_level(sampler2D atlas, vec4 place, vec2 octahedral) {
    return textureLod(atlas, place.xy + place.zw * octahedral, 0.0).rgb;
}

// The finer of the two levels around a roughness, and the other's share.
uint level_for(float roughness, out float share) {
    const float level = roughness * (sky_level_count - 1);
    const uint finer = min(whole(level), sky_level_count - 2);
    share = level - finer;
    return finer;
}

vec2 place_in_sky(vec3 direction) {
    const vec2 turn = lighting.sky_turn;
    direction.xz = mat2(turn, -turn.y, turn.x) * direction.xz;
    return octahedral_from_direction(direction);
}

vec3 sky_radiance(vec3 direction, float roughness) {
    const vec2 point = place_in_sky(direction);
    float share;
    const uint level = level_for(roughness, share);
    return lighting.sky_scale * mix(read_level(sky_atlas, lighting.sky_levels.places[level], point),
                                    read_level(sky_atlas, lighting.sky_levels.places[level + 1], point), share);
}

// Irradiance over pi.
vec3 diffuse_sky(vec3 normal) {
    return lighting.sky_scale *
           read_level(sky_atlas, lighting.sky_levels.places[sky_level_count - 1], place_in_sky(normal));
}

#endif
