#version 460
// Adds some paths to each pixel that has not converged.
#define HAS_LIGHTS
#include "render/base/compute.glsl"
#include "render/features/path_tracing/direct.glsl"
#include "render/features/path_tracing/records.h"
#include "render/tracing/slice.glsl"
#include "render/tracing/transport/camera.glsl"

layout(push_constant, scalar) uniform ParamBlock {
    PathParams params;
};

layout(set = 2, binding = 0, rgba32f) uniform image2D sums;
layout(set = 2, binding = 1) readonly buffer TileBlock {
    uint tiles[];
};

// How much of the background the paths have seen through glass. It is read only if the scene has any.
layout(set = 2, binding = 4, rgba32f) uniform image2D passed_sums;
vec3 passed = vec3(0.0);

layout(set = 2, binding = 5) buffer WorkBlock {
    uint work;  // the rays that have followed the first, in the paths of some pixels
};

struct Path {
    Walk walk;  // it has travelled since it was last scattered
    SobolSampler numbers;
    vec4 light;              // so far; alpha is what it covers
    float pdf;               // of the ray's direction, as BsdfSample has it
    float pdf_before_glass;  // the same, but glass that a surface's own rays go through leaves it as it was
    float hue;               // -1, 0 or 1 for red, green or blue, once dispersion has chosen one
    vec3 sight;              // the eye's direction, while nothing but glass has scattered it; else zero
    uint bounces;
    uint crossings;
};

const float white = 2.0;  // as a hue

Path begin_path(ivec2 pixel, uint sample_index) {
    const SobolSampler numbers = sampler_for_pixel(pixel, sample_index, view.seed);
    const Walk walk = walk_from_eye(params.camera, pixel, numbers);
    return Path(walk, numbers, vec4(0.0), 0.0, 0.0, white, walk.ray.direction, 0, 0);
}

// The light was scattered so many times.
void gather(inout Path path, vec3 light, uint bounces) {
    light *= path.walk.throughput;
    const float peak = max_of(light);
    if (bounces > 1 && peak > params.clamp) light *= params.clamp / peak;
    if (!any(isnan(light)) && !isinf(peak)) path.light.rgb += max(light, 0.0);
}

// Each of a pixel's paths dithers the fog's steps differently. The stride is Jimenez's for interleaved gradient noise.
vec2 dithering_pixel(Path path, ivec2 pixel) {
    return pixel + 5.588238 * (path.numbers.index % 64);
}

// A camera's ray leaves the sky to the background.
void escape(inout Path path, ivec2 pixel) {
    if (path.bounces > 0) {
        const float share = may_have(layer_transmission) ? background_share(path.sight, path.walk.ray.direction) : 0.0;
        if (share > 0.0 && max_of(path.walk.throughput) < brightest) passed += share * path.walk.throughput;
        gather(path, (1.0 - share) * light_from_afar(path.walk.ray.direction, path.pdf, path.pdf_before_glass),
               path.bounces);
    } else if (has(sources, source_height_fog)) {
        const Ray ray = ray_through(pixel + 0.5);
        path.light = height_fog(Ray(ray.origin, normalize(ray.direction)), lighting.height_fog.distance,
                                dithering_pixel(path, pixel));
    }
}

// Fog lies between the eye and the first surface alone, as in a rasterised picture.
void cover(inout Path path, Hit hit, ivec2 pixel) {
    hit.pixel = dithering_pixel(path, pixel);
    const vec3 haze = apply_fog(vec3(0.0), hit);
    path.light = vec4(haze, 1.0);
    path.walk.throughput *= apply_fog(vec3(1.0), hit) - haze;
}

// The index of refraction for this path.
float disperse(inout Path path, RaySurface at) {
    const SurfaceOutput s = at.s;
    if (!has_layer(material_of(at.hit), layer_dispersion)) return s.ior;
    if (path.hue == white) {
        path.hue = floor(3.0 * sample_2d(path.numbers, for_lens).x) - 1.0;
        path.walk.throughput *= 3.0 * vec3(equal(vec3(-1.0, 0.0, 1.0), vec3(path.hue)));
    }
    return dispersed(s.ior, s.dispersion, path.hue);
}

// Gathers the direct light too.
BsdfSample scatter_at(inout Path path, RaySurface at) {
    SurfaceOutput s = at.s;
    const float ior = disperse(path, at);
    if (is_inside_volume(at)) {
        if (sample_2d(path.numbers, for_boundary).x < glass_share(s)) {
            BsdfSample onwards = sample_exit(at, ior, path.numbers);
            keep_to_side(onwards, at.hit.face_normal);
            return onwards;
        }
        s.metallic /= 1.0 - glass_share(s);
        s.transmission = 0.0;
    }
    enter_hooks(at.hit);
    Bsdf m = make_bsdf(material_of(at.hit), s, at.hit.to_eye);
    if (path.bounces == 0) favour_reflections(m);
    BsdfSample onwards = sample_bsdf(m, ior, sample_2d(path.numbers, for_direction));
    const bool is_answered = path.pdf_before_glass > 0.0;
    if (!is_answered || !onwards.is_glass) path.pdf_before_glass = onwards.pdf;
    keep_to_side(onwards, at.hit.face_normal);
    gather(path, direct_light(at, m, onwards, is_answered, path.sight, path.numbers), path.bounces + 1);
    return onwards;
}

// Russian roulette. A first bounce carries most of the light, and is always followed. Glass would keep some for ever.
float survival_probability(vec3 weight, uint bounces) {
    return min(max_of(weight) * (bounces > 1 ? 3.0 : 1e6), bounces > 12 ? 0.9 : 1.0);
}

// Takes a path to its next surface. Returns whether it goes on.
bool extend(inout Path path, ivec2 pixel) {
    next_vertex(path.numbers);
    const WalkStep next = trace_step(path.walk);
    const vec4 lamp = path.bounces == 0 ? lamp_seen_along(path.walk.ray, next.found.distance) : vec4(0.0);
    if (lamp.a > 0.0) {
        path.light = lamp;
        return false;
    }
    if (!is_hit(next.found)) {
        escape(path, pixel);
        return false;
    }
    const RaySurface at = surface_at(path.walk.ray, next.found, 0.0);
    const vec2 fate = sample_2d(path.numbers, for_survival);
    const bool passes = (path.bounces == 0 && is_culled(params.camera, next.found, at)) || fate.x >= at.s.alpha;
    take_step(path.walk, next, at, passes);
    if (passes) return ++path.crossings < max_crossings;

    if (path.bounces == 0) cover(path, at.hit, pixel);
    if (at.s.unlit) {
        gather(path, lighting.exposure * at.s.albedo, path.bounces);
        return false;
    }
    const bool is_sampled = has_emissive_meshes && at.s.emissive != vec3(0.0);
    gather(path,
           emitted_by(at) * mis_weight(path.pdf, is_sampled ? emissive_pdf(next.found, at, path.walk.travelled) : 0.0),
           path.bounces);
    if (path.bounces == params.bounces) return false;

    const BsdfSample onwards = scatter_at(path, at);
    turn(path.walk, at, onwards);
    path.pdf = onwards.pdf;
    if (!onwards.is_glass) path.sight = vec3(0.0);
    path.walk.travelled = 0.0;
    // The eye follows light along the wall of a glass, through many reflections. Roulette would leave that blotchy.
    if (path.sight != vec3(0.0) && !onwards.crosses) return ++path.crossings < max_crossings / 4;

    const float survival = survival_probability(path.walk.throughput, ++path.bounces);
    path.walk.throughput /= survival;
    return fate.y < survival;
}

void main() {
    const ivec2 pixel = own_pixel(uvec2(view.size));
    if (any(greaterThanEqual(pixel, ivec2(view.size))) || tiles[own_tile()] != 0) return;

    const bool goes_on_from_sums = params.first_sample + slice.first_step > 0;
    const bool sees_background = may_have(layer_transmission) && lighting.shows_background != 0;
    vec4 sum = goes_on_from_sums ? imageLoad(sums, pixel) : vec4(0.0);
    if (goes_on_from_sums && sees_background) passed = imageLoad(passed_sums, pixel).rgb;
    // An invocation whose path ends starts its next at once, and does not wait for its neighbours'.
    Path path;
    bool goes_on = false;
    uint steps = 0;
    for (uint taken = slice.first_step; taken < slice.end_step; ++steps) {
        if (!goes_on) path = begin_path(pixel, params.first_sample + taken);
        goes_on = extend(path, pixel);
        if (goes_on) continue;
        sum += path.light;
        ++taken;
    }
    imageStore(sums, pixel, sum);
    if (pixel % int(counting_stride) == ivec2(0)) atomicAdd(work, steps - (slice.end_step - slice.first_step));
    if (sees_background) imageStore(passed_sums, pixel, vec4(passed, 0.0));
}
