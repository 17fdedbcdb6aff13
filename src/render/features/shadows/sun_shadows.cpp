#include "render/features/shadows/sun_shadows.h"

#include "core/math.h"
#include "core/text.h"
#include "render/features/shadows/cascade_fit.h"
#include "render/raster/caps.h"

namespace lambent {
namespace {

constexpr std::uint32_t least_resolution = 16;

struct Tile {
    std::size_t sun = 0;
    FittedCascade cascade;
    glm::uvec2 corner{0};
};

struct CascadeAtlas {
    std::vector<Tile> tiles;
    Size size;
};

// In rows no wider than the limit.
CascadeAtlas lay_out(const ShadowSettings& settings, const Bounds& receivers, const View& camera,
                     std::span<const PlacedLight> suns, std::uint32_t limit, int halvings) {
    CascadeAtlas atlas;
    glm::uvec2 next(0);
    for (const auto& [index, sun] : std::views::enumerate(suns)) {
        if (!settings.enabled || !sun.light.casts_shadows) continue;
        const std::uint32_t wanted =
            sun.light.shadow_resolution > 0 ? sun.light.shadow_resolution : settings.resolution;
        // A small view of its own has no use for maps as large as the main view's.
        const std::uint32_t useful =
            camera.role == ViewRole::main ? wanted : std::max(2 * std::bit_ceil(camera.size.height), 256u);
        const std::uint32_t side = std::max(std::min(wanted, useful) >> halvings, least_resolution);
        for (FittedCascade& cascade : fit_cascades(camera, receivers, -sun.direction, settings, side)) {
            if (next.x + side > limit) next = {0, atlas.size.height};
            atlas.tiles.emplace_back(index, std::move(cascade), next);
            next.x += side;
            atlas.size = {std::max(atlas.size.width, next.x), std::max(atlas.size.height, next.y + side)};
        }
    }
    return atlas;
}

// Halves every map until all fit in one image.
CascadeAtlas plan_atlas(const ShadowSettings& settings, const Bounds& receivers, const View& camera,
                        std::span<const PlacedLight> suns, std::uint32_t max_side) {
    const std::uint32_t limit = std::min(max_side, 16384u);
    for (int halvings = 0; limit >> halvings >= least_resolution; ++halvings) {
        CascadeAtlas atlas = lay_out(settings, receivers, camera, suns, limit, halvings);
        if (std::max(atlas.size.width, atlas.size.height) <= limit) return atlas;
    }
    fail("{} suns are too many to cast shadows", suns.size());
}

shader::Cascade describe(const Tile& tile, const View& camera) {
    const auto& [casters, fade_start, end] = tile.cascade;
    const View& view = casters.view;
    const float texel = view.pixel_size_at(0.0f);
    const Vec3 scale(1.0f / texel, -1.0f / texel, 1.0f / view.far);
    const Vec3 middle(Vec2(tile.corner) + 0.5f * static_cast<float>(view.size.width), 1.0f);
    const Vec3 camera_origin((camera.origin - view.origin) * DMat3(view.axes));
    return {scale,
            middle + scale * camera_origin,
            Vec2(middle),
            0.5f * static_cast<float>(view.size.width) - 1.0f,
            texel,
            end,
            1.0f / std::max(end - fade_start, 1e-4f * end)};
}

}  // namespace

SunShadows add_sun_shadows(FrameGraph& graph, const Rasterizer& raster, const View& camera, const Bounds& receivers,
                           ShadowHistory& history, const ShadowSettings& settings) {
    const std::span<const PlacedLight> suns = raster.scene.gpu.suns();
    SunShadows shadows{std::vector<shader::SunShadow>(suns.size())};
    const CascadeAtlas atlas =
        plan_atlas(settings, receivers, camera, suns, graph.device.capabilities().max_image_side);
    if (atlas.tiles.empty()) {
        history = {};
        return shadows;
    }

    history.cascades.resize(atlas.tiles.size());
    shadows.atlas = graph.import_target("shadow atlas", history.atlas, atlas.size, gpu::Format::depth32);

    Program program = depth_program("shadows");
    program.clamps_depth = true;  // for casters nearer to the sun than the map
    std::vector<DrawnCascade> drawn;
    // A user's shader may shape its shadow by where the eye is.
    const bool may_last = !raster.scene.gpu.materials().has_users_shaders();
    for (const auto& [tile, occlusion] : std::views::zip(atlas.tiles, history.cascades)) {
        const CullRequest& casters = tile.cascade.casters;
        shader::SunShadow& shadow = shadows.of_sun[tile.sun];
        shadow.sun_from_relative = transpose(casters.view.axes);
        shadow.atlas_texel = 1.0f / Vec2(atlas.size.width, atlas.size.height);
        shadow.cascades[shadow.cascade_count++] = describe(tile, camera);
        const View& view = casters.view;
        drawn.push_back({view.origin, view.axes, view.half_size, casters.planes, tile.corner, view.size, atlas.size,
                         raster.settings.detail, raster.scene.gpu.caster_revision()});
        if ((may_last || raster.frame.repeats) && std::ranges::contains(history.drawn, drawn.back())) continue;
        add_solids(graph, raster, with_cuts(graph, raster, casters, tile.corner), &occlusion,
                   {.depth = shadows.atlas, .clears_depth = true, .area = {{tile.corner, casters.view.size}}}, program);
    }
    graph.on_commit([&history, drawn] { history.drawn = drawn; });
    return shadows;
}

}  // namespace lambent
