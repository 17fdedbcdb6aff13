// A fragment of a transparent surface or a billboard, as every pass over them sees it.
#ifndef LAMBENT_TRANSPARENCY_LAYER_GLSL
#define LAMBENT_TRANSPARENCY_LAYER_GLSL

#include "render/features/transparency/variant.glsl"
#include "render/features/transparency/volume.glsl"
#include "render/raster/billboard.glsl"
#include "render/raster/fragment.glsl"
#include "render/shading/shade.glsl"

layout(set = 2, binding = 5) uniform sampler2D glass_depth;  // of the nearest transmissive surface; else 0

struct Layer {
    Hit hit;
    SurfaceOutput surface;
    float stored_depth;
    float alpha;    // 0 if it is not this pass's to draw
    vec3 passing;   // through what it covers
    float epsilon;  // stored depths that differ by less are one
};

bool is_on_this_side(ivec2 pixel, float stored_depth, float epsilon) {
    if (!has(variant, variant_has_glass) || volume.side == side_either) return true;
    const float glass = texelFetch(glass_depth, pixel, 0).x;
    // Rays do not see billboards, so those behind traced glass are laid over it.
    if (may_have(layer_billboard) && has(variant, variant_traced_glass))
        return (glass > 0.0) == (volume.side == side_before_glass);
    // A decal counts as before the glass that it lies on. So does that glass itself, but not another that crosses it.
    if (may_have(layer_transmission) && !has(variant, variant_coarse)) epsilon *= 0.001;
    const bool is_before = glass > 0.0 && stored_depth >= glass - epsilon - 5e-7 * glass;
    return is_before == (volume.side == side_before_glass);
}

Layer run_layer() {
    const bool is_coarse = has(variant, variant_coarse);
    const Fragment fragment = run_material();
    const float stored_depth = fragment.stored_depth;
    Layer layer = Layer(fragment.hit, fragment.surface, stored_depth, fragment.surface.alpha, vec3(is_additive), 0.0);
    if (is_coarse) layer.hit.pixel *= volume.cell;
    if (has(variant, variant_half_rate)) layer.hit.pixel = 2.0 * layer.hit.pixel - 0.5;
    const ivec2 pixel = whole(layer.hit.pixel);
    layer.epsilon =
        1e-5 * stored_depth + (is_coarse ? 0.25 : volume.snap) * min(fwidth(gl_FragCoord.z), 0.1 * stored_depth);
    if (may_have(layer_billboard)) {
        layer.alpha *= billboard_fade(layer.hit, pixel);
    } else if (may_have(layer_transmission)) {
        SurfaceOutput s = layer.surface;
        s.thickness = path_through(layer.hit, s);
        if (!s.unlit) layer.passing = make_bxdf(material_of(layer.hit), s, layer.hit.to_eye).transmitted;
        // A volume has absorbed for its whole depth at its front.
        if (has_layer(material_of(layer.hit), layer_volume) && !gl_FrontFacing) layer.alpha = 0.0;
    }
    if (!is_on_this_side(pixel, stored_depth, layer.epsilon)) layer.alpha = 0.0;
    return layer;
}

// For the passes that follow that of the solid parts. The two overlap a little, so that rounding leaves no hole.
Layer run_sheer_layer() {
    Layer layer = run_layer();
    if (!may_have(layer_billboard | layer_transmission) && layer.alpha > 0.5 + 0.5 * solid_alpha) layer.alpha = 0.0;
    return layer;
}

// Never quite 1, so that it has an extinction; nor 0 for glass, whose light is scaled as its opacity is.
vec3 opacity_of(Layer layer) {
    return layer.alpha * clamp(1.0 - layer.passing, may_have(layer_transmission) ? 0.001 : 0.0, 0.9995);
}

// Premultiplied. What passes through has had its own fog.
vec3 light_of(Layer layer, ShadeOptions options) {
    vec3 light = shade(layer.hit, layer.surface, options).light;
    if (may_have(layer_billboard) && layer.surface.unlit) light = apply_fog(light, layer.hit);
    if (is_additive || may_have(layer_transmission)) light -= layer.passing * apply_fog(vec3(0.0), layer.hit);
    return layer.alpha * clamp(light, 0.0, brightest);
}

#endif
