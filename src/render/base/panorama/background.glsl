#ifndef LAMBENT_BASE_PANORAMA_BACKGROUND_GLSL
#define LAMBENT_BASE_PANORAMA_BACKGROUND_GLSL

#include "render/base/panorama/panorama.glsl"
#include "render/base/panorama/records.h"

layout(constant_id = 111) const bool has_panorama = false;
layout(constant_id = 112) const bool has_many_taps = false;
layout(constant_id = 113) const bool has_sun = false;

layout(set = 2, binding = 23) uniform sampler2D panorama;
layout(set = 2, binding = 24) uniform BackgroundBlock {
    Background background;
};

vec3 panorama_along(vec2 clip) {
    const vec3 direction = background.direction_from_clip * vec3(clip, 1.0);
    return textureLod(panorama, place_in_panorama(direction, background.turn), 0.0).rgb;
}

vec3 panorama_over_pixel(vec2 clip) {
    if (!has_many_taps) return panorama_along(clip);
    vec3 sum = vec3(0.0);
    for (uint y = 0; y < background.taps; ++y) {
        for (uint x = 0; x < background.taps; ++x)
            sum += panorama_along(clip + ((vec2(x, y) + 0.5) / background.taps - 0.5) * background.pixel_in_clip);
    }
    return sum / (background.taps * background.taps);
}

// Exposed radiance.
vec3 background_at(vec2 clip) {
    if (!has_panorama) return vec3(0.0);
    vec3 light = background.scale * panorama_over_pixel(clip);
    if (has_sun) {
        const float off_sun = distance(normalize(background.direction_from_clip * vec3(clip, 1.0)), background.to_sun);
        light += saturate((sun_radius - off_sun) / background.pixel_size + 0.5) * background.sun_radiance;
    }
    return light;
}

#endif
