// ASPRS's LAS, versions 1.0 to 1.4. Coordinates are whole steps from an offset, and Z is up.
#include <algorithm>
#include <bit>

#include "assets/faces/face_list.h"
#include "assets/formats.h"
#include "core/byte_reader.h"

namespace lambent {
namespace {

constexpr std::size_t record_bytes[] = {20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67};  // by format, at least
constexpr std::size_t color_at[] = {0, 0, 20, 28, 0, 28, 0, 30, 30, 0, 30};

std::uint64_t number_at(ByteSpan bytes, std::size_t place, std::size_t length) {
    ByteReader reader(bytes, "LAS");
    reader.take(place);
    return reader.number<std::uint64_t>(length);
}

DVec3 reals_at(ByteSpan bytes, std::size_t place) {
    const auto real = [&](std::size_t i) { return std::bit_cast<double>(number_at(bytes, place + 8 * i, 8)); };
    return {real(0), real(1), real(2)};
}

// A scan with no colours has the strength of each return. Its range is the scanner's own, and a few are far brighter.
void shade_by_intensity(FaceList& cloud, std::span<const std::uint16_t> intensities) {
    std::vector sorted(std::from_range, intensities);
    const auto bright = sorted.begin() + std::ssize(sorted) * 98 / 100;
    std::ranges::nth_element(sorted, bright);
    cloud.colors.clear();
    if (*bright == std::ranges::min(sorted)) return;
    for (const std::uint16_t intensity : intensities)
        cloud.colors.emplace_back(Vec3(0.25f + 0.7f * std::min(static_cast<float>(intensity) / *bright, 1.0f)), NAN);
}

}  // namespace

Model read_las(const std::filesystem::path& file) {
    const Bytes bytes = read_file(file);
    if (!as_text(bytes).starts_with("LASF")) fail("not a LAS file");
    const std::size_t format = number_at(bytes, 104, 1);
    if (format & 0xc0) fail("it is compressed as LAZ; make a LAS file of it with laszip or PDAL");
    const std::size_t stride = number_at(bytes, 105, 2);
    if (format >= std::size(record_bytes) || stride < record_bytes[format])
        fail("points of format {} and {} bytes are not LAS's", format, stride);
    const std::size_t long_count = number_at(bytes, 25, 1) >= 4 ? number_at(bytes, 247, 8) : 0;
    const std::size_t count = long_count > 0 ? long_count : number_at(bytes, 107, 4);
    if (count == 0) fail("it holds no points");
    const DVec3 scale = reals_at(bytes, 131);
    const DVec3 offset = reals_at(bytes, 155);
    ByteReader points(bytes, "LAS");
    points.take(number_at(bytes, 96, 4));
    points.require(std::min(count, bytes.size()) * stride);

    FaceList cloud;
    std::vector<std::uint16_t> intensities;
    bool has_colors = false;
    for (std::size_t i = 0; i < count; ++i) {
        const ByteSpan record = points.take(stride);
        const auto steps = [&](std::size_t axis) { return static_cast<std::int32_t>(number_at(record, 4 * axis, 4)); };
        cloud.positions.push_back(offset + scale * DVec3(steps(0), steps(1), steps(2)));
        intensities.push_back(number_at(record, 12, 2));
        if (color_at[format] == 0) continue;
        const auto channel = [&](std::size_t index) { return number_at(record, color_at[format] + 2 * index, 2); };
        cloud.colors.emplace_back(channel(0), channel(1), channel(2), NAN);
        has_colors |= Vec3(cloud.colors.back()) != Vec3(0.0f);
    }
    if (!has_colors) shade_by_intensity(cloud, intensities);
    Model model = std::move(cloud).finish(file);
    model.usual_up = UpAxis::z;
    return model;
}

}  // namespace lambent
