// Splats in a PLY file: as training writes them, or as SuperSplat compresses them.
#include <algorithm>
#include <numbers>

#include "assets/faces/ply_file.h"
#include "assets/scans/splats.h"

namespace lambent {
namespace {

using Element = PlyFile::Element;

// Properties of an element, as of the row that was read last.
class Columns {
public:
    Columns(const Element& element, std::initializer_list<std::string_view> names) {
        for (const std::string_view name : names) {
            if (!properties_.emplace_back(element.find({name}))) fail("its splats have no {}", name);
        }
    }
    // Those that are numbered from 0.
    Columns(const Element& element, std::string_view prefix, std::size_t least) {
        while (const PlyFile::Property* next = element.find({text("{}{}", prefix, size())}))
            properties_.push_back(next);
        if (size() < least) fail("its splats have no {}{}", prefix, size());
    }

    std::size_t size() const { return properties_.size(); }
    float operator[](std::size_t i) const {
        return static_cast<float>(std::clamp(properties_[i]->values[0], -1e30, 1e30));
    }
    Vec3 vector(std::size_t first = 0, std::size_t step = 1) const {
        return {(*this)[first], (*this)[first + step], (*this)[first + 2 * step]};
    }
    std::uint32_t bits(std::size_t i) const {
        const double value = properties_[i]->values[0];
        return value >= 0.0 && value < 0x1p32 ? static_cast<std::uint32_t>(value) : 0;
    }

private:
    std::vector<const PlyFile::Property*> properties_;
};

// All the red ones come first, then the green and the blue.
class Coefficients {
public:
    explicit Coefficients(const Element& element) : columns_(element, "f_rest_", 0), values_(columns_.size() / 3) {
        if (columns_.size() != 3 * ((degree() + 1uz) * (degree() + 1) - 1))
            fail("{} f_rest properties are not the harmonics of any degree", columns_.size());
    }

    std::uint32_t degree() const {
        return static_cast<std::uint32_t>(std::sqrt(static_cast<double>(values_.size() + 1))) - 1;
    }
    std::span<const Vec3> read(float scale = 1.0f, float offset = 0.0f) {
        for (std::size_t i = 0; i < values_.size(); ++i)
            values_[i] = scale * columns_.vector(i, values_.size()) + offset;
        return values_;
    }

private:
    Columns columns_;
    std::vector<Vec3> values_;
};

// Nothing is set aside for more rows than the file can hold.
std::size_t likely_rows(const Element& element, std::size_t file_bytes) {
    return std::min(element.count, file_bytes / std::max(element.properties.size(), 16uz));
}

SplatList read_plain(PlyFile& file, Element& element, std::size_t file_bytes) {
    const Columns position(element, {"x", "y", "z"});
    const Columns opacity(element, {"opacity"});
    const Columns color(element, "f_dc_", 3);
    const Columns scale(element, "scale_", 2);  // 2D Gaussians have no third
    const Columns turn(element, "rot_", 4);
    Coefficients coefficients(element);
    SplatList list(likely_rows(element, file_bytes), coefficients.degree());
    for (std::size_t row = 0; row < element.count; ++row) {
        file.read_row(element);
        list.add(position.vector(),
                 {exp(Vec3(scale[0], scale[1], scale.size() > 2 ? scale[2] : -30.0f)),
                  {turn[0], turn[1], turn[2], turn[3]},
                  0.5f + constant_harmonic * color.vector(),
                  1.0f / (1.0f + std::exp(-opacity[0]))},
                 coefficients.read());
    }
    return list;
}

float fraction(std::uint32_t bits, int shift, int width) {
    const std::uint32_t most = (1u << width) - 1;
    return static_cast<float>(bits >> shift & most) / static_cast<float>(most);
}

// The index of the largest part, and then the three others. w is the first.
Quat unpack_rotation(std::uint32_t bits) {
    Vec4 parts(0.0f);
    const auto largest = static_cast<int>(bits >> 30);
    for (int i = 0; i < 3; ++i)
        parts[i + (i >= largest)] = std::numbers::sqrt2_v<float> * (fraction(bits, 20 - 10 * i, 10) - 0.5f);
    parts[largest] = std::sqrt(std::max(1.0f - dot(parts, parts), 0.0f));
    return {parts[0], parts[1], parts[2], parts[3]};
}

// Each 256 splats have a chunk, which gives the ranges of their positions, scales and colours.
SplatList read_compressed(PlyFile& file, std::span<Element> elements, std::size_t file_bytes) {
    const Columns limits(elements[0], {"min_x", "min_y", "min_z", "max_x", "max_y", "max_z", "min_scale_x",
                                       "min_scale_y", "min_scale_z", "max_scale_x", "max_scale_y", "max_scale_z"});
    std::optional<Columns> colors;
    if (elements[0].find({"min_r"}))
        colors = Columns(elements[0], {"min_r", "min_g", "min_b", "max_r", "max_g", "max_b"});
    std::vector<std::array<Vec3, 6>> chunks;
    while (chunks.size() < elements[0].count) {
        file.read_row(elements[0]);
        chunks.push_back({limits.vector(0), limits.vector(3), limits.vector(6), limits.vector(9),
                          colors ? colors->vector(0) : Vec3(0.0f), colors ? colors->vector(3) : Vec3(1.0f)});
    }
    const std::size_t count = elements[1].count;
    if (count > 256 * chunks.size()) fail("{} splats need more than {} chunks", count, chunks.size());
    const Columns packed(elements[1], {"packed_position", "packed_rotation", "packed_scale", "packed_color"});
    std::vector<glm::uvec4> rows;
    while (rows.size() < count) {
        file.read_row(elements[1]);
        rows.emplace_back(packed.bits(0), packed.bits(1), packed.bits(2), packed.bits(3));
    }

    const bool has_harmonics = elements.size() > 2 && elements[2].name == "sh" && elements[2].count == count;
    Coefficients coefficients(elements[has_harmonics ? 2 : 1]);
    SplatList list(likely_rows(elements[1], file_bytes), coefficients.degree());
    const auto shares = [](std::uint32_t bits) {
        return Vec3(fraction(bits, 21, 11), fraction(bits, 11, 10), fraction(bits, 0, 11));
    };
    for (std::size_t i = 0; i < count; ++i) {
        if (has_harmonics) file.read_row(elements[2]);
        const std::array<Vec3, 6>& range = chunks[i / 256];
        const glm::uvec4& row = rows[i];
        const Vec3 color(fraction(row[3], 24, 8), fraction(row[3], 16, 8), fraction(row[3], 8, 8));
        list.add(mix(range[0], range[1], shares(row[0])),
                 {exp(mix(range[2], range[3], shares(row[2]))), unpack_rotation(row[1]), mix(range[4], range[5], color),
                  fraction(row[3], 0, 8)},
                 coefficients.read(8.0f / 255.0f, -4.0f));
    }
    return list;
}

bool is_compressed(const PlyFile& file) {
    return file.elements.size() > 1 && file.elements[1].find({"packed_position"});
}

}  // namespace

bool has_splats(const PlyFile& file) {
    return is_compressed(file) ||
           (!file.elements.empty() && file.elements[0].find({"f_dc_0"}) && file.elements[0].find({"rot_0"}));
}

SplatList read_ply_splats(PlyFile& file, std::size_t file_bytes) {
    return is_compressed(file) ? read_compressed(file, file.elements, file_bytes)
                               : read_plain(file, file.elements[0], file_bytes);
}

}  // namespace lambent
