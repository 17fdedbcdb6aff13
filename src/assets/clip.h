#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

namespace lambent {

enum class Interpolation { step, linear, cubic };

// What a channel moves.
struct ChannelTarget {
    enum class Property { translation, rotation, scale, morph_weights, node_field, material_field };

    Property property = Property::translation;
    std::uint32_t index = 0;  // of the model's node or material
    std::string field;        // as "light.intensity"

    auto operator<=>(const ChannelTarget&) const = default;
};

struct ClipChannel {
    ChannelTarget target;
    Interpolation interpolation = Interpolation::linear;
    std::size_t width = 0;      // floats in a value
    std::vector<float> times;   // seconds, in order
    std::vector<float> values;  // for each key a value; a cubic key has a tangent before and after it
    float min = -std::numeric_limits<float>::infinity();  // a spline may overshoot what a field allows
    float max = std::numeric_limits<float>::infinity();
};

struct Clip {
    std::string name;
    std::vector<ClipChannel> channels;

    float duration() const;
};

// Throws unless the keys and values agree.
void check_channel(const ClipChannel& channel);

// Writes `width` numbers, as appendix C of the glTF specification defines them. The ends hold outside the keys.
void sample_channel(const ClipChannel& channel, float time, std::span<double> out);

// Moves a value that far towards another: along the short arc for a rotation, else in a line.
void blend_values(ChannelTarget::Property property, std::span<double> value, std::span<const double> other,
                  double share);

}  // namespace lambent
