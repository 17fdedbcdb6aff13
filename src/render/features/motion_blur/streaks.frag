#version 460
// How far each pixel's surface moves to either side while the shutter is open, and the root of its stored depth.
#include "render/base/math.glsl"
#include "render/features/motion_blur/records.h"

layout(constant_id = 0) const bool has_motion = false;

layout(set = 2, binding = 0) uniform sampler2D depth;
layout(set = 2, binding = 1) uniform sampler2D thin;
layout(push_constant, scalar) uniform ParamBlock {
    StreakParams params;
};

layout(location = 0) out vec4 streak;

void main() {
    const vec2 size = textureSize(depth, 0);
    const ivec2 pixel = whole(gl_FragCoord.xy * size / params.size);
    const float stored = texelFetch(depth, pixel, 0).x;
    const vec4 clip = params.past_from_clip * vec4(2.0 * (pixel + 0.5) / size - 1.0, stored, 1.0);
    vec2 motion = (0.5 * clip.xy / max(clip.w, 1e-12) + 0.5) * size - (pixel + 0.5 - params.jitter);
    if (has_motion) motion += texelFetch(thin, pixel, 0).zw;
    motion *= 0.5 * params.shutter * params.size / size;
    streak = vec4(motion * min(streak_tile / max(length(motion), 1e-6), 1.0), sqrt(stored), 0.0);
}
