// The first include of a compute shader that traces rays. A ray is in relative space, and its direction a unit long.
// The compiler of code/ defines RAYS_QUERY or RAYS_PIPELINE for the device's back ends, and CUT for a scene with cuts.
#if defined(RAYS_QUERY)
#extension GL_EXT_ray_query : require
#elif defined(RAYS_PIPELINE)
#extension GL_EXT_ray_tracing : require
#endif

// clang-format off: each of these stands on those before it
#include "render/material/hooks.glsl"
#include "render/rays/targets.glsl"
#include "render/rays/hit.glsl"
#include "render/rays/surface.glsl"
#include "render/material/fresnel.glsl"
// clang-format on

#if defined(RAYS_QUERY) || defined(RAYS_PIPELINE)
uint ray_flags(bool takes_any) {
    return gl_RayFlagsOpaqueEXT | (takes_any ? gl_RayFlagsTerminateOnFirstHitEXT : 0) |
           (has(ray_features, has_backed) ? gl_RayFlagsCullBackFacingTrianglesEXT : 0);
}
#endif

// Each gives intersect(): the nearest triangle of those kinds between two distances in ray space, or else any.
#if defined(RAYS_QUERY)
#include "render/rays/query.glsl"
#elif defined(RAYS_PIPELINE)
#include "render/rays/pipeline.glsl"
#else
#include "render/rays/bvh/walk.glsl"
#endif

#ifndef RAYS_PIPELINE
layout(local_size_x = ray_group_size) in;
#endif
#include "render/common/compute.glsl"

const float endless = 1e30;  // as a reach
const uint most_crossings = 256;

const uint solid_kinds = kind_solid | kind_solid << caster_shift;
const uint cap_kinds = kind_cap | kind_cap << caster_shift;
const uint perforated_kinds = kind_perforated | kind_perforated << caster_shift | cap_kinds;

RayHit find_triangle(Ray ray, float near, float far, uint kinds, bool takes_any) {
    // A device may do anything with a ray that is not a number.
    if (!has(ray_features, kinds) || !(near < far && dot(abs(ray.origin) + abs(ray.direction), vec3(1.0)) < endless))
        return miss_at(far);
    return intersect(Ray(ray.origin + ray_space_shift(), ray.direction), near, far, kinds, takes_any);
}

// Far enough not to find the same triangle again, nor its neighbour across an edge.
float just_past(float distance) {
    return max(distance * 1.000002, 1e-30);
}

#ifdef CUT
#include "render/rays/caps.glsl"
#else
#define nearer_cap(ray, near, found, kinds) found
#endif

// The one place that decides whether a hit is really there. It is asked of all but solid instances.
bool stands(Ray ray, RayHit found) {
    return !has(ray_features, kind_perforated) || !surface_at(ray, found, 0.0).is_hole;
}

RayHit next_standing(Ray ray, float near, float far, uint kinds) {
    for (uint i = 0; i < most_crossings; ++i) {
        const RayHit triangle = find_triangle(ray, near, far, kinds & ~cap_kinds, false);
        const RayHit found = nearer_cap(ray, near, triangle, kinds & cap_kinds);
        if (!is_hit(found) || stands(ray, found)) return found;
        near = just_past(found.distance);
    }
    return miss_at(far);
}

// The nearest surface, from either side. Blended and transmissive ones count. A decal is one that is blended or cut
// out and lies in the plane of a solid one. It wins, and a ray that passes it must be traced again, for solid_kinds.
RayHit trace_closest(Ray ray, float reach, uint kinds, out bool is_decal) {
    // Holes are looked through apart, so that a wall in the very plane of one is not stepped over.
    const uint apart = may_have(layer_blend) ? ~solid_kinds : perforated_kinds;
    const RayHit intact = find_triangle(ray, 0.0, reach, kinds & ~apart, false);
    const float tie =
        is_hit(intact) ? 1e-5 * intact.distance + 1e-6 * max_of(abs(ray.origin + ray_space_shift())) : 0.0;
    const RayHit sheer = next_standing(ray, 0.0, intact.distance + tie, kinds & apart);
    is_decal = is_hit(intact) && is_hit(sheer) && sheer.distance > intact.distance - tie;
    return is_hit(sheer) ? sheer : intact;
}

RayHit trace_closest(Ray ray, float reach, uint kinds) {
    bool is_decal;
    return trace_closest(ray, reach, kinds, is_decal);
}

// Whether there is any.
bool trace_any(Ray ray, float reach, uint kinds) {
    return is_hit(find_triangle(ray, 0.0, reach, kinds & ~perforated_kinds, true)) ||
           is_hit(next_standing(ray, 0.0, reach, kinds & perforated_kinds));
}

// What one face of glass passes, by Fresnel. A volume's colour is shared between its two.
vec3 passed_by_glass(RaySurface at) {
    if (!has_layer(layer_transmission) || at.s.unlit) return vec3(0.0);
    const float reflected = at.s.specular * fresnel(dot(at.hit.face_normal, at.hit.to_eye), at.s.ior);
    return at.s.transmission * (1.0 - at.s.metallic) * (1.0 - reflected) *
           (has_layer(layer_volume) ? sqrt(at.s.albedo) : at.s.albedo);
}

// The share of light that gets along the ray. Blended surfaces pass what they do not cover. Glass passes what Fresnel
// and Beer-Lambert leave, as a slab would: the ray is not bent. Glass that has any of those layers passes nothing.
vec3 trace_transmittance(Ray ray, float reach, uint kinds, uint stopping_layers) {
    const bool may_pass = !has(stopping_layers, layer_transmission) || may_have(layer_blend);
    const uint blocking = may_pass ? solid_kinds : ~perforated_kinds;
    if (is_hit(find_triangle(ray, 0.0, reach, kinds & blocking, true))) return vec3(0.0);
    vec3 passed = vec3(1.0);
    vec3 absorption = vec3(0.0);  // for each metre of the ray, in the volume that it has entered
    float near = 0.0;
    for (uint i = 0; i < most_crossings && passed != vec3(0.0); ++i) {
        const RayHit found = next_standing(ray, near, reach, kinds & ~blocking);
        if (!is_hit(found)) return reach < endless ? passed * exp(-absorption * (reach - near)) : passed;
        const RaySurface at = surface_at(ray, found, 0.0);
        vec3 crossed = absorption;
        if (has_layer(layer_volume)) {
            const float cosine = dot(at.hit.face_normal, at.hit.to_eye);
            const vec3 own = at.s.absorption * cosine / max(refracted_cosine(cosine, at.s.ior), 1e-3);
            if (!at.is_front) crossed = own;
            absorption = at.is_front ? own : vec3(0.0);
        }
        passed *= exp(-crossed * (found.distance - near)) *
                  mix(vec3(1.0), has_layer(stopping_layers) ? vec3(0.0) : passed_by_glass(at), at.s.alpha);
        near = just_past(found.distance);
    }
    return vec3(0.0);
}

vec3 trace_transmittance(Ray ray, float reach, uint kinds, bool crosses_glass) {
    return trace_transmittance(ray, reach, kinds, crosses_glass ? 0u : layer_transmission);
}
