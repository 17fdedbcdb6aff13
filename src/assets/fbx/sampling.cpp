#include "assets/fbx/sampling.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lambent::fbx {
namespace {

using Values = std::vector<float>;

constexpr float tolerance = 2.5e-4f;         // of a channel's range; for a rotation, 0.03 degrees
constexpr double shortest_span = 1.0 / 240;  // seconds; what is shorter is not divided
constexpr int most_halvings = 12;
// Not the middle, where an eased curve crosses its chord, nor any fraction at which whole turns would hide.
constexpr double probes[] = {0.2763932, 0.6180340};

// Every key's time, and a moment on each side of a jump: two steps of a float.
std::vector<double> times_of(const Document& document, const Take& take, std::span<const Signal* const> signals) {
    Breaks breaks{.corners = {take.start, take.stop}};
    for (const Signal* signal : signals) {
        for (const Track& track : signal->tracks) {
            for (const Curves* curves : {&track.curves, &track.weight}) {
                for (const auto& curve : curves->components) {
                    if (curve && !curve->is_constant()) curve->add_breaks(document, take.start, take.stop, breaks);
                }
            }
        }
    }
    std::vector<double> times = std::move(breaks.corners);
    for (const double time : breaks.jumps) {
        const double moment = 0x1p-22 * std::max(time - take.start, 1.0);
        times.append_range(std::array{std::max(time - moment, take.start), time, std::min(time + moment, take.stop)});
    }
    std::ranges::sort(times);
    times.erase(std::ranges::unique(times).begin(), times.end());
    return times;
}

class Refiner {
public:
    Refiner(const Document& document, const Sampler& sampler, std::span<ClipChannel> channels, double start,
            std::size_t cost)
        : document_(document), sampler_(sampler), channels_(channels), start_(start), cost_(cost) {}

    void run(std::span<const double> times, bool varies) {
        std::vector<Values> samples;
        samples.reserve(times.size());
        for (const double time : times) samples.push_back(sample(time));
        set_tolerances(samples);
        add_key(times[0], samples[0]);
        for (std::size_t i = 1; i < times.size(); ++i)
            add_span(times[i - 1], samples[i - 1], times[i], samples[i], varies ? most_halvings : 0);
    }

private:
    Values sample(double time) const {
        Values values;
        sampler_(time, values);
        document_.spend(cost_ + values.size());
        return values;
    }

    // Calls back with each channel, and where its values start in a sample.
    void for_each_channel(const auto& visit) const {
        for (std::size_t first = 0; ClipChannel& channel : channels_)
            visit(channel, std::exchange(first, first + channel.width));
    }

    void set_tolerances(std::span<const Values> samples) {
        for_each_channel([&](const ClipChannel& channel, std::size_t first) {
            float range = channel.target.property == ChannelTarget::Property::translation ? 0.0f : 1.0f;
            float size = 0.0f;
            for (const Values& values : samples) {
                for (std::size_t i = first; i < first + channel.width; ++i) {
                    range = std::max(range, std::abs(values[i] - samples[0][i]));
                    size = std::max(size, std::abs(values[i]));
                }
            }
            if (channel.target.property == ChannelTarget::Property::rotation) range = 1.0f;
            tolerances_.insert(tolerances_.end(), channel.width, tolerance * range + 1e-6f * (size + 1.0f));
        });
    }

    bool lies_between(const Values& from, const Values& to, float share, const Values& actual) const {
        bool fits = true;
        for_each_channel([&](const ClipChannel& channel, std::size_t first) {
            if (channel.target.property == ChannelTarget::Property::rotation) {
                const auto turn = [&](const Values& v) {
                    return Quat(v[first + 3], v[first], v[first + 1], v[first + 2]);
                };
                const Quat blended = slerp(turn(from), turn(to), share);
                fits &=
                    !(std::min(length(blended - turn(actual)), length(blended + turn(actual))) > tolerances_[first]);
                return;
            }
            for (std::size_t i = first; i < first + channel.width; ++i)
                fits &= !(std::abs(std::lerp(from[i], to[i], share) - actual[i]) > tolerances_[i]);
        });
        return fits;
    }

    // Adds the keys after the first of two, up to the second.
    void add_span(double begin, const Values& from, double end, const Values& to, int halvings) {
        const auto fits = [&](double share) {
            return lies_between(from, to, share, sample(std::lerp(begin, end, share)));
        };
        if (halvings == 0 || end - begin < shortest_span || std::ranges::all_of(probes, fits)) return add_key(end, to);
        const double middle = 0.5 * (begin + end);
        const Values between = sample(middle);
        add_span(begin, from, middle, between, halvings - 1);
        add_span(middle, between, end, to, halvings - 1);
    }

    // A channel that holds still keeps only the first and last keys of that stretch.
    void add_key(double time, const Values& values) {
        for_each_channel([&](ClipChannel& channel, std::size_t first) {
            const auto value = std::span(values).subspan(first, channel.width);
            const auto repeats = [&](std::size_t back) {
                return std::ranges::equal(value,
                                          std::span(channel.values).last(back * channel.width).first(channel.width));
            };
            if (channel.times.size() < 2 || !repeats(1) || !repeats(2)) {
                channel.times.emplace_back();
                channel.values.append_range(value);
            }
            channel.times.back() = time - start_;
        });
    }

    const Document& document_;
    const Sampler& sampler_;
    std::span<ClipChannel> channels_;
    double start_;
    std::size_t cost_;  // of a sample, besides its own values
    Values tolerances_;
};

}  // namespace

void sample_take(const Document& document, const Take& take, std::span<const Signal* const> signals,
                 const Sampler& sampler, std::span<ClipChannel> channels) {
    std::size_t tracks = 0;
    for (const Signal* signal : signals) tracks += signal->tracks.size();
    Refiner(document, sampler, channels, take.start, 4 + 3 * tracks).run(times_of(document, take, signals), tracks > 0);
    for (const ClipChannel& channel : channels) check_channel(channel);
}

}  // namespace lambent::fbx
