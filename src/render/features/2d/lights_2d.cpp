#include "render/features/2d/lights_2d.h"

#include "core/math.h"

namespace lambent {
namespace {

using shader::PlanarLight;

bool reaches(const PlanarLight& light, const Area& box) {
    return distance(light.position, clamp(light.position, box.corner, box.end())) < light.range;
}

// The part of the XY plane that the view can see. A light shines at every Z, so only a view along Z has edges.
Area seen_by(const View& view) {
    if (!view.culls || view.perspective || std::abs(view.forward().z) < 0.999999f) return {Vec2(-1e18f), Vec2(2e18f)};
    Bounds box;
    for (const DVec3& corner : view.corners(view.near, view.far)) box.add(corner);
    return Area{Vec2(box.min), Vec2(box.max - box.min)}.inset(-view.pixel_size_at(1.0f));
}

// Those that cast shadows come first. With no taps, none does.
std::vector<PlanarLight> gather_lights(const Scene2d& scene, const View& view, const Area& seen, float exposure,
                                       int shadow_taps) {
    std::vector<PlanarLight> lights;
    std::uint32_t row = 0;
    for (const auto& [light, position] : std::views::values(scene.lights())) {
        PlanarLight record{position - glm::dvec2(view.origin), light.range, light.falloff,
                           exposure * light.intensity * light.color, light.height};
        if (!reaches(record, seen) || record.color == Vec3(0.0f)) continue;
        if (shadow_taps > 0 && light.casts_shadows) {
            record.texels = record.stops = light.shadow_resolution;
            record.row = std::exchange(row, row + record.texels);
            record.taps = light.shadow_softness > 0.0f ? shadow_taps : 1;
            record.bias = light.shadow_bias * light.range;
        }
        if (record.taps > 1) {
            const float spacing = 2.0f * light.shadow_softness / static_cast<float>(record.taps - 1);
            // A penumbra narrower than its taps takes fewer, a texel apart.
            if (spacing < 1.0f) record.taps = 1 + std::lround(2.0f * light.shadow_softness);
            record.stops = std::max(std::lround(static_cast<float>(record.texels) / std::max(spacing, 1.0f)), 1L);
        }
        lights.push_back(record);
    }
    std::ranges::stable_partition(lights, [](const PlanarLight& light) { return light.texels > 0; });
    return lights;
}

std::vector<std::uint32_t> fill_grid(std::span<const PlanarLight> lights, const Area& seen, shader::Lighting2d& grid) {
    constexpr int side = shader::light_grid_2d_side;
    Vec2 low = seen.end();
    Vec2 high = seen.corner;
    for (const PlanarLight& light : lights) {
        low = min(low, light.position - light.range);
        high = max(high, light.position + light.range);
    }
    grid.corner = max(low, seen.corner);
    const Vec2 cell = max(min(high, seen.end()) - grid.corner, 1e-6f) / float{side};
    grid.cells_per_unit = 1.0f / cell;
    grid.word_count = divide_up(lights.size(), 32uz);

    std::vector<std::uint32_t> cells(square(side) * grid.word_count);
    const auto cell_at = [&](const Vec2& point) {
        return glm::ivec2(clamp((point - grid.corner) / cell, 0.0f, side - 1.0f));
    };
    for (const auto& [index, light] : std::views::enumerate(lights)) {
        const glm::ivec2 first = cell_at(light.position - light.range);
        const glm::ivec2 last = cell_at(light.position + light.range);
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                if (reaches(light, {grid.corner + cell * Vec2(x, y), cell}))
                    cells[(y * side + x) * grid.word_count + index / 32] |= 1u << index % 32;
            }
        }
    }
    return cells;
}

// One buffer, of all the outlines that any of the lights reaches.
std::vector<shader::Segment> merge_outlines(const Scene2d& scene, const View& view,
                                            std::span<const PlanarLight> lights) {
    std::vector<shader::Segment> merged;
    for (const Outlines& outlines : std::views::values(scene.occluders())) {
        const Vec2 origin = outlines.origin - glm::dvec2(view.origin);
        for (const auto& [box, segments] : outlines.parts) {
            const Area placed{origin + box.corner, box.size};
            if (std::ranges::none_of(lights, [&](const PlanarLight& light) { return reaches(light, placed); }))
                continue;
            for (const auto& [from, to, is_one_sided] : segments)
                merged.push_back({origin + from, origin + to, is_one_sided});
        }
    }
    return merged;
}

BufferId add_shadows(FrameGraph& graph, const Scene2d& scene, const View& view, std::span<const PlanarLight> casters,
                     const gpu::BufferRange& records) {
    const BufferId rows =
        graph.add_zeroed_buffer("2d shadows", (casters.back().row + casters.back().texels) * sizeof(float));
    const std::vector<shader::Segment> segments = merge_outlines(scene, view, casters);
    if (segments.empty()) return rows;
    const shader::SegmentParams params(segments.size(), casters.size());
    graph.add_compute({.name = "2d shadows",
                       .pipeline = {{"features/2d/shadows.comp"}},
                       .slots = {{"lights_2d", records},
                                 {"segments", graph.upload(bytes_of(segments))},
                                 {"rows", rows, Mode::modify}},
                       .params = push_constants(params),
                       .groups = casters.size() * divide_up(params.segment_count, shader::segments_per_group)});
    return rows;
}

}  // namespace

Lights2d add_lights_2d(FrameGraph& graph, const Scene2d& scene, const View& view, float exposure,
                       const Scene2dSettings& settings) {
    Lights2d result{.record = {exposure * settings.ambient}, .has_lights = !scene.lights().empty()};
    result.has_shadows = result.has_lights && !scene.occluders().empty();
    const Area seen = seen_by(view);
    const std::vector<PlanarLight> shining =
        gather_lights(scene, view, seen, exposure, result.has_shadows ? settings.shadow_taps : 0);
    result.cells = graph.upload(bytes_of(fill_grid(shining, seen, result.record)));
    result.lights = graph.upload(bytes_of(shining));
    const std::span casters(shining.begin(), std::ranges::find(shining, 0u, &PlanarLight::texels));
    if (!casters.empty()) result.shadows = add_shadows(graph, scene, view, casters, result.lights);
    return result;
}

}  // namespace lambent
