// The two ways in which a file stores a curve's keys, and the tangents that it leaves to the reader.
#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "assets/fbx/curve.h"
#include "assets/fbx/syntax.h"

namespace lambent::fbx {
namespace {

using Key = Curve::Key;
using Shape = Curve::Shape;

// Bits of KeyAttrFlags.
enum Flag : std::uint32_t {
    is_constant = 0x2,
    is_cubic = 0x8,
    holds_next = 0x100,    // of a constant key
    is_automatic = 0x100,  // of a cubic key
    has_tcb = 0x200,

    flattens_beside_equal = 0x1000,
    is_time_independent = 0x2000,
    never_overshoots = 0x4000,
    weighs_out = 0x1000000,
    weighs_next_in = 0x2000000,
};

// A key as it is stored. It describes the way to the next key, so it has that key's incoming handle.
struct StoredKey {
    double time = 0.0;
    double value = 0.0;
    std::uint32_t flags = 0;
    Curve::Handle out;  // of an automatic key, the slope is a bias, in percent, towards the chord on one side
    Curve::Handle next_in;
    DVec3 tcb{0.0};
};

std::vector<float> key_data_of(const Document& document, const Record& record) {
    if (record.encoding != Encoding::text || document.version() < 7200) return record.numbers<float>();
    // Text has the bits of each float, as an integer.
    std::vector<float> data;
    for (const double number : record.numbers<double>()) {
        const auto bits = static_cast<std::uint32_t>(narrow<std::int64_t>(number));
        data.push_back(number == std::trunc(number) ? std::bit_cast<float>(bits) : static_cast<float>(number));
    }
    return data;
}

// From version 7000: an array of times, one of values, and runs of keys that share their attributes.
std::vector<StoredKey> read_key_arrays(const Document& document, const Record& record) {
    const std::vector<double> times = record["KeyTime"].numbers<double>();
    const std::vector<double> values = record["KeyValueFloat"].numbers<double>();
    const std::vector<std::int32_t> flags = record["KeyAttrFlags"].numbers<std::int32_t>();
    const std::vector<std::int32_t> runs = record["KeyAttrRefCount"].numbers<std::int32_t>();
    std::vector<float> data = key_data_of(document, record["KeyAttrDataFloat"]);
    if (times.size() != values.size()) fail("{} key times do not match {} values", times.size(), values.size());
    document.spend(32 * times.size());
    data.resize(4 * flags.size());

    std::vector<StoredKey> keys;
    keys.reserve(times.size());
    for (const auto [time, value] : std::views::zip(times, values)) keys.push_back({time, value});
    std::span<StoredKey> rest = keys;
    for (std::size_t run = 0; run < std::min(flags.size(), runs.size()); ++run) {
        const std::span<const float> four = std::span(data).subspan(4 * run, 4);
        const auto weights = std::bit_cast<std::uint32_t>(four[2]);  // two, in ten-thousandths
        const std::size_t length = std::min<std::size_t>(runs[run], rest.size());
        for (StoredKey& key : std::exchange(rest, rest.subspan(length)).first(length)) {
            key.flags = flags[run];
            if (key.flags & has_tcb) {
                key.tcb = {four[0], four[1], four[2]};
                continue;
            }
            key.out.slope = four[0];
            key.next_in.slope = four[1];
            if (key.flags & weighs_out) key.out.weight = 1e-4 * (weights & 0xffff);
            if (key.flags & weighs_next_in) key.next_in.weight = 1e-4 * (weights >> 16);
        }
    }
    return keys;
}

// Before version 7000: one list, in which letters tell what follows each time and value.
class KeyList {
public:
    KeyList(const Document& document, const Record& record)
        : numbers_(record["Key"].numbers<double>()),
          version_(record["KeyVer"].number_or(document.version() < 5000   ? 4003
                                              : document.version() < 6000 ? 4004
                                                                          : 4005)) {}

    std::vector<StoredKey> read() {
        std::vector<StoredKey> keys;
        while (at_ < numbers_.size()) {
            StoredKey& key = keys.emplace_back(StoredKey{next(), next()});
            switch (letter()) {
                case 'L': break;
                case 'C': key.flags = is_constant | (version_ >= 4004 && letter() == 'n' ? holds_next : 0u); break;
                case 'U': read_tangents(key); break;
                default: fail("a key has an unknown interpolation");
            }
        }
        return keys;
    }

private:
    double next() {
        if (at_ == numbers_.size()) fail("its last key is incomplete");
        return numbers_[at_++];
    }
    int letter() { return narrow<int>(next()); }

    void read_tangents(StoredKey& key) {
        key.flags = is_cubic | is_automatic | is_time_independent | never_overshoots;
        int weight_groups = 1;
        switch (letter()) {
            case 's':
            case 'b':
                key.flags = is_cubic;
                key.out.slope = next();
                key.next_in.slope = next();
                weight_groups = version_ == 4003 ? 0 : 1;
                break;
            case 't':
                key.flags = is_cubic | has_tcb;
                for (int i = 0; i < 3; ++i) key.tcb[i] = next();
                weight_groups = 0;
                break;
            // The rest are automatic, and what their numbers mean is not published.
            case 'a': weight_groups = version_ > 4004 ? 1 : 0; break;
            case 'd': next(); break;
            case 'p':
            case 'q':
                next();
                next();
                weight_groups = version_ > 4004 ? 2 : 1;
                break;
            default: fail("a key has an unknown kind of tangent");
        }
        // A second group holds velocities, which only an editor needs.
        for (int group = 0; group < weight_groups; ++group) {
            const int sides = letter();
            const double out = sides == 'a' || sides == 'r' ? next() : key.out.weight;
            const double next_in = sides == 'a' || sides == 'l' ? next() : key.next_in.weight;
            if (group > 0) continue;
            key.out.weight = out;
            key.next_in.weight = next_in;
        }
    }

    std::vector<double> numbers_;
    double version_;
    std::size_t at_ = 0;
};

// The straight way from one key to the next.
struct Chord {
    double seconds = 0.0;
    double slope = 0.0;

    Chord() = default;
    Chord(const StoredKey& from, const StoredKey& to)
        : seconds(to.time - from.time), slope(seconds > 0.0 ? (to.value - from.value) / seconds : 0.0) {}
};

// Kochanek and Bartels, "Interpolating Splines with Local Tension, Continuity, and Bias Control" (1984).
void set_tcb_slopes(Key& key, const DVec3& tcb, const Chord& left, const Chord& right) {
    const double scale = (1.0 - tcb.x) * (left.seconds > 0.0 && right.seconds > 0.0 ? 0.5 : 1.0);
    const double from_left = scale * (1.0 + tcb.z) * left.slope;
    const double from_right = scale * (1.0 - tcb.z) * right.slope;
    key.in.slope = (1.0 - tcb.y) * from_left + (1.0 + tcb.y) * from_right;
    key.out.slope = (1.0 + tcb.y) * from_left + (1.0 - tcb.y) * from_right;
}

// Catmull-Rom's slope, as the key's flags temper it.
double automatic_slope(const Key& key, std::uint32_t flags, double bias, const Chord& left, const Chord& right) {
    if (left.seconds <= 0.0 || right.seconds <= 0.0) return flags & never_overshoots ? 0.0 : left.slope + right.slope;
    if ((flags & flattens_beside_equal) && (left.slope == 0.0 || right.slope == 0.0)) return 0.0;
    double slope = std::lerp(left.slope, right.slope, right.seconds / (left.seconds + right.seconds));
    if (!(flags & is_time_independent)) {
        slope = std::midpoint(left.slope, right.slope);
        slope = std::lerp(slope, bias > 0.0 ? right.slope : left.slope, std::abs(bias) / 100.0);
    }
    if (!(flags & never_overshoots)) return slope;
    if (slope * left.slope <= 0.0 || slope * right.slope <= 0.0) return 0.0;
    const double steepest = std::min(std::abs(left.slope) / key.in.weight, std::abs(right.slope) / key.out.weight);
    return std::clamp(slope, -steepest, steepest);
}

Key resolve(std::span<const StoredKey> keys, std::size_t index) {
    const StoredKey& stored = keys[index];
    const Chord left = index > 0 ? Chord(keys[index - 1], stored) : Chord();
    const Chord right = index + 1 < keys.size() ? Chord(stored, keys[index + 1]) : Chord();
    const auto handle = [](std::uint32_t flags, Curve::Handle given, const Chord& chord) -> Curve::Handle {
        if (flags & is_constant) return {};
        if (!(flags & is_cubic) || !std::isfinite(given.slope + given.weight)) return {chord.slope};
        return {given.slope, std::clamp(given.weight, 1e-4, 1.0)};
    };
    Key key{.time = stored.time, .value = stored.value, .out = handle(stored.flags, stored.out, right)};
    if (index > 0) key.in = handle(keys[index - 1].flags, keys[index - 1].next_in, left);

    if (stored.flags & is_constant) {
        key.shape = stored.flags & holds_next ? Shape::step_next : Shape::step;
    } else if (stored.flags & is_cubic) {
        key.shape = Shape::cubic;
        if (stored.flags & has_tcb) {
            set_tcb_slopes(key, stored.tcb, left, right);
        } else if (stored.flags & is_automatic) {
            key.in.slope = key.out.slope = automatic_slope(key, stored.flags, key.out.slope, left, right);
        }
    }
    return key;
}

Curve::Extrapolation extrapolation_of(const Record& record) {
    Curve::Extrapolation beyond{static_cast<Curve::Mode>(narrow<std::int8_t>(record["Type"].number_or('C')))};
    if (const double cycles = record["Repetition"].number_or(-1); cycles >= 0.0) beyond.cycles = std::floor(cycles);
    return beyond;
}

}  // namespace

std::optional<Curve> read_curve(const Document& document, const Record& record) {
    std::vector<StoredKey> keys = record["Key"] ? KeyList(document, record).read() : read_key_arrays(document, record);
    // Exporters do write such keys, where a rig's maths has failed.
    std::erase_if(keys, [](const StoredKey& key) { return !std::isfinite(key.time + key.value); });
    if (keys.empty()) return std::nullopt;
    for (StoredKey& key : keys) key.time /= document.ticks_per_second();
    if (!std::ranges::is_sorted(keys, {}, &StoredKey::time)) fail("the key times are out of order");

    Curve curve{.before = extrapolation_of(record["Pre-Extrapolation"]),
                .after = extrapolation_of(record["Post-Extrapolation"])};
    curve.keys.reserve(keys.size());
    for (std::size_t index = 0; index < keys.size(); ++index) curve.keys.push_back(resolve(keys, index));
    return curve;
}

}  // namespace lambent::fbx
