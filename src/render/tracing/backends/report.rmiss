#version 460
#extension GL_EXT_ray_tracing : require
#include "render/tracing/backends/hit.glsl"

layout(location = 0) rayPayloadInEXT RayHit reported;

void main() {
    reported = miss_at(gl_RayTmaxEXT);
}
