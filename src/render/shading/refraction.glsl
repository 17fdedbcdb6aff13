// What is seen through a transmissive surface. Its far side is not known, so its body is taken for something between a
// slab and a ball, by how thick it is for how curved.
#ifndef LAMBENT_SHADING_REFRACTION_GLSL
#define LAMBENT_SHADING_REFRACTION_GLSL

#include "render/base/march/march.glsl"
#include "render/scene/scene.glsl"
#include "render/shading/background.glsl"
#include "render/shading/environment.glsl"
#include "render/shading/inputs/backdrop.glsl"
#include "render/shading/material/bxdf.glsl"

const uint refraction_steps = 48;

float roundness(Hit hit, float thickness) {
    return saturate(thickness * hit.curvature);
}

// Metres that light from the eye runs inside: further than the thickness in a slab, and a chord of a ball.
float path_through(Hit hit, SurfaceOutput s) {
    if (!has_layer(material_of(hit), layer_transmission) || !may_have(layer_volume)) return s.thickness;
    const float nv = dot(face_the_eye(s.normal, hit.to_eye), hit.to_eye);
    const float cosine = sqrt(max(1.0 - (1.0 - nv * nv) / square(max(s.ior, 1.0)), 0.01));
    return s.thickness * mix(1.0 / cosine, cosine, roundness(hit, s.thickness));
}

// Light leaves a slab as it came. A ball bends it as much again.
Ray ray_beyond(Hit hit, Bxdf b, float ior, float path, float bend) {
    const vec3 inside = refract(-b.to_eye, b.normal, 1.0 / max(ior, 1.0));
    return Ray(hit.position + path * inside, normalize(mix(-b.to_eye, reflect(b.to_eye, inside), bend)));
}

// How far a ray that has left the body goes before it meets the opaque scene, as far as the picture tells.
float distance_beyond(Hit hit, Ray ray) {
    const vec3 start = project(ray.origin);
    if (start.xy != clamp(start.xy, vec2(0.0), view.size - 0.01)) return 0.0;
    // The body may well end inside what it stands on.
    const float stored = texelFetch(backdrop_depths, whole(start.xy), 0).x;
    if (start.z <= stored && stored < project(hit.position).z) return 0.0;

    float reach = lighting.scene_size;
    vec3 point;
    if (!march_from(backdrop_depths, ray.origin, ray.direction, reach, March(refraction_steps, 0.0, 0.0), point))
        return reach;
    return distance(hit_at(point.xy, point.z).position, ray.origin);
}

struct Beyond {
    vec3 light;
    vec3 open;  // the share of the background
};

Beyond backdrop_along(Hit hit, Ray ray, float reach, float roughness, float far_reflectance) {
    const vec3 point = ray.origin + reach * ray.direction;
    vec3 seen = project(point);
    // What stands before the surface is not behind it.
    const ivec2 pixel = whole(clamp(seen.xy, vec2(0.0), view.size - 1.0));
    if (may_have(layer_volume) && texelFetch(backdrop_depths, pixel, 0).x > project(hit.position).z)
        seen.xy = hit.pixel;

    const float blur = square(roughness) * 0.25 * view.picture_size.y;  // pixels
    const vec4 scene = read_blurred(backdrop, seen.xy / view.size, 1.0 / view.size, blur);
    // What a volume's far side reflects is not of the background.
    const float open = (1.0 - scene.a) * background_share(-hit.to_eye, ray.direction) / (1.0 + far_reflectance);
    return Beyond(scene.rgb + (1.0 - scene.a - open) * environment(hit, ray.direction, roughness, 1.0), vec3(open));
}

// The surface's thickness is already its path.
Beyond light_from_behind(Hit hit, SurfaceOutput s, Bxdf b) {
    const float bend = roundness(hit, s.thickness);
    const Ray ray = ray_beyond(hit, b, s.ior, s.thickness, bend);
    const float reach = has_layer(material_of(hit), layer_volume) ? distance_beyond(hit, ray) : 0.0;
    const float far_reflectance = has_layer(material_of(hit), layer_volume) ? max_of(b.specular_albedo) : 0.0;
    Beyond beyond = backdrop_along(hit, ray, reach, b.transmitted_roughness, far_reflectance);
    if (!has_layer(material_of(hit), layer_dispersion)) return beyond;

    const float spread = (s.ior - 1.0) * 0.025 * s.dispersion;  // KHR_materials_dispersion
    const float sine_squared = 1.0 - b.nv * b.nv;
    for (int channel = 0; channel < 3; channel += 2) {
        const float ior = max(s.ior + (channel - 1) * spread, 1.0);
        const float stretch =
            sqrt(max(1.0 - sine_squared / square(s.ior), 0.01) / max(1.0 - sine_squared / square(ior), 0.01));
        const Ray own = ray_beyond(hit, b, ior, s.thickness * mix(stretch, 1.0 / stretch, bend), bend);
        const Beyond hue = backdrop_along(hit, own, reach, b.transmitted_roughness, far_reflectance);
        beyond.light[channel] = hue.light[channel];
        beyond.open[channel] = hue.open[channel];
    }
    return beyond;
}

#endif
