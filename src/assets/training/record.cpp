#include "assets/training/record.h"

#include "core/fields.h"

namespace lambent {
namespace {

template <glm::length_t length, class T>
Json list_of(const glm::vec<length, T>& vector) {
    Json::Array numbers;
    for (int i = 0; i < length; ++i) numbers.push_back(json_number(widen(vector[i])));
    return numbers;
}

Json describe(const Mask& mask, Size size) {
    const Size box = mask.inside.size;
    return Json::Object{{"pixels", json_number(mask.pixels)},
                        {"box", mask.pixels == 0 ? Json() : list_of(DVec4(mask.corner, box.width, box.height))},
                        {"mask", Json::Object{{"size", list_of(glm::dvec2(size.height, size.width))},
                                              {"counts", run_lengths_of(mask, size)}}}};
}

Json describe(const Keypoint& keypoint) {
    return Json::Object{{"name", keypoint.name},
                        {"parent", json_number(keypoint.parent)},
                        {"position", list_of(keypoint.position)},
                        {"pixel", list_of(keypoint.pixel)},
                        {"visibility", json_number(std::to_underlying(keypoint.sight))}};
}

Json describe(const ObjectLabel& label, const Labels& labels) {
    Json::Array corners;
    for (const Vec2& corner : label.corners) corners.push_back(list_of(corner));
    Json::Array keypoints;
    for (const Keypoint& keypoint : label.keypoints) keypoints.push_back(describe(keypoint));
    return Json::Object{{"id", json_number(label.id)},
                        {"name", label.name},
                        {"class", label.category},
                        {"visible", describe(label.visible, labels.size)},
                        {"amodal", describe(label.amodal, labels.size)},
                        {"visible_share", label.visible_share()},
                        {"world_from_object", rows_of(label.world_from_rigid)},
                        {"camera_from_object", rows_of(labels.camera_from_world * label.world_from_rigid)},
                        {"scale", list_of(label.scale)},
                        {"box_3d", Json::Object{{"center", list_of(label.box.center())},
                                                {"size", list_of(2.0 * label.box.half_size())},
                                                {"pixels", std::move(corners)}}},
                        {"keypoints", std::move(keypoints)}};
}

// Five bits to a character, the lowest first and in two's complement. A sixth says that more follow.
void append_signed(std::string& out, std::int64_t value) {
    for (bool has_more = true; has_more;) {
        const auto bits = static_cast<int>(value & 31);
        value >>= 5;
        has_more = value != (bits < 16 ? 0 : -1);
        out += static_cast<char>('0' + bits + 32 * has_more);
    }
}

}  // namespace

Pixels<std::uint8_t> Mask::whole(Size size) const {
    Pixels<std::uint8_t> all(size);
    for (std::uint32_t y = 0; y < inside.size.height; ++y)
        std::copy_n(&inside.at(0, y), inside.size.width, &all.at(corner.x, corner.y + y));
    return all;
}

std::string run_lengths_of(const Mask& mask, Size size) {
    // The places at which a run begins. Runs outside and inside take turns, and the first is outside.
    std::vector<std::int64_t> edges{0};
    for (std::uint32_t x = 0; x < mask.inside.size.width; ++x) {
        for (std::uint32_t y = 0; y < mask.inside.size.height; ++y) {
            if (!mask.inside.at(x, y)) continue;
            const std::int64_t place = std::int64_t{mask.corner.x + x} * size.height + mask.corner.y + y;
            if (edges.size() == 1 || edges.back() != place) edges.append_range(std::array{place, place});
            ++edges.back();
        }
    }
    if (std::cmp_less(edges.back(), size.area())) edges.push_back(static_cast<std::int64_t>(size.area()));

    std::string counts;
    const auto run = [&](std::size_t i) { return edges[i + 1] - edges[i]; };
    // From the fourth on, each is given as its difference from the last of its kind.
    for (std::size_t i = 0; i + 1 < edges.size(); ++i) append_signed(counts, run(i) - (i > 2 ? run(i - 2) : 0));
    return counts;
}

Json::Object record_of(const Labels& labels) {
    Json::Array objects;
    for (const ObjectLabel& label : labels.objects) objects.push_back(describe(label, labels));
    Json::Array distortion;
    for (const float coefficient : labels.camera.distortion) distortion.emplace_back(widen(coefficient));
    return {{"width", json_number(labels.size.width)},
            {"height", json_number(labels.size.height)},
            {"intrinsics", labels.intrinsics == DVec4(0.0) ? Json() : list_of(labels.intrinsics)},
            {"distortion", std::move(distortion)},
            {"camera_from_world", rows_of(labels.camera_from_world)},
            {"objects", std::move(objects)}};
}

void save_labels(const Labels& labels, const std::filesystem::path& file) {
    save_json(record_of(labels), file);
}

}  // namespace lambent
