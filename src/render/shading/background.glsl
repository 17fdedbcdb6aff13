// A colour or a transparent background, as glass shows it.
#ifndef LAMBENT_SHADING_BACKGROUND_GLSL
#define LAMBENT_SHADING_BACKGROUND_GLSL

#include "render/base/math.glsl"
#include "render/shading/lights/lights.glsl"

// It stands behind the scene as a backdrop does. A ray that glass has turned far aside misses it and finds the sky,
// which gives the glass its outline.
float background_share(vec3 from_eye, vec3 onwards) {
    return lighting.shows_background != 0 ? smoothstep(0.1, 0.7, dot(from_eye, onwards)) : 0.0;
}

// The premultiplied colour of a pixel that has some light of its own, and passes a share of the background. Alpha can
// only dim that, so its tint is added as light. Tone mapping would cut a highlight down to the glass's small alpha, so
// on a display, glare covers as much as it is bright.
vec4 over_background(vec4 light, vec3 passed) {
    const float passing =
        min(min_of(passed), lighting.has_glare != 0 ? saturate(light.a - max_of(light.rgb)) : light.a);
    return light + vec4((passed - passing) * lighting.background, -passing);
}

#endif
