// Shades a fragment, or shows it as the view mode asks. The shader must define HAS_LIGHTS.
#ifndef LAMBENT_RASTER_FORWARD_GLSL
#define LAMBENT_RASTER_FORWARD_GLSL

#include "render/raster/fragment.glsl"
#include "render/raster/view_modes.glsl"

struct ShadedFragment {
    vec4 color;  // premultiplied
    Shading shading;
};

ShadedFragment shade_fragment(Hit hit, SurfaceOutput s) {
    if (!mode_shades())
        return ShadedFragment(vec4(linear_from_srgb(saturate(diagnose(hit, s))), 1.0), plain_shading(hit, vec3(0.0)));
    const Shading shading = shade(hit, s, full_quality);
    const vec4 light = vec4(clamp(overlay(shading, hit), 0.0, brightest), 1.0);
    const bool is_glass = has(sources, source_backdrop | source_glass_rays);
    return ShadedFragment(s.alpha * (is_glass ? over_background(light, shading.passed) : light), shading);
}

#endif
