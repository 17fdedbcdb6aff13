#version 460
// Finds the albedo and the normal that tell a denoiser what is detail and what is grain. Where a surface is a mirror
// or clear glass, they are of what is seen in it.
#define HAS_LIGHTS
#include "render/base/compute.glsl"
#include "render/features/denoiser/records.h"
#include "render/tracing/slice.glsl"
#include "render/tracing/transport/camera.glsl"
#include "render/tracing/transport/light_tables.glsl"

layout(push_constant, scalar) uniform ParamBlock {
    GuideParams params;
};

layout(set = 2, binding = 0) buffer GuideBlock {
    Guide guides[];
};

const uint most_surfaces = 128;

// The one way on that is sharp, weighted by the share of the light that takes it. It is never chosen at random, for
// the denoiser would keep that noise.
BsdfSample sharp_lobe(RaySurface at) {
    const SurfaceOutput s = at.s;
    const vec3 normal = face_the_eye(s.normal, at.hit.to_eye);
    const float sharpness = s.unlit ? 0.0 : 1.0 - smoothstep(0.05, 0.2, s.roughness);
    const vec3 mirrored = reflect(-at.hit.to_eye, normal);
    if (!has_layer(material_of(at.hit), layer_transmission) || glass_share(s) < s.metallic)
        return BsdfSample(mirrored, sharpness * s.metallic * s.albedo, 0.0, false, false);

    const bool is_volume = has_layer(material_of(at.hit), layer_volume);
    const float eta = is_inside_volume(at) ? 1.0 / s.ior : s.ior;
    const vec3 bent = is_volume ? refract(-at.hit.to_eye, normal, 1.0 / eta) : -at.hit.to_eye;
    if (bent == vec3(0.0)) return BsdfSample(mirrored, vec3(sharpness), 0.0, false, true);
    const float entering = glass_share(s) * (1.0 - s.specular * fresnel(dot(normal, at.hit.to_eye), eta));
    return BsdfSample(bent, sharpness * entering * (is_volume ? sqrt(s.albedo) : s.albedo), 0.0, true, true);
}

Guide guide_of(ivec2 pixel, uint sample_index) {
    Walk walk = walk_from_eye(params.camera, pixel, sampler_for_pixel(pixel, sample_index, view.seed));
    vec3 sight = walk.ray.direction;
    Guide guide = Guide(vec3(0.0), vec3(0.0), 0.0);
    bool is_straight = true;  // it has only passed through blended surfaces
    for (uint i = 0; i < most_surfaces && max_of(walk.throughput) > 0.004; ++i) {
        const WalkStep next = trace_step(walk);
        if (is_straight && lamp_seen_along(walk.ray, next.found.distance).a > 0.0) return Guide(vec3(1.0), -sight, 1.0);
        if (!is_hit(next.found)) {
            const vec3 sky = light_from_afar(walk.ray.direction, 0.0, 0.0);
            if (!is_straight)
                guide.albedo +=
                    walk.throughput * mix(sky / (1.0 + sky), vec3(1.0), background_share(sight, walk.ray.direction));
            break;
        }
        const RaySurface at = surface_at(walk.ray, next.found, 0.0);
        const float alpha = is_straight && is_culled(params.camera, next.found, at) ? 0.0 : at.s.alpha;
        take_step(walk, next, at, alpha < 1.0);
        if (is_straight) guide.coverage = mix(guide.coverage, 1.0, alpha);

        BsdfSample onwards = sharp_lobe(at);
        const float kept =
            alpha < 1.0 ? alpha : 1.0 - saturate(max_of(onwards.weight) / max(max_of(at.s.albedo), 1e-3));
        guide.albedo += walk.throughput * (kept * (1.0 - 0.7 * glass_share(at.s)) * at.s.albedo +
                                           alpha * lighting.exposure * at.s.emissive);
        guide.normal += max_of(walk.throughput) * max(kept, is_straight ? 0.5 * alpha : 0.0) * normalize(at.s.normal);
        if (alpha < 1.0) {
            walk.throughput *= 1.0 - alpha;
            continue;
        }
        is_straight = false;
        keep_to_side(onwards, at.hit.face_normal);
        turn(walk, at, onwards);
        if (!onwards.is_glass) sight = vec3(0.0);
    }
    if (any(isnan(guide.albedo + guide.normal))) return Guide(vec3(0.0), vec3(0.0), guide.coverage);
    return Guide(saturate(guide.albedo), clamp(guide.normal, -1.0, 1.0), guide.coverage);
}

void main() {
    const ivec2 pixel = own_pixel(uvec2(view.size));
    if (any(greaterThanEqual(pixel, ivec2(view.size)))) return;

    Guide sum = Guide(vec3(0.0), vec3(0.0), 0.0);
    bool agrees = true;
    uint count = 0;
    for (; count < (agrees ? params.least_samples : params.most_samples); ++count) {
        const Guide own = guide_of(pixel, params.first_sample + count);
        const vec3 gap = abs(count * own.albedo - sum.albedo) + 0.25 * abs(count * own.normal - sum.normal);
        agrees = agrees && max_of(gap) <= 0.06 * count;
        sum = Guide(sum.albedo + own.albedo, sum.normal + own.normal, sum.coverage + own.coverage);
    }
    const uint index = pixel.y * uint(view.size.x) + pixel.x;
    const Guide before = params.first_sample > 0 ? guides[index] : Guide(vec3(0.0), vec3(0.0), 0.0);
    const float weight = params.weight / count;
    guides[index] = Guide(before.albedo + weight * sum.albedo, before.normal + weight * sum.normal,
                          before.coverage + weight * sum.coverage);
}
