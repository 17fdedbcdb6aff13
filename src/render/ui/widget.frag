#version 460
// clang-format off: each of these stands on those before it
#include "render/quads/fragment.glsl"
#include "render/present/records.h"
#include "render/present/tonemap.glsl"
// clang-format on

layout(location = 0) out vec4 color;

void main() {
    const QuadPoint point = read_quad();
    color = in_color;
    if (point.kind == quad_image || point.kind == quad_camera) {
        vec4 texel = lanes_share_material ? texture(textures[point.index], point.uv)
                                          : texture(textures[nonuniformEXT(point.index)], point.uv);
        if (point.kind == quad_camera)
            texel.rgb = tone_map(params.tonemap, params.exposure * texel.rgb / max(texel.a, 1e-6));
        color *= texel;
    }
#ifdef CODED
    const vec3 front = vec3(0.0, 0.0, 1.0);
    const SurfaceOutput s = run_flat_surface(
        Hit(in_position, front, front, front, gl_FragCoord.xy, 0.0, params.material, 0.0), point.uv, color, mat3(1.0));
    color = saturate(vec4(s.albedo + s.emissive, s.alpha));
#endif
    color = color.a * point.coverage * vec4(color.rgb, 1.0);
}
