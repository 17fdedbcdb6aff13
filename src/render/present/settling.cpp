#include "render/present/settling.h"

#include <limits>
#include <ranges>

#include "core/math.h"

namespace lambent {
namespace {

constexpr int fewest_samples = 7;  // from which a spread can be judged

double perceived(double light) {
    return std::sqrt(light / (1.0 + light));
}

}  // namespace

void Settling::add(std::span<const float> readings) {
    points_.resize(readings.size());
    for (const auto& [point, reading] : std::views::zip(points_, readings)) {
        if (reading > 0.0f) point = {point.sum + reading, point.squares + square<double>(reading)};
    }
    ++count_;
}

float Settling::error() const {
    if (count_ < fewest_samples) return std::numeric_limits<float>::infinity();
    double total = 0.0;
    int covered = 0;
    for (const auto& [sum, squares] : points_) {
        if (sum == 0.0) continue;
        const double mean = sum / count_;
        total +=
            perceived(mean + std::sqrt(std::max(squares / count_ - mean * mean, 0.0) / (count_ - 1))) - perceived(mean);
        ++covered;
    }
    return static_cast<float>(total / std::max(covered, 1));
}

}  // namespace lambent
