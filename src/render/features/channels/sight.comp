#version 460
// Finds what each pixel's centre shows. A ray is exact where a rasteriser snaps to its grid, and bends with a lens.
#include "render/base/compute.glsl"
#include "render/features/channels/records.h"
#include "render/scene/motions.glsl"
#include "render/tracing/slice.glsl"
#include "render/tracing/trace.glsl"

layout(constant_id = 5) const bool takes_surfaces = false;
layout(constant_id = 6) const bool takes_hidden = false;

layout(set = 2, binding = 0) readonly buffer ParamBlock {
    ChannelParams params;
};
layout(set = 2, binding = 1) writeonly buffer ChannelSampleBlock {
    ChannelSample channel_samples[];
};
layout(set = 2, binding = 2) writeonly buffer SurfaceSampleBlock {
    SurfaceSample surface_samples[];
};
layout(set = 2, binding = 3) buffer HiddenBlock {
    uint hidden_count;
    HiddenSurface hidden[];
};

const float least_alpha = 0.5;

// From a surface to where it was.
vec3 travel_of(RayHit found, vec3 position) {
    const Instance instance = instance_at(found.slot);
    const RayTarget target = ray_targets[found.slot];
    const vec3 weights = vec3(1.0 - found.weights.x - found.weights.y, found.weights);
    mat3 travels;
    if (has(ray_features, has_displaced) && target.positions != 0 && found.wall == 0) {
        for (uint i = 0; i < 3; ++i)
            travels[i] = ray_vec3(travels_of(target) + 3 * ray_word(target.indices + 3 * found.triangle + i));
        return travels * weights;
    }
    if (instance.motion == 0) return vec3(0.0);
    const Motion motion = motions[instance.motion - 1];
    if (found.wall != 0) {
        const vec3 offset = position - relative_translation(instance);
        return motion.axes * inverse(instance.axes) * offset - offset + motion.shift;
    }
    const Streams streams = geometries[instance.geometry].streams;
    for (uint i = 0; i < 3; ++i) {
        const uint index = ray_word(target.indices + 3 * found.triangle + i);
        const vec3 now = pool_vec3(streams.positions + 3 * index);
        travels[i] =
            motion.axes * (motion.positions != 0 ? pool_vec3(motion.positions + 3 * index) : now) - instance.axes * now;
    }
    return travels * weights + motion.shift;
}

vec2 pixel_of(PosedLens camera, vec3 position) {
    return pixel_seeing(camera.lens, (position - camera.origin) * camera.axes, camera.perspective != 0);
}

// Across the edges of an equirectangular picture, it takes the shorter way round.
vec2 motion_of(vec3 position, vec3 travel) {
    vec2 motion = pixel_of(params.past, position + travel) - pixel_of(params.camera, position);
    if (params.camera.lens.kind == lens_equirectangular) motion.x -= params.size.x * round(motion.x / params.size.x);
    return motion;
}

// For amodal masks the ray goes on through all that it meets, and lists the instances that lie behind the first.
ChannelSample sight(vec2 pixel, uint index) {
    ChannelSample first = ChannelSample(0.0, 0, 0);
    const PosedLens camera = params.camera;
    const vec3 seen = direction_behind(camera.lens, pixel);
    if (seen == vec3(0.0)) return first;
    const vec3 across = mat2x3(camera.axes) * seen.xy;
    const Ray way = camera.perspective != 0 ? Ray(vec3(0.0), camera.axes * seen) : Ray(across, camera.axes[2]);
    const float stretch = length(way.direction);

    Ray ray = Ray(way.origin + params.near * way.direction, way.direction / stretch);
    float depth = params.near;
    bool passes_decal = false;
    for (uint i = 0; i < max_crossings; ++i) {
        bool is_decal;
        const RayHit found = trace_closest(ray, min((params.far - depth) * stretch, endless),
                                           passes_decal ? kind_solid : every_kind, is_decal);
        if (!is_hit(found)) break;
        const RaySurface at = surface_at(ray, found, 0.0);
        const bool is_culled =
            params.culls_back_faces != 0 && !at.is_front && !has(ray_targets[found.slot].flags, target_double_sided);
        const bool passes = is_culled || at.s.alpha < least_alpha;
        if (!passes && first.slot == 0) {
            first =
                ChannelSample(depth + found.distance / stretch, found.slot + 1, at.hit.flags & instance_material_bits);
            if (takes_surfaces) {
                const vec3 position = way.origin + first.depth * way.direction;
                surface_samples[index] = SurfaceSample(normalize(at.s.normal), position, at.s.albedo, at.uv,
                                                       motion_of(position, travel_of(found, position)));
            }
            if (!takes_hidden) break;
        } else if (takes_hidden && !passes && passed_slots.x != found.slot) {
            const uint place = atomicAdd(hidden_count, 1);
            if (place < params.hidden_capacity) hidden[place] = HiddenSurface(index, found.slot);
        }
        if (takes_hidden && !passes) passed_slots = uvec4(found.slot, passed_slots.xyz);
        passes_decal = is_decal;
        if (passes_decal) continue;
        depth += (found.distance + 2.0 * at.margin) / stretch;
        ray.origin = way.origin + depth * way.direction;
    }
    return first;
}

void main() {
    const uvec2 pixel = own_pixel(params.size);
    const uint index = pixel.y * params.size.x + pixel.x;
    if (all(lessThan(pixel, params.size)))
        channel_samples[index] = sight(vec2(pixel.x, params.first_row + pixel.y) + 0.5, index);
}
