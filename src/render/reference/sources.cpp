#include "render/reference/sources.h"

#include <numeric>

#include "core/math.h"
#include "core/parallel.h"

namespace lambent {
namespace {

using shader::sky_columns;
using shader::sky_rows;

// The texels that bilinear filtering reads for a cell, along one axis. They may lie one beyond either end.
std::pair<int, int> texels_under(std::uint32_t cell, std::uint32_t cells, std::uint32_t texels) {
    const double scale = static_cast<double>(texels) / cells;
    return {static_cast<int>(std::floor(cell * scale - 0.5)), static_cast<int>(std::ceil((cell + 1) * scale - 0.5))};
}

double radiance_of_cell(const HdrImage& panorama, std::uint32_t column, std::uint32_t row) {
    const glm::ivec2 size(panorama.size.width, panorama.size.height);
    const auto [left, right] = texels_under(column, sky_columns, size.x);
    const auto [top, bottom] = texels_under(row, sky_rows, size.y);
    double sum = 0.0;
    for (int y = top; y <= bottom; ++y) {
        for (int x = left; x <= right; ++x) {
            const float light = luminance(panorama.at((x + size.x) % size.x, std::clamp(y, 0, size.y - 1)));
            if (light > 0.0f) sum += std::isinf(light) ? 65504.0f : light;
        }
    }
    return sum / ((bottom - top + 1) * (right - left + 1));
}

// Paths find even light well enough by themselves, so only what exceeds the mean counts (Karlík et al. 2019).
std::vector<double> excess_powers(const HdrImage& panorama) {
    std::vector<double> cells(sky_rows * sky_columns);
    if (panorama.pixels.empty()) return cells;
    parallel_for(sky_rows, [&](std::size_t row) {
        for (std::uint32_t column = 0; column < sky_columns; ++column)
            cells[row * sky_columns + column] = radiance_of_cell(panorama, column, row);
    });
    const auto share_of_sphere = [](std::size_t cell) {
        const std::size_t row = cell / sky_columns;
        return 0.5 * pi * std::sin(pi * (static_cast<double>(row) + 0.5) / sky_rows) / (sky_rows * sky_columns);
    };
    double mean = 0.0;
    for (std::size_t cell = 0; cell < cells.size(); ++cell) mean += share_of_sphere(cell) * cells[cell];
    for (std::size_t cell = 0; cell < cells.size(); ++cell)
        cells[cell] = share_of_sphere(cell) * std::max(cells[cell] - 1.001 * mean, 0.0);
    return cells;
}

std::uint32_t cell_in_z_order(std::uint32_t index) {
    glm::uvec2 place(0);
    for (std::uint32_t bit = 0; index >> bit != 0; ++bit) place[bit % 2] |= (index >> bit & 1) << bit / 2;
    return place.y * sky_columns + place.x;
}

// Turns weights into the chances of picking each or an earlier one.
std::vector<float> accumulate_chances(std::vector<double> weights) {
    std::partial_sum(weights.begin(), weights.end(), weights.begin());
    std::vector<float> chances;
    chances.reserve(weights.size());
    for (const double sum : weights)
        chances.push_back(weights.back() > 0.0 ? static_cast<float>(sum / weights.back()) : 1.0f);
    return chances;
}

struct GlowingMesh {
    std::uint32_t first_triangle = 0;
    double area = 0.0;
};

GlowingMesh list_triangles(const Geometry& geometry, std::vector<float>& chances) {
    std::vector<double> areas(geometry.indices.size() / 3);
    for (std::size_t i = 0; i < areas.size(); ++i) {
        const auto corner = [&](std::size_t k) { return DVec3(geometry.positions[geometry.indices[3 * i + k]]); };
        areas[i] = 0.5 * length(cross(corner(1) - corner(0), corner(2) - corner(0)));
    }
    const GlowingMesh mesh{static_cast<std::uint32_t>(chances.size()), std::reduce(areas.begin(), areas.end())};
    chances.append_range(accumulate_chances(std::move(areas)));
    return mesh;
}

}  // namespace

SkyTickets share_out_sky(const HdrImage& panorama) {
    SkyTickets sky{std::vector<std::uint32_t>(sky_rows * sky_columns)};
    const std::vector<double> powers = excess_powers(panorama);
    const double per_ticket = std::reduce(powers.begin(), powers.end()) / shader::sky_ticket_count;
    if (per_ticket == 0.0) return {sky.cells, std::vector<std::uint32_t>(shader::sky_ticket_count)};

    double passed = 0.0;
    for (std::uint32_t index = 0; index < powers.size(); ++index) {
        const std::uint32_t cell = cell_in_z_order(index);
        passed += powers[cell];
        sky.cells[cell] = std::lround(passed / per_ticket) - sky.tickets.size();
        sky.tickets.insert(sky.tickets.end(), sky.cells[cell], cell);
    }
    return sky;
}

Glows list_glows(const GpuScene& scene) {
    const Batches& batches = scene.batches();
    Glows glows{std::vector<shader::Glow>(batches.slot_count())};
    std::vector<double> powers(batches.slot_count());
    std::map<const Geometry*, GlowingMesh> meshes;
    for (const Batches::Batch& batch : batches.all()) {
        if (batch.state.topology != Topology::triangles || batch.state.cut == Cut::cap) continue;
        const Geometry& geometry = *batch.geometry->source->geometry;
        const Shader* code = scene.materials().shader_of(batch.state.program);
        // How brightly a user's shader glows is a guess, which costs only noise if it is wrong.
        const float guess = code && code->mentions(".emissive=") ? 1.0f : 0.0f;
        for (const std::uint32_t slot : batches.slots_of(batch)) {
            const shader::Instance& instance = batches.instance(slot);
            const float radiance =
                guess +
                luminance(scene.materials().record(instance.material & shader::instance_material_bits).emissive);
            if (radiance == 0.0f) continue;
            const auto [mesh, is_new] = meshes.try_emplace(&geometry);
            if (is_new) mesh->second = list_triangles(geometry, glows.triangles);
            glows.slots[slot] = {0.0f, mesh->second.first_triangle,
                                 static_cast<std::uint32_t>(geometry.indices.size() / 3)};
            const Mat3& axes = instance.axes;
            const float stretch = length(Vec3(length(cross(axes[0], axes[1])), length(cross(axes[1], axes[2])),
                                              length(cross(axes[2], axes[0]))));
            powers[slot] = radiance * stretch * mesh->second.area;
        }
    }
    if (std::ranges::none_of(powers, [](double power) { return power > 0.0; })) return {};
    for (const auto& [glow, chance] : std::views::zip(glows.slots, accumulate_chances(std::move(powers))))
        glow.chance = chance;
    return glows;
}

Slots LightSources::flush(const FrameContext& frame, const Sky* sky) {
    FrameGraph& graph = frame.graph;
    if (sky && sky_ != sky->recipe) {
        sky_ = sky->recipe;
        if (!sky->tickets) sky->tickets = std::make_shared<SkyTickets>(share_out_sky(*panorama_of(sky->recipe)));
        sky_cells_.assign(sky->tickets->cells);
        sky_tickets_.assign(sky->tickets->tickets);
    }
    const std::pair revisions(frame.scene.batches().revision(), frame.scene.materials().revision());
    if (std::exchange(revisions_, revisions) != revisions) {
        Glows glows = list_glows(frame.scene);
        has_glows_ = !glows.slots.empty();
        glows_.assign(std::move(glows.slots));
        glow_triangles_.assign(std::move(glows.triangles));
    }
    return {{"panorama", sky ? sky->panorama : frame.blanks.color},
            {"sky_cells", sky_cells_.flush(graph, "sky cells")},
            {"sky_tickets", sky_tickets_.flush(graph, "sky tickets")},
            {"glows", glows_.flush(graph, "glows")},
            {"glow_triangles", glow_triangles_.flush(graph, "glow triangles")}};
}

}  // namespace lambent
