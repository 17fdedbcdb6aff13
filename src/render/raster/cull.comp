#version 460
// Decides, for each instance of a page, whether to draw it in this phase and at which level of detail.
#include "render/base/compute.glsl"
#include "render/raster/tables.glsl"
#include "render/raster/visibility.glsl"

layout(local_size_x = page_size) in;

layout(set = 2, binding = 2) readonly buffer SphereBlock {
    vec4 spheres[];
};
layout(set = 2, binding = 3) buffer SeenBlock {
    uint seen[];  // by slot
};
layout(set = 2, binding = 4) buffer MaskBlock {
    uint masks[];  // by page and level, a bit for each instance; then by chunk and level, how many those are
};

// With no last frame to go by, what is large on the screen probably hides the most.
bool is_large(Footprint footprint) {
    const vec2 share = vec2(footprint.last - footprint.first + 1) / view.size;
    return share.x * share.y > 1.0 / 64.0;
}

uint choose_level(Batch batch, float allowed_error) {
    uint level = 0;
    for (uint i = 1; i < batch.level_count; ++i) level += uint(levels[batch.first_draw + i].error < allowed_error);
    return level;
}

void main() {
    if (group_index() >= culling.page_count) return;
    const Page page = pages[group_index()];
    const Batch batch = batches[page.batch];
    const uint lane = gl_LocalInvocationID.x;
    if (lane >= page.slot_count || (culling.is_shadow != 0 && batch.casts_shadows == 0)) return;

    if (culling.keeps_one != 0 && (lane > 0 || group_index() != batch.first_page)) return;
    const uint slot = page.first_slot + lane;
    const bool was_seen = culling.has_history != 0 && seen[slot] != 0;
    if (culling.phase == phase_early && culling.has_history != 0 && !was_seen) return;
    if (culling.phase == phase_late && (was_seen || culling.has_history == 0)) seen[slot] = 0;

    const vec4 sphere = spheres[slot];
    if (sphere.w < 0.0 || !is_in_frustum(sphere.xyz - view.origin_high - view.origin_low, sphere.w)) return;

    const Instance instance = instance_at(slot);
    const Geometry geometry = geometries[batch.geometry];
    const Box box = place_box(instance, geometry.center, geometry.half_size);
    const Footprint footprint = footprint_of(box, batch.is_triangles != 0 ? 0.0 : max_point_size);
    if (is_empty(footprint) || !is_in_frustum(box)) return;

    const bool is_early = culling.has_history != 0 ? was_seen : is_large(footprint);
    if (culling.phase == phase_early && !is_early) return;
    if (culling.phase == phase_late) {
        if (is_occluded(footprint)) return;
        seen[slot] = 1;
        if (is_early) return;
    }

    const float scale = longest_axis(instance.axes) * geometry.error_scale;
    const uint level = choose_level(batch, culling.allowed_error * view.pixel_size * footprint.distance / scale);
    atomicOr(masks[group_index() * max_level_count + level], 1u << lane);
    const uint chunk = batch.first_chunk + (group_index() - batch.first_page) / chunk_pages;
    if (batch.chunk_count > 1) atomicAdd(masks[(culling.page_count + chunk) * max_level_count + level], 1);
}
