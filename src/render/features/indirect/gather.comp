#version 460
// Traces the light that comes to each texel: into its diffuse lobe, into its specular one, or through its glass.
#define HAS_LIGHTS
#include "render/features/indirect/texels.glsl"
#include "render/shading/stored_lobes.glsl"
#include "render/tracing/transport/gathering.glsl"

layout(set = 2, binding = 1) readonly buffer QueueBlock {
    Dispatch work;
    uint queue[];
};

float lobe_pdf(Hit here, Lobe lobe, vec3 l) {
    const float nl = dot(lobe.normal, l);
    if (nl <= 0.0) return 0.0;
    if (params.job == job_diffuse) return nl / pi;
    return ggx(lobe_alpha(lobe.roughness), dot(lobe.normal, here.to_eye), 1.0,
               dot(lobe.normal, safe_normalize(here.to_eye + l)));
}

// The lobe with its cosine, scaled to return all of an even light.
float lobe_response(Hit here, Lobe lobe, vec3 l) {
    const float nl = max(dot(lobe.normal, l), 0.0);
    if (params.job == job_diffuse) return nl / pi;
    const float alpha = lobe_alpha(lobe.roughness);
    const float nv = dot(lobe.normal, here.to_eye);
    return nl * ggx(alpha, nv, nl, dot(lobe.normal, safe_normalize(here.to_eye + l))) /
           dot(ggx_albedo(alpha, nv), vec2(1.0));
}

// With its weight.
GatherPath sample_lobe(Hit here, Lobe lobe, vec3 origin, vec2 u, bool aims, out float weight) {
    const bool is_diffuse = params.job == job_diffuse;
    const vec3 drawn = is_diffuse ? frame_about(lobe.normal) * sample_cosine(u)
                                  : reflect(-here.to_eye, facet_of(lobe.normal, lobe.roughness, here.to_eye, u));
    const float pdf = lobe_pdf(here, lobe, drawn);
    weight = !aims ? 1.0 : pdf > 0.0 ? lobe_response(here, lobe, drawn) / pdf : 0.0;
    const float spread = is_diffuse
                             ? diffuse_spread
                             : 0.5 * view.pixel_size * view.perspective + diffuse_spread * square(lobe.roughness);
    return path_along(Ray(origin, above(here.face_normal, drawn)), aims ? pdf : 0.0, spread);
}

// As relit() takes it. Over many samples the sky that was seen is right as it is. Over few it is steadier as a share
// of what those same rays would have found in the open.
vec4 value_of(Hit here, Lobe lobe, Incoming sum) {
    const bool is_diffuse = params.job == job_diffuse;
    if (params.is_still == 0) return vec4(sum.light, brightness_of(sum.sky) / max(brightness_of(sum.open_sky), 1e-30));
    const vec3 open =
        is_diffuse ? diffuse_environment(here, lobe.normal) : reflected_environment(here, lobe.normal, lobe.roughness);
    const vec3 sky = is_diffuse ? sum.sky : lighting.sky_reflection * sum.sky;
    const float share = min(brightness_of(sky) / max(brightness_of(open), 1e-30), 4.0);
    return vec4(sum.light + sky - share * open, share);
}

void main() {
    ivec2 place;
    uint layer = 0;
    if (params.job == job_specular) {
        if (thread_index() >= work.count) return;
        place = ivec2(queue[thread_index()] & 0xffff, queue[thread_index()] >> 16);
    } else if (!find_texel(place, layer)) {
        return;
    }
    const bool is_glass = params.job == job_glass;
    const ivec2 pixel = place * int(params.shape.stride);
    const ivec2 target = place + ivec2(0, layer * params.shape.size.y);
    const Lobe lobe = lobe_at(pixel);
    Hit here;
    if (!find_surface(pixel, here) || (!is_glass && lobe.weight + lobe.light == vec3(0.0))) {
        imageStore(signal, target, pack_texel(no_texel));
        return;
    }

    const bool is_diffuse = params.job == job_diffuse;
    const bool aims = is_diffuse || (!is_glass && params.is_still != 0 && lobe.roughness > roughness_to_aim);
    const float lift = params.lift * pixel_size_at(here.depth);
    const vec3 origin = here.position + (is_glass ? 4.0 * lift * here.to_eye : lift * here.face_normal);
    const uint hues = is_glass && layer == glass_transmits && may_have(layer_dispersion) ? 3 : 1;
    vec4 own_glass = vec4(here.to_eye, 0.0);  // its normal and its roughness

    vec3 passed = vec3(0.0);  // of the background
    Incoming sum = Incoming(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
    for (uint i = 0; i < params.sample_count * hues; ++i) {
        const SobolSampler numbers = sampler_for_texel(place, is_diffuse ? 0 : is_glass ? 2 + layer : 1, i / hues);
        for (uint technique = aims ? 0 : technique_path; technique <= technique_path; ++technique) {
            Incoming incoming;
            vec3 weight;
            if (technique < technique_path) {
                const LightSample sampled = sample_surroundings(technique, origin, numbers, params.shades_hits != 0);
                incoming = gather_sample(technique, origin, sampled, lobe_pdf(here, lobe, sampled.direction));
                weight = vec3(lobe_response(here, lobe, incoming.direction));
            } else {
                GatherPath path = sample_lobe(here, lobe, origin, sample_2d(numbers, for_direction), aims, weight.x);
                weight = weight.xxx;
                if (is_glass) {
                    path = path_along(Ray(origin, -here.to_eye), 0.0, 0.5 * view.pixel_size * view.perspective);
                    path.start = layer == glass_transmits ? through_glass : off_glass;
                    path.hue = hues == 3 ? i % 3 - 1.0 : 0.0;
                    if (hues == 3) weight = vec3(equal(vec3(-1.0, 0.0, 1.0), vec3(path.hue)));
                }
                const Gathered found = gather_along(path, numbers, params.shades_hits != 0, params.max_crossings);
                incoming = found.incoming;
                if (is_glass && layer == glass_transmits) {
                    const float share = background_share(-here.to_eye, found.last_direction);
                    passed += share * weight * found.throughput / params.sample_count;
                    incoming.sky *= 1.0 - share;
                }
                if (found.glass_roughness >= 0.0) own_glass = vec4(found.glass_normal, found.glass_roughness);
                if (!is_diffuse && !is_glass && found.escapes)
                    incoming.light += incoming.direction.y > 0.0 ? params.miss_above : params.miss_below;
            }
            weight /= params.sample_count;
            sum = Incoming(sum.direction, sum.light + weight * incoming.light, sum.sky + weight * incoming.sky,
                           sum.open_sky + weight * incoming.open_sky);
        }
    }
    if (is_glass) here.smooth_normal = own_glass.xyz;
    imageStore(signal, target,
               is_glass ? pack_signal(here,
                                      vec4(sum.light + sum.sky + (passed - min_of(passed)) * lighting.background,
                                           min_of(passed)),
                                      spread_of(own_glass.w))
                        : pack_signal(here, value_of(here, lobe, sum), is_diffuse ? 1.0 : spread_of(lobe.roughness)));
}
