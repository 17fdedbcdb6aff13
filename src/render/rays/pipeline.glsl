// The back end of ray-tracing pipelines. The pass is the ray generation shader, and the others only report.
layout(set = 0, binding = 42) uniform accelerationStructureEXT ray_structure;
layout(location = 0) rayPayloadEXT RayHit reported;

RayHit intersect(Ray ray, float near, float far, uint kinds, bool takes_any) {
    traceRayEXT(ray_structure, ray_flags(takes_any), kinds, 0, 0, 0, ray.origin, near, ray.direction, far, 0);
    return reported;
}
