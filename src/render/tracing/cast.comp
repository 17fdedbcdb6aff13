#version 460
// Traces a list of rays, for the host.
#include "render/base/compute.glsl"
#include "render/tracing/trace.glsl"

layout(constant_id = 5) const uint question = cast_any;

layout(set = 2, binding = 0) readonly buffer CastBlock {
    CastRay casts[];
};
layout(set = 2, binding = 1) writeonly buffer ResultBlock {
    CastResult results[];
};

void main() {
    if (thread_index() >= casts.length()) return;
    const CastRay given = casts[thread_index()];
    const Ray ray = Ray(given.origin, given.direction);
    CastResult result = CastResult(-1.0, vec3(0.0), vec3(0.0), no_slot);
    if (question == cast_any) {
        if (trace_any(ray, given.reach, every_caster)) result.distance = 0.0;
    } else if (question == cast_transmittance) {
        result.color = trace_transmittance(ray, given.reach, every_caster, true);
    } else {
        const RayHit found = trace_closest(ray, given.reach, every_kind);
        if (is_hit(found)) result.distance = found.distance;
        if (is_hit(found) && question == cast_surface) {
            const RaySurface at = surface_at(ray, found, 0.0);
            result = CastResult(found.distance, at.hit.face_normal, at.s.albedo, found.slot);
        }
    }
    results[thread_index()] = result;
}
