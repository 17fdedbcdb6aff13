#version 460
#extension GL_EXT_ray_tracing : require
#include "render/tracing/backends/hit.glsl"

layout(location = 0) rayPayloadInEXT RayHit reported;
hitAttributeEXT vec2 weights;

void main() {
    reported = RayHit(gl_HitTEXT, gl_InstanceCustomIndexEXT, gl_PrimitiveID, weights, 0);
}
