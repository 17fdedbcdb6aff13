#include "assets/clip.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "lambent/math.h"

namespace lambent {
namespace {

template <class Number>
void blend(ChannelTarget::Property property, std::span<double> value, std::span<const Number> other, double share) {
    if (property == ChannelTarget::Property::rotation) {
        const auto rotation = [](const auto& xyzw) { return normalize(DQuat(xyzw[3], xyzw[0], xyzw[1], xyzw[2])); };
        const DQuat turned = slerp(rotation(value), rotation(other), share);
        std::ranges::copy(std::array{turned.x, turned.y, turned.z, turned.w}, value.begin());
        return;
    }
    for (std::size_t i = 0; i < std::min(value.size(), other.size()); ++i) value[i] += share * (other[i] - value[i]);
}

}  // namespace

float Clip::duration() const {
    float end = 0.0f;
    for (const ClipChannel& channel : channels) end = std::max(end, channel.times.back());
    return end;
}

void check_channel(const ClipChannel& channel) {
    const auto finite = [](float value) { return std::isfinite(value); };
    if (!std::ranges::all_of(channel.times, finite) || !std::ranges::all_of(channel.values, finite)) {
        fail("a key is not a finite number");
    }
    if (!std::ranges::is_sorted(channel.times)) fail("the key times are out of order");
    const std::size_t per_key = channel.width * (channel.interpolation == Interpolation::cubic ? 3 : 1);
    if (channel.values.empty() || channel.values.size() != channel.times.size() * per_key) {
        fail("{} key times do not match {} output values", channel.times.size(), channel.values.size());
    }
}

void sample_channel(const ClipChannel& channel, float time, std::span<double> out) {
    const bool cubic = channel.interpolation == Interpolation::cubic;
    const auto element = [&](std::size_t key, std::size_t part = 1) {
        return std::span(channel.values).subspan((cubic ? 3 * key + part : key) * channel.width, channel.width);
    };
    const std::size_t next = std::ranges::upper_bound(channel.times, time) - channel.times.begin();
    const std::size_t key = std::max(next, 1uz) - 1;
    std::ranges::copy(element(key), out.begin());
    if (next > 0 && next < channel.times.size() && channel.interpolation != Interpolation::step) {
        const double span = channel.times[next] - channel.times[key];
        const double t = (time - channel.times[key]) / span;
        if (!cubic) blend(channel.target.property, out, element(next), t);
        for (std::size_t i = 0; cubic && i < out.size(); ++i) {
            out[i] += t * t * (3 - 2 * t) * (element(next)[i] - out[i]) +
                      span * t * (t - 1) * ((t - 1) * element(key, 2)[i] + t * element(next, 0)[i]);
        }
    }
    for (double& value : out) value = std::clamp<double>(value, channel.min, channel.max);
}

void blend_values(ChannelTarget::Property property, std::span<double> value, std::span<const double> other,
                  double share) {
    blend(property, value, other, share);
}

}  // namespace lambent
