// Takes a ray from surface to surface, through decals, blended surfaces and volumes of glass. The path tracer and the
// rays that gather light both move this way, and differ only in how they scatter.
#ifndef LAMBENT_TRACING_TRANSPORT_WALK_GLSL
#define LAMBENT_TRACING_TRANSPORT_WALK_GLSL

#include "render/base/sampler.glsl"
#include "render/tracing/trace.glsl"
#include "render/tracing/transport/bsdf.glsl"

struct Walk {
    Ray ray;
    float reach;
    vec3 throughput;  // what is left of the light that it finds, by the time that reaches its start
    vec3 absorption;  // of the volume that it is in
    float travelled;
    bool skips_decal;  // so its ray goes to the surface beneath
};

Walk begin_walk(Ray ray, float reach) {
    return Walk(ray, reach, vec3(1.0), vec3(0.0), 0.0, false);
}

struct WalkStep {
    RayHit found;
    bool is_decal;
};

WalkStep trace_step(Walk walk) {
    WalkStep next;
    next.found = trace_closest(walk.ray, walk.reach, walk.skips_decal ? kind_solid : every_kind, next.is_decal);
    return next;
}

bool is_inside_volume(RaySurface at) {
    return has_layer(material_of(at.hit), layer_volume) && !at.is_front;
}

// Moves to the surface, with the absorption on the way. If the surface lets it pass, it is ready for the next step.
void take_step(inout Walk walk, WalkStep next, RaySurface at, bool passes) {
    walk.skips_decal = passes && next.is_decal;
    if (walk.skips_decal) return;
    // A walk that starts in a volume learns of it as it leaves.
    if (may_have(layer_volume))
        walk.throughput *= exp(-next.found.distance * (is_inside_volume(at) ? at.s.absorption : walk.absorption));
    walk.travelled += next.found.distance;
    if (!passes) return;
    walk.ray = leave(at, walk.ray.direction);
    walk.reach -= next.found.distance;
}

// The share of a surface that is clear glass.
float glass_share(SurfaceOutput s) {
    return s.transmission * (1.0 - s.metallic);
}

// From inside a volume. It may be reflected, and past the critical angle always is.
BsdfSample sample_exit(RaySurface at, float ior, SobolSampler numbers) {
    return sample_dielectric(at.s, lobe_alpha(saturate(at.s.roughness)), at.hit.to_eye, 1.0 / ior,
                             sample_2d(numbers, for_direction), sample_2d(numbers, for_boundary).y);
}

// Leaves the surface as it was sampled.
void turn(inout Walk walk, RaySurface at, BsdfSample onwards) {
    if (has_layer(material_of(at.hit), layer_volume) && onwards.crosses)
        walk.absorption = at.is_front ? at.s.absorption : vec3(0.0);
    walk.ray = leave(at, onwards.direction);
    walk.reach = endless;
    walk.throughput *= onwards.weight;
}

#endif
