// From linear Rec. 709 light to the same, between 0 and 1.
#ifndef LAMBENT_BASE_TONEMAP_GLSL
#define LAMBENT_BASE_TONEMAP_GLSL

#include "render/base/math.glsl"
#include "render/base/records.h"

// Khronos PBR Neutral: base colours come out as they went in, until highlights need the room.
vec3 pbr_neutral(vec3 color) {
    const float knee = 0.76;
    const float least = min_of(color);
    color -= least < 0.08 ? least - 6.25 * least * least : 0.04;
    const float peak = max(max_of(color), knee);
    const float compressed = 1.0 - square(1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(compressed), color * (compressed / peak), 1.0 / (0.15 * (peak - compressed) + 1.0));
}

// The light that it maps to that colour. It reaches no white, nor any colour that is both very bright and very pure:
// those get the nearest that it does.
vec3 before_pbr_neutral(vec3 color) {
    const float knee = 0.76;
    color = min(color, 0.985);
    const float compressed = max(max_of(color), knee);
    const float peak = square(1.0 - knee) / (1.0 - compressed) - 1.0 + 2.0 * knee;
    color = max(mix(vec3(compressed), color, 0.15 * (peak - compressed) + 1.0), 0.0) * (peak / compressed);
    const float least = min_of(color);
    return color + (least < 0.04 ? 0.4 * sqrt(least) - least : 0.04);
}

// Stephen Hill's fit to the ACES reference and output transforms.
vec3 aces(vec3 color) {
    const vec3 v = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777) * color / 0.6;
    const vec3 curved = (v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.4329510) + 0.238081);
    return mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602) * curved;
}

// Troy Sobotka's AgX, with Benjamin Wrensch's polynomial for its sigmoid.
vec3 agx(vec3 color) {
    const mat3 inset = mat3(0.842479, 0.042328, 0.042376, 0.078434, 0.878469, 0.078434, 0.079224, 0.079166, 0.879143);
    const vec3 x = saturate((log2(max(inset * color, 1e-10)) + 12.47393) / 16.5);
    const vec3 curved = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return pow(max(inverse(inset) * curved, 0.0), vec3(2.2));
}

vec3 tone_map(uint curve, vec3 color) {
    if (curve == tonemap_neutral) color = pbr_neutral(color);
    if (curve == tonemap_aces) color = aces(color);
    if (curve == tonemap_agx) color = agx(color);
    return saturate(color);
}

vec3 encode(uint encoding, vec3 color) {
    if (encoding == encoding_gamma22) return pow(color, vec3(1.0 / 2.2));
    // sRGB's power as a polynomial in the fourth root, to 1/300 of an 8-bit step. On a CPU it is much the cheaper.
    const vec3 t = sqrt(sqrt(color));
    const vec3 curved =
        ((((-0.0653807 * t + 0.2833345) * t - 0.5733281) * t + 1.2550375) * t + 0.1615826) * t - 0.0612458;
    return mix(curved, 12.92 * color, lessThanEqual(color, vec3(0.0031308)));
}

vec3 decode(uint encoding, vec3 color) {
    return encoding == encoding_gamma22 ? pow(color, vec3(2.2)) : linear_from_srgb(color);
}

#endif
