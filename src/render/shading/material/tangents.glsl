#ifndef LAMBENT_SHADING_MATERIAL_TANGENTS_GLSL
#define LAMBENT_SHADING_MATERIAL_TANGENTS_GLSL

#include "render/base/math.glsl"

// Where a mesh has no tangents they follow UV set 0, as it changes over two steps along the surface. V runs down the
// image, and a bitangent up. The normal is on the side that is seen, which is -1 for the back.
mat3 tangent_frame(vec3 normal, float side, vec4 tangent, mat2x3 steps, mat2 uv_steps) {
    if (tangent.xyz == vec3(0.0)) {
        const float turn = sign(determinant(uv_steps));
        const vec3 along_u = safe_normalize(turn * (uv_steps[1].y * steps[0] - uv_steps[0].y * steps[1]));
        const vec3 along_v = safe_normalize(turn * (uv_steps[0].x * steps[1] - uv_steps[1].x * steps[0]));
        tangent = vec4(along_u, dot(cross(side * normal, along_u), along_v) > 0.0 ? -1.0 : 1.0);
    }
    const vec3 across = safe_normalize(tangent.xyz - normal * dot(normal, tangent.xyz));
    return mat3(side * across, cross(normal, across) * (tangent.w < 0.0 ? -1.0 : 1.0), normal);
}

#endif
