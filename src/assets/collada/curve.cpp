#include "assets/collada/curve.h"

#include <algorithm>
#include <cmath>

namespace lambent::collada {

Curve::Curve(const Document& document, Element sampler, std::size_t width) : document_(&document) {
    const auto table = [&](const char* semantic, std::size_t usual) {
        const Element input = input_of(sampler, semantic);
        return input ? document.table(input, usual) : Table();
    };
    times_ = table("INPUT", 1).numbers;
    values_ = table("OUTPUT", width);
    // Some exporters give a matrix for each key, but a stride of 1.
    if (values_.numbers.size() == times_.size() * width) values_.width = width;
    if (values_.size() < times_.size()) fail("it has {} values for {} key times", values_.size(), times_.size());
    if (!std::ranges::all_of(times_, [](double time) { return std::isfinite(static_cast<float>(time)); }))
        fail("a key time is not a finite number");
    if (!std::ranges::is_sorted(times_)) fail("the key times are out of order");

    const Element interpolation = input_of(sampler, "INTERPOLATION");
    const bool has_names = document.find("source", attribute(interpolation, "source"), interpolation);
    for (const std::string_view name : has_names ? document.names(interpolation) : std::vector<std::string_view>()) {
        kinds_.push_back(name == "STEP"      ? Kind::step
                         : name == "BEZIER"  ? Kind::bezier
                         : name == "HERMITE" ? Kind::hermite
                                             : Kind::linear);
    }
    kinds_.resize(times_.size(), kinds_.empty() ? Kind::linear : kinds_.back());
    const auto is_cubic = [](Kind kind) { return kind == Kind::bezier || kind == Kind::hermite; };
    if (std::ranges::none_of(kinds_, is_cubic)) return;
    in_tangents_ = table("IN_TANGENT", 2 * values_.width);
    out_tangents_ = table("OUT_TANGENT", 2 * values_.width);
    // Blender names Bezier keys for matrices, and gives them no tangents.
    const auto fits = [&](const Table& tangents) {
        return tangents.size() >= times_.size() && tangents.width >= values_.width;
    };
    if (!fits(in_tangents_) || !fits(out_tangents_)) std::ranges::replace_if(kinds_, is_cubic, Kind::linear);
}

glm::dvec2 Curve::handle(std::size_t segment, bool is_end, std::size_t column) const {
    const std::size_t key = segment + is_end;
    const std::span<const double> row = (is_end ? in_tangents_ : out_tangents_)[key];
    const double duration = times_[segment + 1] - times_[segment];
    const double third = (is_end ? -1.0 : 1.0) / 3.0;
    // Before version 1.4.1, a tangent had a value and no time.
    const bool has_time = row.size() >= 2 * values_.width;
    const double value = row[has_time ? 2 * column + 1 : column];
    if (kinds_[segment] == Kind::bezier) return {has_time ? row[2 * column] : times_[key] + third * duration, value};
    return {times_[key] + third * (has_time ? row[2 * column] : duration), values_[key][column] + third * value};
}

void Curve::sample(double time, std::span<double> out) const {
    const std::size_t next = std::ranges::upper_bound(times_, time) - times_.begin();
    const std::size_t key = std::max(next, 1uz) - 1;
    const bool holds = next == 0 || next == times_.size() || kinds_[key] == Kind::step || time == times_[key];
    for (std::size_t column = 0; column < std::min(out.size(), values_.width); ++column) {
        out[column] = values_[key][column];
        if (holds) continue;
        const glm::dvec2 start(times_[key], values_[key][column]);
        const glm::dvec2 end(times_[next], values_[next][column]);
        if (kinds_[key] == Kind::linear) {
            out[column] = std::lerp(start.y, end.y, (time - start.x) / (end.x - start.x));
            continue;
        }
        const glm::dvec2 first = handle(key, false, column);
        const glm::dvec2 second = handle(key, true, column);
        const auto point = [&](double s) {
            const double r = 1.0 - s;
            return r * r * r * start + 3.0 * r * s * (r * first + s * second) + s * s * s * end;
        };
        // Time is a cubic in the parameter too, so that is found by bisection.
        double s = 0.5;
        for (int bit = 2; bit < 26; ++bit) s += std::ldexp(point(s).x < time ? 1.0 : -1.0, -bit);
        out[column] = point(s).y;
    }
}

void Curve::add_times(std::optional<std::size_t> angle, std::vector<double>& times) const {
    constexpr double cubic_samples_per_second = 60.0;
    constexpr double degrees_per_sample = 5.0;
    times.append_range(times_);
    for (std::size_t key = 0; key + 1 < times_.size(); ++key) {
        const double duration = times_[key + 1] - times_[key];
        if (kinds_[key] == Kind::step) {
            times.push_back(std::max(times_[key], times_[key + 1] - 1e-6 * std::max(1.0, std::abs(times_[key + 1]))));
            continue;
        }
        double pieces = kinds_[key] == Kind::linear ? 1.0 : std::min(duration * cubic_samples_per_second, 64.0);
        if (angle && *angle < values_.width)
            pieces = std::max(pieces, std::abs(values_[key + 1][*angle] - values_[key][*angle]) / degrees_per_sample);
        const auto count = static_cast<int>(std::ceil(std::min(pieces, 4096.0)));
        document_->account_for(2 * count);
        for (int piece = 1; piece < count; ++piece) times.push_back(times_[key] + duration * piece / count);
    }
}

}  // namespace lambent::collada
