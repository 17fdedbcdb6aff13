#ifndef LAMBENT_GROUND_PLANE_GLSL
#define LAMBENT_GROUND_PLANE_GLSL

#include "render/base/denoise/signal.glsl"
#include "render/features/ground/records.h"

layout(push_constant, scalar) uniform ParamBlock {
    GroundParams params;
};

// That at which a ray through a pixel meets the ground from above; 0 if it does not.
float depth_of_ground(Ray sight) {
    return sight.direction.y < 0.0 ? max((params.height - sight.origin.y) / sight.direction.y, 0.0) : 0.0;
}

// The texels above the horizon have no surface.
uvec4 pack_ground(ivec2 texel, vec4 value) {
    const float depth = depth_of_ground(ray_through(texel * params.stride + 0.5));
    return pack_texel(SignalTexel(value, vec3(0.0, 1.0, 0.0), depth, 1.0, 1.0));
}

#endif
