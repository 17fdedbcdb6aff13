#ifndef LAMBENT_BASE_BLUR_GLSL
#define LAMBENT_BASE_BLUR_GLSL

// Reads a blurred copy over about that many texels. One tap of a coarse level would show its squares.
vec4 read_blurred(sampler2D copy, vec2 uv, vec2 texel, float width) {
    const uint taps = width > 1.0 ? 4 : 1;
    vec2 offset = max(width - 1.0, 0.0) * vec2(0.17, 0.42);
    vec4 sum = vec4(0.0);
    for (uint i = 0; i < taps; ++i, offset = vec2(-offset.y, offset.x))
        sum += textureLod(copy, uv + offset * texel, log2(max(0.7 * width, 1.0)));
    return sum / taps;
}

#endif
