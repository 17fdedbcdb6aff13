#include "render/base/panorama/distribution.h"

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

double radiance_of_cell(const PackedImage& panorama, std::uint32_t column, std::uint32_t row) {
    const glm::ivec2 size(panorama.size.width, panorama.size.height);
    const auto [left, right] = texels_under(column, sky_columns, size.x);
    const auto [top, bottom] = texels_under(row, sky_rows, size.y);
    double sum = 0.0;
    for (int y = top; y <= bottom; ++y) {
        for (int x = left; x <= right; ++x)
            sum += luminance(unpack_rgb9e5(panorama.at((x + size.x) % size.x, std::clamp(y, 0, size.y - 1))));
    }
    return sum / ((bottom - top + 1) * (right - left + 1));
}

// Paths find even light well enough by themselves, so only what exceeds the mean counts (Karlík et al. 2019).
std::vector<double> excess_powers(const PackedImage& panorama) {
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

}  // namespace

SkyDistribution make_sky_distribution(const PackedImage& panorama) {
    SkyDistribution sky{std::vector<std::uint32_t>(sky_rows * sky_columns)};
    const std::vector<double> powers = excess_powers(panorama);
    const double per_entry = std::reduce(powers.begin(), powers.end()) / shader::sky_table_size;
    if (per_entry == 0.0) return {sky.cells, std::vector<std::uint32_t>(shader::sky_table_size)};

    double passed = 0.0;
    for (std::uint32_t index = 0; index < powers.size(); ++index) {
        const std::uint32_t cell = cell_in_z_order(index);
        passed += powers[cell];
        sky.cells[cell] = std::lround(passed / per_entry) - sky.table.size();
        sky.table.insert(sky.table.end(), sky.cells[cell], cell);
    }
    return sky;
}

}  // namespace lambent
