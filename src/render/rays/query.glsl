// The back end of ray queries.
layout(set = 0, binding = 42) uniform accelerationStructureEXT ray_structure;

RayHit intersect(Ray ray, float near, float far, uint kinds, bool takes_any) {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, ray_structure, ray_flags(takes_any), kinds, ray.origin, near, ray.direction, far);
    while (rayQueryProceedEXT(query)) {
    }
    if (rayQueryGetIntersectionTypeEXT(query, true) == gl_RayQueryCommittedIntersectionNoneEXT) return miss_at(far);
    return RayHit(rayQueryGetIntersectionTEXT(query, true), rayQueryGetIntersectionInstanceCustomIndexEXT(query, true),
                  rayQueryGetIntersectionPrimitiveIndexEXT(query, true),
                  rayQueryGetIntersectionBarycentricsEXT(query, true), 0);
}
