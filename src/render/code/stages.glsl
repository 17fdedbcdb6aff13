// A material's file is compiled whole in every stage that calls one of its hooks. What only fragments have gets a
// stand-in in the others.
#ifdef GL_FRAGMENT_SHADER
#define stage_gl_FragCoord gl_FragCoord
#define stage_gl_FrontFacing gl_FrontFacing
#else
float uv_footprint = 0.0;  // how wide a ray's cone is where it hits, in UVs
bool stage_gl_FrontFacing = true;
bool is_discarded = false;

vec4 texture_over_cone(sampler2D image, vec2 uv, float bias) {
    if (uv_footprint == 0.0) return textureLod(image, uv, max(bias, 0.0));
    const vec2 texels = uv_footprint * textureSize(image, 0);
    return textureLod(image, uv, 0.5 * log2(texels.x * texels.y) + bias);
}

vec4 texture_over_cone(sampler2D image, vec2 uv) {
    return texture_over_cone(image, uv, 0.0);
}

#define texture texture_over_cone
#define stage_gl_FragCoord vec4(hit_in_code.pixel, 0.0, 1.0)
#define discard is_discarded = true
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
