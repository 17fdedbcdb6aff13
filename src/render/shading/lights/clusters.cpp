#include "render/shading/lights/clusters.h"

#include "core/math.h"

namespace lambent {
namespace {

constexpr std::uint32_t finest_tile_shift = 4;
constexpr std::uint64_t mask_bytes_per_word = 4 * shader::tiles_per_block * shader::slice_count;
constexpr std::uint64_t max_words = (32 << 20) / mask_bytes_per_word;

struct Outline {
    glm::uvec2 first;  // pixels
    glm::uvec2 last;
};

// That of the box around the sphere.
Outline outline_of(const View& view, const Vec4& sphere) {
    const Vec3 center = Vec3(sphere) * view.axes;
    const Vec2 size(view.size.width, view.size.height);
    const Vec2 corner = sphere.w * Vec2(1, -1);
    const float near = std::max(-center.z - sphere.w, 1e-6f * sphere.w);
    const float far = std::max(-center.z + sphere.w, near);
    const Vec2 first = min(view.pixel_of(Vec2(center) - corner, near), view.pixel_of(Vec2(center) - corner, far));
    const Vec2 last = max(view.pixel_of(Vec2(center) + corner, near), view.pixel_of(Vec2(center) + corner, far));
    return {clamp(first - 1.0f, Vec2(0.0f), size - 1.0f), clamp(last + 1.0f, Vec2(0.0f), size - 1.0f)};
}

template <class Visitor>
void for_each_block(const shader::ClusterGrid& grid, const Outline& outline, const Visitor& visit) {
    const std::uint32_t shift = grid.tile_shift + shader::block_shift;
    for (std::uint32_t y = outline.first.y >> shift; y <= outline.last.y >> shift; ++y) {
        for (std::uint32_t x = outline.first.x >> shift; x <= outline.last.x >> shift; ++x)
            visit(y * grid.block_columns + x);
    }
}

// Returns the number of lamps in each block.
std::vector<std::uint32_t> choose_tiles(shader::ClusterGrid& grid, const View& view,
                                        std::span<const Outline> outlines) {
    const Size size = view.size;
    for (grid.tile_shift = finest_tile_shift + std::ilogb(view.density());; ++grid.tile_shift) {
        const glm::uvec2 blocks =
            divide_up(glm::uvec2(size.width, size.height), glm::uvec2(1u << (grid.tile_shift + shader::block_shift)));
        grid.block_columns = blocks.x;
        std::vector<std::uint32_t> counts(std::size_t{blocks.x} * blocks.y);
        for (const Outline& outline : outlines)
            for_each_block(grid, outline, [&](std::uint32_t block) { ++counts[block]; });
        grid.word_count = 0;
        for (const std::uint32_t count : counts) grid.word_count += divide_up(count, 32u);
        if (grid.word_count <= max_words || counts.size() == 1) return counts;
    }
}

// The slices are spent on the depths that have both lamps and meshes.
void choose_slices(shader::ClusterGrid& grid, const View& view, std::span<const VisibleLamp> lamps,
                   float greatest_depth) {
    float near = greatest_depth;
    float far = 0.0f;
    for (const VisibleLamp& lamp : lamps) {
        const float depth = dot(Vec3(lamp.sphere), view.forward());
        near = std::min(near, depth - lamp.sphere.w);
        far = std::max(far, depth + lamp.sphere.w);
    }
    far = std::max(std::min(far, greatest_depth), 1e-9f);
    near = std::clamp(near, far / 64.0f, far / 1.1f);
    grid.slice_scale = shader::slice_count / std::log2(far / near);
    grid.slice_offset = -grid.slice_scale * std::log2(near);
}

}  // namespace

ClusterPlan plan_clusters(const View& view, std::span<const VisibleLamp> lamps, float greatest_depth) {
    ClusterPlan plan;
    std::vector<Outline> outlines;
    for (const VisibleLamp& lamp : lamps) outlines.push_back(outline_of(view, lamp.sphere));
    choose_slices(plan.grid, view, lamps, greatest_depth);

    std::vector<std::uint32_t> ends;
    for (const std::uint32_t count : choose_tiles(plan.grid, view, outlines)) {
        const shader::ClusterBlock block{static_cast<std::uint32_t>(plan.block_of_word.size()), divide_up(count, 32u)};
        plan.block_of_word.resize(block.first_word + block.word_count, plan.blocks.size());
        plan.blocks.push_back(block);
        ends.push_back(32 * block.first_word);
    }
    plan.block_lamps.resize(32 * plan.block_of_word.size(), shader::no_lamp);
    for (std::uint32_t lamp = 0; lamp < outlines.size(); ++lamp)
        for_each_block(plan.grid, outlines[lamp], [&](std::uint32_t block) { plan.block_lamps[ends[block]++] = lamp; });
    return plan;
}

Clusters add_lamp_assignment(FrameGraph& graph, const View& view, const ClusterPlan& plan,
                             const shader::Lighting& lighting, const gpu::BufferRange& lamps) {
    Clusters clusters{graph.upload(bytes_of(plan.blocks)), graph.upload(bytes_of(plan.block_lamps))};
    if (plan.grid.word_count == 0) return clusters;
    // A power of two, so that the same memory serves while the camera moves.
    clusters.masks = graph.create_buffer("cluster masks", std::bit_ceil(plan.grid.word_count) * mask_bytes_per_word);
    graph.add_compute({.name = "assign lights",
                       .pipeline = {{"shading/lights/assign.comp"}},
                       .slots = {slot_of(graph, view),
                                 {"lighting", graph.upload_value(lighting)},
                                 {"lamps", lamps},
                                 {"cluster_blocks", clusters.blocks},
                                 {"block_lamps", clusters.block_lamps},
                                 {"block_of_word", graph.upload(bytes_of(plan.block_of_word))},
                                 {"cluster_masks", clusters.masks, Mode::write}},
                       .groups = plan.grid.word_count});
    return clusters;
}

}  // namespace lambent
