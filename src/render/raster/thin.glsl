#ifndef LAMBENT_RASTER_THIN_GLSL
#define LAMBENT_RASTER_THIN_GLSL

#include "render/base/view/view.glsl"
#include "render/raster/varyings.glsl"
#include "render/scene/records.h"

// The thin G-buffer: the smooth normal, octahedral, and the way back to the last frame in pixels, less the camera's
// part.
layout(location = 0) out vec4 thin;

void write_thin(Hit hit) {
    vec2 motion = vec2(0.0);
    if (has(carried, carries_motion)) {
        const vec4 still = view.past_clip_from_relative * vec4(hit.position, 1.0);
        const vec4 moved = still + view.past_clip_from_relative * vec4(in_travel, 0.0);
        motion = clamp(0.5 * view.size * (moved.xy / max(moved.w, 1e-12) - still.xy / max(still.w, 1e-12)), -3e4, 3e4);
    }
    thin = vec4(octahedral_from_direction(hit.smooth_normal), motion);
}

#endif
