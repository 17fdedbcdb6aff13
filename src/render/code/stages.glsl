// A material's file is compiled whole in every stage that calls one of its hooks. What only fragments have gets a
// stand-in in the others.
#ifdef GL_FRAGMENT_SHADER
#define stage_gl_FragCoord gl_FragCoord
#define stage_gl_FrontFacing gl_FrontFacing
#else
vec4 finest_texture(sampler2D image, vec2 uv) {
    return textureLod(image, uv, 0.0);
}

vec4 finest_texture(sampler2D image, vec2 uv, float bias) {
    return textureLod(image, uv, max(bias, 0.0));
}

#define texture finest_texture
#define stage_gl_FragCoord vec4(hit_in_code.pixel, 0.0, 1.0)
#define stage_gl_FrontFacing true
#define discard
#define dFdx(x) (0.0 * (x))
#define dFdy dFdx
#define fwidth dFdx
#define dFdxFine dFdx
#define dFdyFine dFdx
#define fwidthFine dFdx
#define dFdxCoarse dFdx
#define dFdyCoarse dFdx
#define fwidthCoarse dFdx
#define textureQueryLod(image, uv) vec2(0.0)
#endif
