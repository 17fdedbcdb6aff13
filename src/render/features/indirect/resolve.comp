#version 460
// Fills the diffuse signal from the surfels. If rays have found the sky's share already, that stays.
#include "render/base/denoise/signal.glsl"
#include "render/features/indirect/texels.glsl"
#include "render/shading/inputs/surfels.glsl"
#include "render/shading/stored_lobes.glsl"

layout(local_size_x = ray_group_size) in;

layout(constant_id = 5) const bool has_occlusion = false;

layout(set = 2, binding = 1) uniform usampler2D occlusion;

void main() {
    ivec2 place;
    uint layer;
    if (!find_texel(place, layer)) return;
    const ivec2 pixel = place * int(params.shape.stride);
    Hit hit;
    if (!find_surface(pixel, hit)) {
        imageStore(signal, place, pack_texel(no_texel));
        return;
    }
    vec4 value = read_field(hit, lobe_at(pixel).normal, 4).light;
    if (has_occlusion) value.a = texel_of(occlusion, params.shape, place, 0).value.a;
    imageStore(signal, place, pack_signal(hit, value, 1.0));
}
