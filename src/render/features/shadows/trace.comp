#version 460
// For each traced light, the share of its disc that each texel's surface sees.
#include "render/base/compute.glsl"
#include "render/base/sobol.glsl"
#include "render/features/shadows/records.h"
#include "render/shading/inputs/traced_shadows.glsl"
#include "render/shading/lights/light.glsl"
#include "render/tracing/slice.glsl"
#include "render/tracing/trace.glsl"

layout(constant_id = 5) const uint role = shadow_role_whole;
layout(constant_id = 6) const uint stopping_layers = 0;

layout(set = 2, binding = 0) uniform sampler2D depth;
layout(set = 2, binding = 1) uniform sampler2D thin;
layout(set = 2, binding = 2) uniform usampler2D coarse;
layout(set = 2, binding = 3, rgba32ui) uniform writeonly uimage2D result;
layout(push_constant, scalar) uniform ParamBlock {
    ShadowRayParams params;
};

const uint clear_casters = kind_clear << caster_shift;

// Whether the four coarse texels around a surface are of it, and agree on what transparent meshes let through.
bool is_tint_known(Hit hit, uint layer, out vec3 tint) {
    const ivec2 corner = whole(hit.pixel / params.coarse.stride);
    const float tolerance = params.coarse.stride * pixel_size_at(hit.depth);
    vec3 low = vec3(1.0);
    vec3 high = vec3(0.0);
    for (int i = 0; i < 4; ++i) {
        const ivec2 place = corner + ivec2(i & 1, i >> 1);
        const SignalTexel texel = texel_of(coarse, params.coarse, place, layer);
        const vec3 offset = position_in(params.coarse, place, texel) - hit.position;
        const bool is_known = likeness(texel, offset, hit.smooth_normal, tolerance) > 0.0 && texel.value.a > 0.0;
        low = is_known ? min(low, texel.value.rgb) : vec3(-1.0);
        high = max(high, texel.value.rgb);
    }
    tint = 0.5 * (low + high);
    if (any(greaterThanEqual(corner + 1, ivec2(params.coarse.size)))) return false;
    return max_of(high - low) < 0.02;
}

// Alpha is 0 where no ray was worth tracing.
vec4 visibility_of(IncidentLight incident, Hit hit, ivec2 place, uint layer) {
    const float cosine = dot(hit.smooth_normal, incident.direction);
    const bool is_behind = cosine < -incident.sine - 0.2 && !may_have(layer_diffuse_transmission);
    if (is_behind || incident.illuminance == vec3(0.0)) return vec4(0.0);

    vec3 tint;
    const bool has_tint = role == shadow_role_edges && is_tint_known(hit, layer, tint);
    const uint kinds = role == shadow_role_coarse ? clear_casters
                       : has_tint                 ? every_caster & ~clear_casters
                                                  : every_caster;
    // What was drawn may be a coarser level, up to a pixel from the mesh that rays see.
    const float lift = (2.0 - abs(cosine)) * pixel_size_at(hit.depth);
    const vec3 origin =
        hit.position + (cosine < 0.0 && may_have(layer_diffuse_transmission) ? -lift : lift) * hit.smooth_normal;
    if (incident.distance < endless) {
        const vec3 offset = hit.position + incident.distance * incident.direction - origin;
        incident.direction = safe_normalize(offset);
        incident.distance = length(offset);
    }

    const uint count = incident.sine > 0.0 ? params.rays : 1;
    vec3 sum = vec3(0.0);
    float total = 0.0;
    for (uint i = 0; i < count; ++i) {
        const LightSample ray = sample_light(incident, sobol(z_order(place) * params.points + params.first_point + i,
                                                             hash_bits(view.seed) + params.seed + layer));
        // An area light's parts differ in how much they give, and some may lie below the horizon.
        const float facing = dot(hit.smooth_normal, ray.direction);
        const float weight = !is_area(incident)
                                 ? 1.0
                                 : (may_have(layer_diffuse_transmission) ? abs(facing) : max(facing, 1e-6)) / ray.pdf;
        sum +=
            weight * trace_transmittance(Ray(origin, ray.direction), ray.distance - 2.0 * lift, kinds, stopping_layers);
        total += weight;
    }
    return vec4((has_tint ? tint : vec3(1.0)) * sum / max(total, 1e-30), 1.0);
}

void main() {
    const ivec2 place = own_pixel(params.shape.size);
    if (any(greaterThanEqual(place, ivec2(params.shape.size)))) return;
    Hit hit;
    const bool is_covered = find_surface(depth, thin, params.shape, place, hit);
    for (uint layer = 0; layer < params.shape.layers; ++layer) {
        uvec4 texel = pack_texel(no_texel);
        if (is_covered) {
            const IncidentLight incident = evaluate_light(traced_lights.lights[layer], hit.position);
            texel = pack_signal(hit, visibility_of(incident, hit, place, layer), incident.sine > 0.0 ? 1.0 : 0.0);
        }
        imageStore(result, place + ivec2(0, layer * params.shape.size.y), texel);
    }
}
