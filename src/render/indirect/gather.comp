#version 460
// Traces the light that comes to each texel: into its diffuse lobe, into its specular one, or through its glass.
#include "render/indirect/incoming.glsl"

#include "render/indirect/texels.glsl"

layout(set = 2, binding = 1) readonly buffer QueueBlock {
    Dispatch work;
    uint queue[];
};

Hit here;
Reflector lobe;

float density_towards(vec3 l) {
    const float nl = dot(lobe.normal, l);
    if (nl <= 0.0) return 0.0;
    if (params.job == job_diffuse) return nl / pi;
    return ggx(lobe_alpha(lobe.roughness), dot(lobe.normal, here.to_eye), 1.0,
               dot(lobe.normal, safe_normalize(here.to_eye + l)));
}

// The lobe with its cosine, scaled to return all of an even light.
float response_towards(vec3 l) {
    const float nl = max(dot(lobe.normal, l), 0.0);
    if (params.job == job_diffuse) return nl / pi;
    const float alpha = lobe_alpha(lobe.roughness);
    const float nv = dot(lobe.normal, here.to_eye);
    return nl * ggx(alpha, nv, nl, dot(lobe.normal, safe_normalize(here.to_eye + l))) /
           dot(ggx_albedo(alpha, nv), vec2(1.0));
}

// With its weight.
Way draw_way(vec3 origin, bool aims, out float weight) {
    const vec2 u = draw(for_direction);
    const bool is_diffuse = params.job == job_diffuse;
    const vec3 drawn = is_diffuse ? frame_about(lobe.normal) * sample_cosine(u)
                                  : reflect(-here.to_eye, facet_of(lobe.normal, lobe.roughness, here.to_eye, u));
    const float density = density_towards(drawn);
    weight = !aims ? 1.0 : density > 0.0 ? response_towards(drawn) / density : 0.0;
    const float spread = is_diffuse
                             ? diffuse_spread
                             : 0.5 * view.pixel_size * view.perspective + diffuse_spread * square(lobe.roughness);
    return way_along(Ray(origin, above(here.face_normal, drawn)), aims ? density : 0.0, spread);
}

// As relit() takes it. Over many samples the sky that was seen is right as it is. Over few it is steadier as a share
// of what those same rays would have found in the open.
vec4 value_of(Incoming sum) {
    const bool is_diffuse = params.job == job_diffuse;
    if (params.is_still == 0) return vec4(sum.light, worth_of(sum.sky) / max(worth_of(sum.open_sky), 1e-30));
    const vec3 open =
        is_diffuse ? diffuse_environment(here, lobe.normal) : reflected_environment(here, lobe.normal, lobe.roughness);
    const vec3 sky = is_diffuse ? sum.sky : lighting.sky_reflection * sum.sky;
    const float share = min(worth_of(sky) / max(worth_of(open), 1e-30), 4.0);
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
    lobe = lobe_at(pixel);
    if (!find_surface(pixel, here) || (!is_glass && lobe.weight + lobe.light == vec3(0.0))) {
        imageStore(signal, target, pack_texel(no_texel));
        return;
    }

    const bool is_diffuse = params.job == job_diffuse;
    const bool aims = is_diffuse || (!is_glass && params.is_still != 0 && lobe.roughness > roughness_to_aim);
    const float lift = params.lift * pixel_size_at(here.depth);
    const vec3 origin = here.position + (is_glass ? 4.0 * lift * here.to_eye : lift * here.face_normal);
    const uint hues = is_glass && layer == glass_transmits && may_have(layer_dispersion) ? 3 : 1;
    own_glass = Reflector(vec3(0.0), vec3(0.0), here.to_eye, 0.0);

    Incoming sum = Incoming(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
    for (uint i = 0; i < params.sample_count * hues; ++i) {
        begin_sample(place, is_diffuse ? 0 : is_glass ? 2 + layer : 1, i / hues);
        for (uint source = aims ? 0 : source_way; source <= source_way; ++source) {
            Incoming incoming;
            vec3 weight;
            if (source < source_way) {
                incoming = light_from_source(source, origin);
                weight = vec3(response_towards(incoming.direction));
            } else {
                Way way = draw_way(origin, aims, weight.x);
                weight = weight.xxx;
                if (is_glass) {
                    way = way_along(Ray(origin, -here.to_eye), 0.0, 0.5 * view.pixel_size * view.perspective);
                    way.start = layer == glass_transmits ? through_glass : off_glass;
                    way.hue = hues == 3 ? i % 3 - 1.0 : 0.0;
                    if (hues == 3) weight = vec3(equal(vec3(-1.0, 0.0, 1.0), vec3(way.hue)));
                }
                incoming = light_along(way);
                if (!is_diffuse && !is_glass && escapes)
                    incoming.light += way.ray.direction.y > 0.0 ? params.miss_above : params.miss_below;
            }
            weight /= params.sample_count;
            sum = Incoming(sum.direction, sum.light + weight * incoming.light, sum.sky + weight * incoming.sky,
                           sum.open_sky + weight * incoming.open_sky);
        }
    }
    if (is_glass) here.smooth_normal = own_glass.normal;
    imageStore(signal, target,
               is_glass ? pack_signal(here, vec4(sum.light + sum.sky, 0.0), spread_of(own_glass.roughness))
                        : pack_signal(here, value_of(sum), is_diffuse ? 1.0 : spread_of(lobe.roughness)));
}
