#include "render/features/channels/labelling.h"

#include "core/parallel.h"

namespace lambent {
namespace {

Mask visible_mask(const Channels& channels, std::uint32_t id) {
    const SeenObject& object = channels.objects[id - 1];
    Mask mask{object.corner, Pixels<std::uint8_t>(object.size), object.pixels};
    for (std::uint32_t y = 0; y < object.size.height; ++y) {
        for (std::uint32_t x = 0; x < object.size.width; ++x)
            mask.inside.at(x, y) = channels.id.at(object.corner.x + x, object.corner.y + y) == id;
    }
    return mask;
}

Mask with_pixels(const Mask& part, std::span<const glm::u16vec2> more) {
    const Size size = part.inside.size;
    glm::uvec2 low = part.pixels > 0 ? part.corner : glm::uvec2(~0u);
    glm::uvec2 end = part.corner + glm::uvec2(size.width, size.height);
    for (const glm::uvec2 pixel : more) std::tie(low, end) = std::pair(min(low, pixel), max(end, pixel + 1u));

    Mask mask{low, Pixels<std::uint8_t>({end.x - low.x, end.y - low.y})};
    const glm::uvec2 offset = part.corner - low;
    for (std::uint32_t y = 0; y < size.height; ++y)
        std::copy_n(&part.inside.at(0, y), size.width, &mask.inside.at(offset.x, offset.y + y));
    for (const glm::uvec2 pixel : more) mask.inside.at(pixel.x - low.x, pixel.y - low.y) = 1;
    mask.pixels = std::ranges::count(mask.inside.pixels, 1);
    return mask;
}

// NaN where the lens does not show the point: behind a pinhole, or where its distortion has folded back.
Vec2 project(const LensView& view, const Vec3& point) {
    const Vec2 pixel = pixel_seeing(view.lens, point, view.view.perspective);
    if (view.is_panoramic() || !view.view.perspective) return pixel;
    const bool is_folded = view.lens.distorts && distance(Vec2(point_behind(view.lens, pixel)) * point.z, Vec2(point)) >
                                                     0.01f * length(point);
    return point.z > 0.0f && !is_folded ? pixel : Vec2(NAN);
}

// A joint lies inside its body, so it counts as visible where the body does.
Keypoint::Sight sight_at(const Vec2& pixel, const Pixels<std::uint32_t>& ids, std::uint32_t id) {
    using enum Keypoint::Sight;
    if (!all(greaterThanEqual(pixel, Vec2(0))) || !all(lessThan(pixel, Vec2(ids.size.width, ids.size.height))))
        return outside;
    return ids.at(static_cast<std::size_t>(pixel.x), static_cast<std::size_t>(pixel.y)) == id ? visible : hidden;
}

}  // namespace

Labels place_in_picture(std::vector<ObjectLabel> objects, std::span<const std::vector<glm::u16vec2>> hidden_pixels,
                        const Channels& channels, const Camera& camera, const LensView& view) {
    const DMat3 axes(view.view.axes);
    const DMat4 world_from_camera{{axes[0], 0}, {-axes[1], 0}, {-axes[2], 0}, {view.view.origin, 1}};
    Labels labels{view.view.size, camera, DVec4(0.0), inverse(world_from_camera), std::move(objects)};
    if (camera.projection == Projection::perspective) {
        const Pinhole pinhole = pinhole_of(camera, labels.size);
        labels.intrinsics = {pinhole.focal, pinhole.principal - 0.5};
    }
    const auto pixel_of = [&](const DVec4& point) { return project(view, labels.camera_from_world * point); };
    parallel_for(labels.objects.size(), [&](std::size_t index) {
        ObjectLabel& label = labels.objects[index];
        label.visible = visible_mask(channels, label.id);
        label.amodal = with_pixels(label.visible, hidden_pixels[label.id - 1]);
        for (int i = 0; i < 8; ++i) label.corners[i] = pixel_of(label.world_from_rigid * DVec4(label.box.corner(i), 1));
        for (Keypoint& keypoint : label.keypoints) {
            keypoint.pixel = pixel_of({keypoint.position, 1});
            keypoint.sight = sight_at(keypoint.pixel, channels.id, label.id);
        }
    });
    return labels;
}

}  // namespace lambent
