// The back end of ray-tracing pipelines. The pass is the ray generation shader, and the others only report.
#ifndef LAMBENT_TRACING_BACKENDS_PIPELINE_GLSL
#define LAMBENT_TRACING_BACKENDS_PIPELINE_GLSL

#extension GL_EXT_ray_tracing : require
#include "render/base/view/view.glsl"
#include "render/tracing/backends/hit.glsl"

layout(set = 0, binding = 42) uniform accelerationStructureEXT ray_structure;
layout(location = 0) rayPayloadEXT RayHit reported;

RayHit intersect(Ray ray, float near, float far, uint kinds, bool takes_any, bool may_cull_backs) {
    traceRayEXT(ray_structure, RAY_FLAGS(takes_any, may_cull_backs), kinds, 0, 0, 0, ray.origin, near, ray.direction,
                far, 0);
    return reported;
}

#endif
