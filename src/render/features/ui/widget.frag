#version 460
#include "render/base/tonemap.glsl"
#include "render/raster/quads/fragment.glsl"

layout(location = 0) out vec4 color;

void main() {
    const QuadPoint point = read_quad();
    color = in_color;
    if (point.kind == quad_image || point.kind == quad_camera) {
        vec4 texel = lanes_share_material ? texture(shared_texture_at(point.index), point.uv)
                                          : texture(texture_at(point.index), point.uv);
        if (point.kind == quad_camera)
            texel.rgb = tone_map(params.tonemap, params.exposure * texel.rgb / max(texel.a, 1e-6));
        color *= texel;
    }
#ifdef CODED
    const vec3 front = vec3(0.0, 0.0, 1.0);
    const SurfaceOutput s = run_quad_surface(
        Hit(in_position, front, front, front, gl_FragCoord.xy, 0.0, params.material, 0.0), point.uv, color, mat3(1.0));
    color = saturate(vec4(s.albedo + s.emissive, s.alpha));
#endif
    color = color.a * point.coverage * vec4(color.rgb, 1.0);
}
