#include "render/features/shadows/lamp_shadows.h"

#include "core/math.h"
#include "render/features/shadows/tile_packing.h"
#include "render/raster/caps.h"
#include "render/shading/lights/lamps.h"

namespace lambent {
namespace {

constexpr float widest_single_map = 60.0f;  // degrees from the axis; a wider spot takes a cube
struct Candidate {
    const PlacedLight* placed = nullptr;
    float range = 0.0f;
    float pixels = 0.0f;       // across its reach on the screen
    float illuminance = 0.0f;  // at the eye; it tells apart lamps that fill the screen

    bool is_cube() const { return !placed->cone || placed->cone->outer > widest_single_map; }
};

// The most important first.
std::vector<Candidate> rank_lamps(const Rasterizer& raster, std::span<const View> views,
                                  const ShadowSettings& settings) {
    if (!settings.enabled || !settings.local) return {};
    std::vector<Candidate> candidates(raster.scene.gpu.lamps().size());
    for (const View& view : views) {
        for (const auto& [placed, range, position, sphere] :
             cull_lamps(raster.scene.gpu, raster.frame.exposure, view, view.planes())) {
            if (!placed->light.casts_shadows) continue;
            const float pixels = 2.0f * sphere.w / view.pixel_size_at(std::max(length(Vec3(sphere)), sphere.w));
            Candidate& best = candidates[placed - raster.scene.gpu.lamps().data()];
            best = {placed, range, std::max(best.pixels, std::min(pixels, 2.0f * static_cast<float>(view.size.height))),
                    std::max(best.illuminance, placed->light.intensity / std::max(dot(position, position), 1e-12f))};
        }
    }
    std::erase_if(candidates, [](const Candidate& candidate) { return !candidate.placed; });
    raster.stats.local_shadows.wanted = candidates.size();
    const auto end = candidates.begin() + std::min<std::ptrdiff_t>(std::ssize(candidates), settings.local_count);
    std::ranges::partial_sort(candidates, end, {}, [](const Candidate& one) {
        return std::tuple(-std::round(one.pixels), -one.illuminance, one.placed);
    });
    candidates.erase(end, candidates.end());
    return candidates;
}

// About a texel for each pixel. A face of a cube spans half of the lamp's reach.
TileRequest request_for(const Candidate& lamp, const ShadowSettings& settings) {
    const auto own = static_cast<std::uint32_t>(lamp.placed->light.shadow_resolution);
    const std::uint32_t useful =
        std::bit_ceil(static_cast<std::uint32_t>(lamp.is_cube() ? lamp.pixels / 2 : lamp.pixels));
    const std::uint32_t side = own > 0 ? own : std::min<std::uint32_t>(useful, settings.local_resolution);
    return {std::bit_floor(std::max(side, least_tile_side)), lamp.is_cube() ? 6u : 1u};
}

Mat3 axes_of(const LampMaps& maps) {
    if (maps.direction == Vec3(0.0f)) return Mat3(1.0f);
    const Vec3 right = perpendicular(maps.direction);
    return {right, cross(right, maps.direction), -maps.direction};
}

// As lamp_maps.glsl reads it: a face's x and y are the two axes after its own.
View view_of_face(const LampMaps& maps, int face) {
    const Mat3 axes = axes_of(maps);
    const int axis = face / 2;
    const auto margin =
        static_cast<float>(std::to_underlying(maps.filter) + 4);  // texels, for the filter and the step off the surface
    return {.role = ViewRole::shadow,
            .origin = maps.position,
            .axes = {axes[(axis + 1) % 3], -axes[(axis + 2) % 3], face % 2 ? axes[axis] : -axes[axis]},
            .half_size =
                Vec2(std::tan(glm::radians(maps.half_angle)) / (1.0f - 2.0f * margin / static_cast<float>(maps.side))),
            .near = 1e-7f * maps.range,
            .far = std::numeric_limits<float>::infinity(),
            .size = {maps.side, maps.side}};
}

shader::LampShadow describe(const LampMaps& maps) {
    const View view = view_of_face(maps, 0);
    shader::LampShadow record{transpose(axes_of(maps)), maps.corners.size() == 6, view.near,
                              1.0f / view.pixel_size_at(1.0f)};
    for (std::size_t face = 0; face < 6; ++face)
        record.middles[face] = maps.corners[face % maps.corners.size()] + maps.side / 2;
    return record;
}

void add_maps(FrameGraph& graph, const Rasterizer& raster, const LampMaps& maps, ImageId atlas,
              const Program& program) {
    for (const auto& [index, corner] : std::views::enumerate(maps.corners)) {
        const View view = view_of_face(maps, maps.corners.size() == 6 ? static_cast<int>(index) : 5);
        CullRequest casters{view, view.planes()};
        casters.planes.emplace_back(-view.forward(), maps.range);
        add_solids(graph, raster, with_cuts(graph, raster, casters, corner), nullptr,
                   {.depth = atlas, .clears_depth = true, .area = {{corner, view.size}}}, program);
    }
    ++raster.stats.local_shadows.redrawn;
}

void forget_disturbed(const GpuScene& scene, LampShadowHistory& history) {
    const std::uint64_t updates = scene.update_count() - std::exchange(history.update, scene.update_count());
    if (updates == 0) return;
    if (updates > 1) history.drawn.clear();  // what the others disturbed is no longer known
    std::erase_if(history.drawn, [&](const auto& entry) {
        const LampMaps& maps = entry.second;
        return std::ranges::any_of(scene.disturbed(), [&](const Bounds& box) {
            return distance(clamp(maps.position, box.min, box.max), maps.position) < maps.range;
        });
    });
}

// Sizes and places the maps, and makes an atlas that holds them.
std::vector<TileRequest> allot_tiles(FrameGraph& graph, const Rasterizer& raster, std::span<const Candidate> lamps,
                                     LampShadowHistory& history, const ShadowSettings& settings) {
    std::vector<TileRequest> tiles;
    for (const Candidate& lamp : lamps) tiles.push_back(request_for(lamp, settings));
    const std::uint32_t limit =
        std::bit_floor(std::min<std::uint32_t>(settings.local_atlas, graph.device.capabilities().max_image_side));
    std::uint32_t side = shrink_to_fit(tiles, limit);

    // A still lays the atlas out afresh, so that it does not depend on what was drawn before.
    const std::uint32_t before = history.atlas.resource ? history.atlas.resource->desc.size.width : 0;
    if (raster.frame.continues && before <= limit) side = std::max(side, before);
    if (side != before) {
        history.atlas = {
            graph.device.create_image({{side, side},
                                       gpu::Format::depth32,
                                       1,
                                       gpu::bit_of(gpu::Layout::attachment) | gpu::bit_of(gpu::Layout::sampled)})};
        history.drawn.clear();
    }
    raster.stats.local_shadows.reduced = 0;
    for (const auto& [tile, lamp] : std::views::zip(tiles, lamps)) {
        raster.stats.local_shadows.reduced += tile.side < request_for(lamp, settings).side;
        const auto drawn = history.drawn.find(lamp.placed->entity);
        if (raster.frame.continues && drawn != history.drawn.end() && drawn->second.side == tile.side &&
            drawn->second.corners.size() == tile.count)
            tile.corners = drawn->second.corners;
    }
    place_tiles(tiles, side);
    return tiles;
}

}  // namespace

LampShadows add_lamp_shadows(FrameGraph& graph, const Rasterizer& raster, std::span<const View> views,
                             LampShadowHistory& history, const ShadowSettings& settings) {
    const std::vector<Candidate> lamps = rank_lamps(raster, views, settings);
    if (lamps.empty()) {
        history = {};
        return {};
    }
    forget_disturbed(raster.scene.gpu, history);
    const std::vector<TileRequest> tiles = allot_tiles(graph, raster, lamps, history, settings);
    const ImageId atlas = graph.import("lamp shadows", history.atlas);
    const Program program = depth_program("lamp shadows");

    LampShadows shadows{.atlas = atlas};
    std::map<Entity, LampMaps> drawn;
    for (const auto& [tile, lamp] : std::views::zip(tiles, lamps)) {
        const PlacedLight& placed = *lamp.placed;
        const LampMaps& maps = drawn[placed.entity] = {placed.position,
                                                       lamp.is_cube() ? Vec3(0.0f) : placed.direction,
                                                       placed.cone && !lamp.is_cube() ? placed.cone->outer : 45.0f,
                                                       lamp.range,
                                                       tile.side,
                                                       tile.corners,
                                                       settings.filter,
                                                       raster.settings.detail};
        if (maps != history.drawn[placed.entity]) add_maps(graph, raster, maps, atlas, program);
        shadows.index_of[placed.entity] = shadows.records.size();
        shadows.records.push_back(describe(maps));
    }
    raster.stats.local_shadows.shadowed = tiles.size();
    graph.on_commit([&history, drawn] { history.drawn = drawn; });
    return shadows;
}

}  // namespace lambent
