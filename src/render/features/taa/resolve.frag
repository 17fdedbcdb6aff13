#version 460
// Adds this frame's nearest sample to a running mean that follows the surface, and that is held to the colours which
// are around the pixel now (Karis 2014).
#include "render/base/math.glsl"
#include "render/features/taa/records.h"

layout(constant_id = 0) const bool has_motion = false;
layout(constant_id = 1) const bool enlarges = false;

layout(set = 2, binding = 0) uniform sampler2D light;
layout(set = 2, binding = 1) uniform sampler2D depth;
layout(set = 2, binding = 2) uniform sampler2D thin;
layout(set = 2, binding = 3) uniform sampler2D past;
layout(set = 2, binding = 4) uniform sampler2D past_notes;
layout(push_constant, scalar) uniform ParamBlock {
    TaaParams params;
};

layout(location = 0) out vec4 color;
// The weight of all the samples in the mean, negative if the surface moves of itself; the root of the stored depth;
// the mean luminance around the pixel; and how far one frame's usually is from that.
layout(location = 1) out vec4 notes;

// The samples that the mean may hold, at rest and in motion.
const vec2 memory = vec2(32.0, 8.0);

// One bilinear tap would blur the mean a little more each frame. Catmull-Rom undoes that by sharpening with four more
// taps; the neighbours of this frame stand in for those.
vec4 read_past(vec2 place, vec4 bend_x, vec4 bend_y) {
    const vec2 blur = fract(place - 0.5) * (1.0 - fract(place - 0.5));
    return params.gain * textureLod(past, place / params.size, 0.0) - 0.4 * (blur.x * bend_x + blur.y * bend_y);
}

void main() {
    const ivec2 size = textureSize(light, 0);
    const vec2 scale = params.size / size;
    const vec2 place = gl_FragCoord.xy / scale + params.jitter;
    const ivec2 pixel = clamp(whole(place), ivec2(0), size - 1);
    const vec4 middle = texelFetch(light, pixel, 0);

    vec4 low = middle;
    vec4 high = middle;
    vec4 bends[2] = {-2.0 * middle, -2.0 * middle};
    // An edge moves with the nearer of its two sides.
    vec3 nearest = vec3(pixel, texelFetch(depth, pixel, 0).x);
    notes.y = sqrt(nearest.z);
    for (int i = 0; i < 4; ++i) {
        const ivec2 other = clamp(pixel + (2 * (i & 1) - 1) * ivec2(i < 2, i >= 2), ivec2(0), size - 1);
        const vec4 around = texelFetch(light, other, 0);
        low = min(low, around);
        high = max(high, around);
        bends[i >> 1] += around;
        const float stored = texelFetch(depth, other, 0).x;
        if (stored > nearest.z) nearest = vec3(other, stored);
    }

    const vec4 clip = params.past_from_clip * vec4(2.0 * (nearest.xy + 0.5) / size - 1.0, nearest.z, 1.0);
    const vec2 own_motion = has_motion ? texelFetch(thin, whole(nearest.xy), 0).zw : vec2(0.0);
    const vec2 motion =
        scale * ((0.5 * clip.xy / clip.w + 0.5) * size + own_motion - (nearest.xy + 0.5 - params.jitter));
    const vec2 before = gl_FragCoord.xy + motion;
    const bool moves = dot(own_motion, own_motion) > 0.25;

    const float brightness = luminance(middle.rgb + 0.2 * (bends[0].rgb + bends[1].rgb));
    notes.zw = vec2(brightness, 0.1 * luminance(high.rgb - low.rgb));

    float kept = 0.0;
    vec4 mean = middle;
    if (params.gain > 0.0 && clip.w > 0.0 && before == clamp(before, vec2(0.0), params.size - 0.01)) {
        const vec4 noted = texelFetch(past_notes, whole(before), 0) * vec4(1.0, 1.0, vec2(params.gain));
        const bool was_hidden = !moves && (noted.x < 0.0 || square(noted.y) > 1.02 * max(clip.z / clip.w, 0.0));
        // On a textured surface the clamp lets a shadow's old place through. Aliasing does not explain such a change.
        const float change = abs(brightness - noted.z);
        const float surprise = params.light_changes * (change - 0.04 * noted.z) / (noted.w + 1e-6);
        const float limit = mix(memory.x, memory.y, saturate(max(4.0 * length(motion), 2.0 * surprise - 2.0)));
        if (!was_hidden && surprise < 3.0) kept = min(abs(noted.x), limit);
        if (!was_hidden) notes.zw = mix(noted.zw, vec2(brightness, change), vec2(1.0 / (kept + 1.0), 1.0 / 32.0));
        const float sharpness = 1.0 / (scale.x * scale.y);
        mean = clamp(read_past(before, sharpness * bends[0], sharpness * bends[1]), low, high);
    }

    vec4 fresh = middle;
    float weight = 1.0;
    if (enlarges) {
        // A sample counts for the pixel that it falls in. The others have only a blurred guess.
        const vec2 inside = saturate(2.0 - 3.0 * scale * abs(place - pixel - 0.5));
        weight = max(inside.x * inside.y, 0.02);
        fresh = mix(textureLod(light, place / size, 0.0), middle, inside.x * inside.y);
    }
    color = mix(mean, fresh, weight / (kept + weight));
    notes.x = moves ? -(kept + weight) : kept + weight;
}
