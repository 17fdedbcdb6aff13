// What is seen through a transmissive surface: the opaque scene, and the sky where there is none.
#include "render/common/blur.glsl"

layout(set = 0, binding = 12) uniform sampler2D backdrop;

vec3 light_through(Hit hit, Bxdf b, float ior, float thickness) {
    // Light leaves a slab or a thin shell as it came. A ball, which is as thick as it is curved, bends it as much
    // again.
    const vec3 inside = refract(-b.to_eye, b.normal, 1.0 / ior);
    const vec3 onwards = mix(-b.to_eye, reflect(b.to_eye, inside), saturate(thickness * hit.curvature));

    const vec4 clip = view.clip_from_relative * vec4(hit.position + thickness * inside, 1.0);
    const float blur = square(b.transmitted_roughness) * 0.25 * view.size.y;  // pixels
    const vec4 scene = read_blurred(backdrop, 0.5 * clip.xy / max(clip.w, 1e-12) + 0.5, 1.0 / view.size, blur);
    return scene.rgb + (1.0 - scene.a) * environment(hit, onwards, b.transmitted_roughness, 1.0);
}

vec3 light_from_behind(Hit hit, SurfaceOutput s, Bxdf b) {
    const vec3 middle = light_through(hit, b, s.ior, s.thickness);
    if (!has_layer(layer_dispersion)) return middle;
    const float spread = (s.ior - 1.0) * 0.025 * s.dispersion;  // KHR_materials_dispersion
    return vec3(light_through(hit, b, s.ior - spread, s.thickness).r, middle.g,
                light_through(hit, b, s.ior + spread, s.thickness).b);
}
