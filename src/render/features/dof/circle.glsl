#ifndef LAMBENT_DOF_CIRCLE_GLSL
#define LAMBENT_DOF_CIRCLE_GLSL

#include "render/base/view/view.glsl"
#include "render/features/dof/records.h"

layout(set = 2, binding = 7) uniform sampler2D depth;
layout(push_constant, scalar) uniform ParamBlock {
    DofParams params;
};

// Of a thin lens. A parallel view is taken for one whose rays cross at the focus as that lens's do.
float circle_at(vec2 uv) {
    const float metres =
        min(abs(depth_along(ray_through(uv * view.size), max(textureLod(depth, uv, 0.0).x, 1e-20))), 1e20);
    const float radius =
        params.lens_radius * (metres - params.focus) / (view.perspective != 0.0 ? metres : params.focus);
    return clamp(radius, -params.greatest_radius, params.greatest_radius);
}

#endif
