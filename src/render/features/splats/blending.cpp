#include "render/features/splats/blending.h"

#include "core/math.h"
#include "core/text.h"

namespace lambent {
namespace {

constexpr std::uint32_t depth_bits = 24;
constexpr std::uint32_t bin_bits = 16;
constexpr std::uint32_t digit_bits = 8;
constexpr std::uint32_t chunks_in_a_group = 32;
constexpr std::uint32_t columns_in_a_group = 8;

// Pairs of a key and a splat, which go back and forth between two buffers.
class Sorter {
public:
    Sorter(FrameGraph& graph, std::size_t splats, Size tiles) : graph_(graph), bound_(splats) {
        const std::size_t room = graph.device.capabilities().max_bound_bytes / sizeof(glm::uvec2);
        params_.count = splats;
        params_.capacity = std::min(3 * splats + std::min<std::size_t>(splats, 128) * tiles.area(), room);
        params_.tiles = {tiles.width, tiles.height};
        // A GPU wants many invocations, and a CPU few counters.
        params_.chunk = std::clamp<std::size_t>(splats / 256, 64, graph.is_cpu() ? 4096 : 256) | 1;
        params_.chunk = std::max(params_.chunk, params_.capacity / 32768);
        while (divide_up(tiles, 1u << params_.least_level).area() > 1u << bin_bits) ++params_.least_level;

        pairs = graph.create_buffer("splat pairs", params_.capacity * sizeof(glm::uvec2));
        spare_ = graph.create_buffer("splat pairs", params_.capacity * sizeof(glm::uvec2));
        const std::size_t rows = divide_up(params_.capacity, params_.chunk) + 2;
        counters_ = graph.add_zeroed_buffer("splat counters", rows * shader::radix * sizeof(std::uint32_t));
    }

    BufferId pairs;

    void sort(std::uint32_t bits) {
        for (params_.shift = 0; params_.shift < bits; params_.shift += digit_bits) {
            add_pass("features/splats/count.comp", groups());
            add_pass("features/splats/scan.comp", shader::radix / columns_in_a_group);
            add_next_stage("features/splats/scatter.comp");
        }
    }

    void put_in_bins(BufferId places) {
        add_pass("features/splats/tally.comp", groups(), {{"places", places}});
        add_pass("features/splats/scan.comp", 1);
        add_next_stage("features/splats/bin.comp", {{"places", places}});
        bound_ = params_.capacity;
    }

    Slots slots(Mode mode) const {
        return {{"counts", counters_, mode}, {.name = "source", .resource = pairs, .is_shared = true}};
    }
    Bytes params() const { return push_constants(params_); }

private:
    std::size_t groups() const {
        return divide_up<std::size_t>(bound_, std::size_t{params_.chunk} * chunks_in_a_group);
    }

    void add_pass(std::string_view shader, std::size_t count, const Slots& more = {}) {
        graph_.add_compute({"sort splats", {{shader}}, slots(Mode::modify) + more, params(), count});
    }

    void add_next_stage(std::string_view shader, const Slots& more = {}) {
        add_pass(shader, groups(), more + Slots{{"target", spare_, Mode::write}});
        std::swap(pairs, spare_);
        ++params_.stage;
    }

    FrameGraph& graph_;
    shader::SortParams params_{};
    std::size_t bound_;  // on the pairs that there are
    BufferId spare_;
    BufferId counters_;
};

}  // namespace

BlendedSplats add_splat_blending(FrameGraph& graph, const View& view, std::span<const SplatPiece> pieces,
                                 std::optional<ImageId> depth) {
    std::size_t total = 0;
    for (const SplatPiece& piece : pieces) total += std::size_t{piece.count} * piece.copy_count;
    const std::size_t most =
        std::min<std::size_t>(graph.device.capabilities().max_bound_bytes / sizeof(shader::SplatPlace), 1 << 27);
    if (total > most) fail("{} splats and points are in view, and this device can draw {}", total, most);

    const Size tiles = divide_up(view.size, shader::splat_tile_side);
    Sorter sorter(graph, total, tiles);
    const BufferId places = graph.create_buffer("splat places", total * sizeof(shader::SplatPlace));
    const BufferId shapes = graph.create_buffer("splat shapes", total * sizeof(shader::SplatShape));
    const BufferId paints = graph.create_buffer("splat paints", total * sizeof(shader::SplatPaint));
    const auto projected = [&](Mode mode) {
        return Slots{
            slot_of(graph, view), {"places", places, mode}, {"shapes", shapes, mode}, {"paints", paints, mode}};
    };

    BlendedSplats blended{graph.create_image("splat colors", {view.size, gpu::Format::rgba16f}),
                          graph.create_image("splat surfaces", {view.size, gpu::Format::rgba32f})};
    std::uint32_t first = 0;
    for (const SplatPiece& piece : pieces) {
        const Mode mode = first == 0 ? Mode::write : Mode::modify;
        graph.add_compute(
            {"project splats",
             {{"features/splats/project.comp"}, {{"degree", piece.degree}, {"traits", piece.traits}}},
             projected(mode) + Slots{{"cloud", piece.words}, {"copies", piece.copies}, {"pairs", sorter.pairs, mode}},
             push_constants(shader::ProjectParams{piece.count, piece.copy_count, first, piece.stride, view.density()}),
             std::size_t{divide_up(piece.count, 64u)} * piece.copy_count});
        first += piece.count * piece.copy_count;
        blended.has_discs |= (piece.traits & shader::splats_are_discs) != 0;
    }

    sorter.sort(depth_bits);
    sorter.put_in_bins(places);
    sorter.sort(tiles.area() > shader::radix ? bin_bits : digit_bits);
    graph.add_compute({"blend splats",
                       {{graph.is_cpu() ? "features/splats/blend_columns.comp" : "features/splats/blend_pixels.comp"},
                        {{"has_discs", blended.has_discs}, {"has_depth", depth.has_value()}}},
                       sorter.slots(Mode::modify) + projected(Mode::read) +
                           Slots{{"depth", depth},
                                 {"colors", blended.colors, Mode::write, gpu::nearest_sampler, 0},
                                 {"surfaces", blended.surfaces, Mode::write, gpu::nearest_sampler, 0}},
                       sorter.params(),
                       8uz * divide_up(tiles.height, 8u) * tiles.width});
    return blended;
}

}  // namespace lambent
