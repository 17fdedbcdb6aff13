// The back end of ray queries.
#ifndef LAMBENT_TRACING_BACKENDS_QUERY_GLSL
#define LAMBENT_TRACING_BACKENDS_QUERY_GLSL

#extension GL_EXT_ray_query : require
#include "render/base/view/view.glsl"
#include "render/tracing/backends/hit.glsl"

layout(set = 0, binding = 42) uniform accelerationStructureEXT ray_structure;

RayHit intersect(Ray ray, float near, float far, uint kinds, bool takes_any, bool may_cull_backs) {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, ray_structure, RAY_FLAGS(takes_any, may_cull_backs), kinds, ray.origin, near,
                          ray.direction, far);
    while (rayQueryProceedEXT(query)) {
    }
    if (rayQueryGetIntersectionTypeEXT(query, true) == gl_RayQueryCommittedIntersectionNoneEXT) return miss_at(far);
    return RayHit(rayQueryGetIntersectionTEXT(query, true), rayQueryGetIntersectionInstanceCustomIndexEXT(query, true),
                  rayQueryGetIntersectionPrimitiveIndexEXT(query, true),
                  rayQueryGetIntersectionBarycentricsEXT(query, true), 0);
}

#endif
