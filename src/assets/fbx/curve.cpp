#include "assets/fbx/curve.h"

#include <algorithm>
#include <cmath>

namespace lambent::fbx {
namespace {

using Key = Curve::Key;
using Mode = Curve::Mode;
using Shape = Curve::Shape;

double bezier(double a, double b, double c, double d, double t) {
    const double s = 1.0 - t;
    return s * s * (s * a + 3.0 * t * b) + t * t * (3.0 * s * c + t * d);
}

// Weighted handles bend time too. It still only rises, so bisection finds the parameter at which it reaches x.
double parameter_at(double x, double out_weight, double in_weight) {
    if (std::abs(out_weight - 1.0 / 3.0) + std::abs(in_weight - 1.0 / 3.0) < 1e-4) return x;
    double t = 0.5;
    for (int halving = 2; halving < 28; ++halving)
        t += std::ldexp(bezier(0.0, out_weight, 1.0 - in_weight, 1.0, t) < x ? 1.0 : -1.0, -halving);
    return t;
}

double interpolate(std::span<const Key> keys, double time) {
    const auto next = std::ranges::upper_bound(keys, time, {}, &Key::time);
    if (next == keys.begin()) return next->value;
    const Key& key = next[-1];
    if (next == keys.end() || time == key.time || key.shape == Shape::step) return key.value;
    if (key.shape == Shape::step_next) return next->value;
    const double span = next->time - key.time;
    const double x = (time - key.time) / span;
    if (key.shape == Shape::linear) return std::lerp(key.value, next->value, x);
    return bezier(key.value, key.value + key.out.slope * key.out.weight * span,
                  next->value - next->in.slope * next->in.weight * span, next->value,
                  parameter_at(x, key.out.weight, next->in.weight));
}

bool is_cyclic(Mode mode) {
    return mode == Mode::repeat || mode == Mode::mirror || mode == Mode::accumulate;
}

bool is_odd(double cycle) {
    return std::fmod(cycle, 2.0) != 0.0;
}

}  // namespace

double Curve::at(double time) const {
    const Key& first = keys.front();
    const Key& last = keys.back();
    const double period = last.time - first.time;
    const bool is_before = time < first.time;
    const Extrapolation& beyond = is_before ? before : after;
    if ((!is_before && time <= last.time) || period <= 0.0) return interpolate(keys, time);
    if (beyond.mode == Mode::slope) {
        return is_before ? first.value + first.out.slope * (time - first.time)
                         : last.value + last.in.slope * (time - last.time);
    }
    if (!is_cyclic(beyond.mode)) return interpolate(keys, time);

    const double phase = std::clamp((time - first.time) / period, -beyond.cycles, 1.0 + beyond.cycles);
    const double cycle = std::min(std::floor(phase), beyond.cycles);
    const double within = beyond.mode == Mode::mirror && is_odd(cycle) ? 1.0 - (phase - cycle) : phase - cycle;
    const double gained = beyond.mode == Mode::accumulate ? cycle * (last.value - first.value) : 0.0;
    return gained + interpolate(keys, std::lerp(first.time, last.time, within));
}

bool Curve::is_constant() const {
    return std::ranges::all_of(keys, [&](const Key& key) {
        return key.value == keys[0].value && key.in.slope == 0.0 && key.out.slope == 0.0;
    });
}

void Curve::add_breaks(const Document& document, double start, double stop, Breaks& breaks) const {
    const double origin = keys.front().time;
    const double period = keys.back().time - origin;
    const auto reach = [&](const Extrapolation& beyond, double seconds) {
        return is_cyclic(beyond.mode) && period > 0.0 ? std::clamp(std::ceil(seconds / period), 0.0, beyond.cycles)
                                                      : 0.0;
    };
    const double earlier = reach(before, origin - start);
    const double later = reach(after, stop - origin - period);
    document.spend(static_cast<std::size_t>(std::min(4.0 * (earlier + 1.0 + later) * keys.size(), 1e15)));

    const auto steps = [](const Key& key) { return key.shape == Shape::step || key.shape == Shape::step_next; };
    for (auto cycle = static_cast<std::int64_t>(-earlier); cycle <= static_cast<std::int64_t>(later); ++cycle) {
        const bool runs_back = cycle % 2 != 0 && (cycle < 0 ? before : after).mode == Mode::mirror;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            const double offset = keys[i].time - origin;
            const double time =
                cycle == 0 ? keys[i].time : origin + cycle * period + (runs_back ? period - offset : offset);
            const bool is_seam = cycle != 0 && (i == 0 || i + 1 == keys.size());
            const bool jumps =
                is_seam || steps(keys[i]) || (i > 0 && (steps(keys[i - 1]) || keys[i - 1].time == keys[i].time));
            if (time >= start && time <= stop) (jumps ? breaks.jumps : breaks.corners).push_back(time);
        }
    }
}

}  // namespace lambent::fbx
