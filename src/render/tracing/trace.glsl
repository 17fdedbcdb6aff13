// What a compute shader includes to trace rays. A ray is in relative space, and its direction a unit long.
// The compiler defines RAYS_QUERY or RAYS_PIPELINE for the device's back ends, and CUT for a scene with cuts.
#ifndef LAMBENT_TRACING_TRACE_GLSL
#define LAMBENT_TRACING_TRACE_GLSL

#include "render/base/records.h"
#include "render/shading/material/fresnel.glsl"
#include "render/tracing/surface.glsl"
#include "render/tracing/triangles.glsl"

#ifndef RAYS_PIPELINE
layout(local_size_x = ray_group_size) in;
#endif

const uint solid_kinds = kind_solid | kind_solid << caster_shift;
const uint cap_kinds = kind_cap | kind_cap << caster_shift;
const uint alpha_tested_kinds = kind_alpha_tested | kind_alpha_tested << caster_shift | cap_kinds;

#ifdef CUT
#include "render/tracing/caps.glsl"
#else
#define nearer_cap(ray, near, found, kinds) found
#endif

// All back ends share the alpha test and CSG. When a hit is rejected, the ray continues from it.
bool passes_alpha_test(Ray ray, RayHit found) {
    return !has(ray_features, kind_alpha_tested) || !surface_at(ray, found, 0.0).is_hole;
}

RayHit next_accepted_hit(Ray ray, float near, float far, uint kinds) {
    for (uint i = 0; i < max_crossings; ++i) {
        const RayHit triangle = find_triangle(ray, near, far, kinds & ~cap_kinds, false);
        const RayHit found = nearer_cap(ray, near, triangle, kinds & cap_kinds);
        if (!is_hit(found) || passes_alpha_test(ray, found)) return found;
        near = just_past(found.distance);
    }
    return miss_at(far);
}

// The nearest surface, from either side. Blended and transmissive ones count. A decal is one that is blended or cut
// out and lies in the plane of a solid one. It wins, and a ray that passes it must be traced again, for solid_kinds.
RayHit trace_closest(Ray ray, float reach, uint kinds, out bool is_decal) {
    // Holes are looked through apart, so that a wall in the very plane of one is not stepped over.
    const uint apart = may_have(layer_blend) ? ~solid_kinds : alpha_tested_kinds;
    const RayHit intact = find_triangle(ray, 0.0, reach, kinds & ~apart, false);
    const float tie =
        is_hit(intact) ? 1e-5 * intact.distance + 1e-6 * max_of(abs(ray.origin + ray_space_shift())) : 0.0;
    const RayHit sheer = next_accepted_hit(ray, 0.0, intact.distance + tie, kinds & apart);
    is_decal = is_hit(intact) && is_hit(sheer) && sheer.distance > intact.distance - tie;
    return is_hit(sheer) ? sheer : intact;
}

RayHit trace_closest(Ray ray, float reach, uint kinds) {
    bool is_decal;
    return trace_closest(ray, reach, kinds, is_decal);
}

// Whether there is any.
bool trace_any(Ray ray, float reach, uint kinds) {
    return is_hit(find_triangle(ray, 0.0, reach, kinds & ~alpha_tested_kinds, true)) ||
           is_hit(next_accepted_hit(ray, 0.0, reach, kinds & alpha_tested_kinds));
}

// What one face of glass passes, by Fresnel. A volume's colour is shared between its two.
vec3 passed_by_glass(RaySurface at) {
    if (!has_layer(material_of(at.hit), layer_transmission) || at.s.unlit) return vec3(0.0);
    const float reflected = at.s.specular * fresnel(dot(at.hit.face_normal, at.hit.to_eye), at.s.ior);
    return at.s.transmission * (1.0 - at.s.metallic) * (1.0 - reflected) *
           (has_layer(material_of(at.hit), layer_volume) ? sqrt(at.s.albedo) : at.s.albedo);
}

// The share of light that gets along the ray. Blended surfaces pass what they do not cover. Glass passes what Fresnel
// and Beer-Lambert leave, as a slab would: the ray is not bent. Glass that has any of those layers passes nothing.
vec3 trace_transmittance(Ray ray, float reach, uint kinds, uint stopping_layers) {
    const bool may_pass = !has(stopping_layers, layer_transmission) || may_have(layer_blend);
    const uint blocking = may_pass ? solid_kinds : ~alpha_tested_kinds;
    if (is_hit(find_triangle(ray, 0.0, reach, kinds & blocking, true))) return vec3(0.0);
    vec3 passed = vec3(1.0);
    vec3 absorption = vec3(0.0);  // for each metre of the ray, in the volume that it has entered
    float near = 0.0;
    for (uint i = 0; i < max_crossings && passed != vec3(0.0); ++i) {
        const RayHit found = next_accepted_hit(ray, near, reach, kinds & ~blocking);
        if (!is_hit(found)) return reach < endless ? passed * exp(-absorption * (reach - near)) : passed;
        const RaySurface at = surface_at(ray, found, 0.0);
        vec3 crossed = absorption;
        if (has_layer(material_of(at.hit), layer_volume)) {
            const float cosine = dot(at.hit.face_normal, at.hit.to_eye);
            const vec3 own = at.s.absorption * cosine / max(refracted_cosine(cosine, at.s.ior), 1e-3);
            if (!at.is_front) crossed = own;
            absorption = at.is_front ? own : vec3(0.0);
        }
        passed *= exp(-crossed * (found.distance - near)) *
                  mix(vec3(1.0), has_layer(material_of(at.hit), stopping_layers) ? vec3(0.0) : passed_by_glass(at),
                      at.s.alpha);
        near = just_past(found.distance);
    }
    return vec3(0.0);
}

vec3 trace_transmittance(Ray ray, float reach, uint kinds, bool crosses_glass) {
    return trace_transmittance(ray, reach, kinds, crosses_glass ? 0u : layer_transmission);
}

#endif
