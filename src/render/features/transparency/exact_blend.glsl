// Blends a fragment into an image of 32-bit floats: as Blend::max does if KEEPS_GREATEST is defined, else as
// Blend::screen.
#ifndef LAMBENT_TRANSPARENCY_EXACT_BLEND_GLSL
#define LAMBENT_TRANSPARENCY_EXACT_BLEND_GLSL

#include "render/base/view/view.glsl"
#include "render/features/transparency/records.h"

#ifdef LACKS_FLOAT32_BLENDING
// Atomics keep the greatest values, and add up extinctions. unpack_blend.frag makes the image of them.
#ifndef CAP
layout(early_fragment_tests) in;
#endif
layout(set = 2, binding = 10) buffer BlendBlock {
    uint blended[];  // four for each pixel
};

void blend_exactly(vec4 value) {
    const uint first = 4 * (uint(gl_FragCoord.y) * uint(view.size.x) + uint(gl_FragCoord.x));
    for (uint i = 0; i < 4; ++i) {
        if (value[i] == 0.0) continue;
#ifdef KEEPS_GREATEST
        if (i < 3) {
            atomicMax(blended[first + i], floatBitsToUint(value[i]));
            continue;
        }
#endif
        atomicAdd(blended[first + i], uint(-log2(1.0 - value[i]) * blended_extinction_scale + 0.5));
    }
}
#else
layout(location = 0) out vec4 blended;

void blend_exactly(vec4 value) {
    blended = value;
}
#endif

#endif
