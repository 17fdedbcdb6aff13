#version 460
// Adds some paths to each pixel that has not settled.
#define HAS_LIGHTS
// clang-format off: each of these stands on those before it
#include "render/rays/trace.glsl"
#include "render/lighting/shade.glsl"
#include "render/reference/records.h"

layout(push_constant, scalar) uniform ParamBlock {
    PathParams params;
};

#include "render/reference/numbers.glsl"
#include "render/reference/scatter.glsl"
#include "render/reference/sources.glsl"
#include "render/reference/direct.glsl"
// clang-format on

layout(set = 2, binding = 0, rgba32f) uniform image2D sums;
layout(set = 2, binding = 1) readonly buffer TileBlock {
    uint tiles[];
};

struct Path {
    Ray ray;
    float reach;
    vec3 weight;                 // what is left of the light that it finds, by the time that reaches the eye
    vec4 light;                  // so far; alpha is what it covers
    float density;               // of the ray's direction, as Scattered has it
    float density_before_glass;  // the same, but glass that a surface's own rays go through leaves it as it was
    float travelled;             // since it was scattered
    vec3 absorption;             // of the volume that it is in
    float hue;                   // -1, 0 or 1 for red, green or blue, once dispersion has chosen one
    uint bounces;
    uint crossings;
    bool passes_decal;  // so its ray goes to the surface beneath
};

const float white = 2.0;  // as a hue

Path begin_path(ivec2 pixel, uint sample_index) {
    begin_numbers(pixel, sample_index);
    Ray ray = ray_through(pixel + 0.5 + params.pixel_width * (draw(for_pixel) - 0.5));
    if (params.lens_radius > 0.0) {
        const vec3 on_lens = mat2x3(frame_about(view.forward)) * (params.lens_radius * sample_disc(draw(for_lens)));
        ray = Ray(ray.origin + on_lens, ray.direction - on_lens / params.focus);
    }
    const float stretch = length(ray.direction);
    return Path(Ray(ray.origin + params.near * ray.direction, ray.direction / stretch),
                min((params.far - params.near) * stretch, endless), vec3(1.0), vec4(0.0), 0.0, 0.0, 0.0, vec3(0.0),
                white, 0, 0, false);
}

// The light was scattered so many times.
void gather(inout Path path, vec3 light, uint bounces) {
    light *= path.weight;
    const float peak = max_of(light);
    if (bounces > 1 && peak > params.clamp) light *= params.clamp / peak;
    if (!any(isnan(light)) && !isinf(peak)) path.light.rgb += max(light, 0.0);
}

// A camera's ray leaves the sky to the background.
void escape(inout Path path, ivec2 pixel) {
    if (path.bounces > 0) {
        gather(path, light_from_afar(path.ray.direction, path.density, path.density_before_glass), path.bounces);
    } else if (has(sources, source_height_fog)) {
        path.light = height_fog(ray_through(pixel + 0.5), lighting.height_fog.distance, pixel);
    }
}

// Fog lies between the eye and the first surface alone, as in a rasterised picture.
void cover(inout Path path, Hit hit) {
    const vec3 haze = apply_fog(vec3(0.0), hit);
    path.light = vec4(haze, 1.0);
    path.weight *= apply_fog(vec3(1.0), hit) - haze;
}

// The index of refraction for this path.
float disperse(inout Path path, SurfaceOutput s) {
    if (!has_layer(layer_dispersion)) return s.ior;
    if (path.hue == white) {
        path.hue = floor(3.0 * draw(for_lens).x) - 1.0;
        path.weight *= 3.0 * vec3(equal(vec3(-1.0, 0.0, 1.0), vec3(path.hue)));
    }
    return dispersed(s.ior, s.dispersion, path.hue);
}

// Gathers the direct light too. The material may be another afterwards.
Scattered scatter_at(inout Path path, RaySurface at) {
    SurfaceOutput s = at.s;
    const float ior = disperse(path, s);
    const vec2 u = draw(for_direction);
    if (has_layer(layer_volume) && !at.is_front) {
        const vec2 choices = draw(for_boundary);
        const float glass = s.transmission * (1.0 - s.metallic);
        if (choices.x < glass) {
            Scattered onwards = sample_way_out(s, at.hit.to_eye, 1.0 / ior, u, choices.y);
            keep_to_side(onwards, at.hit.face_normal);
            return onwards;
        }
        s.metallic /= 1.0 - glass;
        s.transmission = 0.0;
    }
    const Scatterer m = make_scatterer(s, at.hit.to_eye);
    Scattered onwards = sample_scatterer(m, ior, u);
    const bool is_answered = path.density_before_glass > 0.0;
    if (!is_answered || !onwards.is_glass) path.density_before_glass = onwards.density;
    keep_to_side(onwards, at.hit.face_normal);
    gather(path, direct_light(at, m, onwards, is_answered), path.bounces + 1);
    return onwards;
}

// Russian roulette. A first bounce carries most of the light, and is always followed. Glass would keep some for ever.
float chance_to_go_on(vec3 weight, uint bounces) {
    return min(max_of(weight) * (bounces > 1 ? 2.0 : 1e6), bounces > 8 ? 0.9 : 1.0);
}

// Takes a path to its next surface. Returns whether it goes on.
bool extend(inout Path path, ivec2 pixel) {
    next_numbers();
    bool is_decal;
    const RayHit found = trace_closest(path.ray, path.reach, path.passes_decal ? kind_solid : every_kind, is_decal);
    if (!is_hit(found)) {
        escape(path, pixel);
        return false;
    }
    RaySurface at = surface_at(path.ray, found, 0.0);
    const vec2 fate = draw(for_fate);
    const bool is_culled = path.bounces == 0 && params.culls_back_faces != 0 && !at.is_front &&
                           !has(ray_targets[found.slot].flags, target_double_sided);
    const bool passes = is_culled || fate.x >= at.s.alpha;
    path.passes_decal = passes && is_decal;
    if (path.passes_decal) return true;

    const bool is_volume = has_layer(layer_volume);
    // A path that starts in a volume learns of it as it leaves.
    if (may_have(layer_volume))
        path.weight *= exp(-found.distance * (is_volume && !at.is_front ? at.s.absorption : path.absorption));
    path.travelled += found.distance;
    if (passes) {
        path.ray = leave(at, path.ray.direction);
        path.reach -= found.distance;
        return ++path.crossings < most_crossings;
    }

    if (path.bounces == 0) cover(path, at.hit);
    if (at.s.unlit) {
        gather(path, lighting.exposure * at.s.albedo, path.bounces);
        return false;
    }
    const bool is_sampled = has_glows && at.s.emissive != vec3(0.0);
    gather(path, emitted_by(at) * share_of(path.density, is_sampled ? glow_density(found, at, path.travelled) : 0.0),
           path.bounces);
    if (path.bounces == params.bounces) return false;

    const Scattered onwards = scatter_at(path, at);
    if (is_volume && onwards.crosses) path.absorption = at.is_front ? at.s.absorption : vec3(0.0);
    path.ray = leave(at, onwards.direction);
    path.reach = endless;
    path.weight *= onwards.weight;
    path.density = onwards.density;
    path.travelled = 0.0;

    const float survival = chance_to_go_on(path.weight, ++path.bounces);
    path.weight /= survival;
    return fate.y < survival;
}

void main() {
    const ivec2 pixel = pixel_in_spread_tiles(uvec2(view.size), path_tile);
    if (any(greaterThanEqual(pixel, ivec2(view.size))) || tiles[spread_group_index()] != 0) return;

    vec4 sum = params.first_sample > 0 ? imageLoad(sums, pixel) : vec4(0.0);
    // An invocation whose path ends starts its next at once, and does not wait for its neighbours'.
    Path path;
    bool goes_on = false;
    for (uint taken = 0; taken < params.sample_count;) {
        if (!goes_on) path = begin_path(pixel, params.first_sample + taken);
        goes_on = extend(path, pixel);
        if (goes_on) continue;
        sum += path.light;
        ++taken;
    }
    imageStore(sums, pixel, sum);
}
