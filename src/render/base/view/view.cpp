#include "render/base/view/view.h"

#include "core/math.h"
#include "core/text.h"

namespace lambent {
namespace {

constexpr std::uint32_t overview_side = 4096;

// Clip space's z. Depth is 1 at the near plane, where floats are coarsest, and 0 at the far one.
Vec4 depth_row(const View& view, const Vec4& w) {
    const Vec4 one(0.0f, 0.0f, 0.0f, 1.0f);
    if (view.oblique) {
        // It falls with the distance from that plane, to 0 at the farthest corner (Lengyel 2005).
        float farthest = 1e-6f;
        for (const DVec3& corner : view.corners(view.perspective ? 1.0f : 0.0f, view.perspective ? 1.0f : view.far))
            farthest = std::max(farthest, dot(*view.oblique, Vec4(corner, view.perspective ? 0.0f : 1.0f)));
        return w - *view.oblique / (1.01f * farthest);
    }
    if (std::isinf(view.far)) return view.near * one;
    return (view.perspective ? view.near : 1.0f) / (view.far - view.near) *
           (view.far * one - Vec4(view.forward(), 0.0f));
}

// Puts the world's origin on a corner of a pixel, and steps back until all of the box is ahead.
void place_in_pixels(View& view, double zoom, const Bounds& box) {
    const DMat3 axes(view.axes);
    const glm::dvec2 corner =
        zoom * glm::dvec2(view.origin * axes) - 0.5 * glm::dvec2(view.size.width, view.size.height);
    view.origin += axes * DVec3((floor(corner + 0.5) - corner) / zoom, std::max(1.0 - view.depths_of(box).first, 0.0));
    view.near = view.far = 0.0f;
}

}  // namespace

Vec2 View::pixel_of(const Vec2& point, float depth) const {
    return 0.5f * Vec2(size.width, size.height) +
           Vec2(1, -1) * ((perspective ? point / depth : point) - center) / pixel_sides();
}

View View::part(const Vec2& corner, Size pixels, float step) const {
    View view = *this;
    view.size = pixels;
    view.region = View().region;
    view.half_size = 0.5f * step * pixel_sides() * Vec2(pixels.width, pixels.height);
    view.center += Vec2(1, -1) * (pixel_sides() * corner + view.half_size - half_size);
    return view;
}

View View::whole() const {
    if (!is_tile()) return *this;
    const Vec2 pixels = round(Vec2(size.width, size.height) / Vec2(region.z, region.w));
    return part(-round(Vec2(region) * pixels), Size(pixels.x, pixels.y));
}

View View::overview() const {
    View view = whole();
    if (is_tile()) view.size = fitted(view.size, overview_side);
    return view;
}

std::pair<double, double> View::depths_of(const Bounds& box) const {
    if (box.empty()) return {1.0, 1.0};
    const DVec3 axis(forward());
    const double middle = dot(box.center() - origin, axis);
    const double reach = dot(box.half_size(), abs(axis));
    return {middle - reach, middle + reach};
}

shader::View View::record() const {
    const Vec4 w = perspective ? Vec4(forward(), 0.0f) : Vec4(0.0f, 0.0f, 0.0f, 1.0f);
    const Vec2 pixels(size.width, size.height);
    // Vulkan's clip space has +Y down.
    const Vec2 shift = 2.0f * jitter / pixels + Vec2(-1, 1) * center / half_size;
    const Vec4 x = Vec4(axes[0] / half_size.x, 0.0f) + shift.x * w;
    const Vec4 y = Vec4(-axes[1] / half_size.y, 0.0f) + shift.y * w;

    const Vec3 right = half_size.x * axes[0];
    const Vec3 down = -half_size.y * axes[1];
    const Mat3 across(right, down, -shift.x * right - shift.y * down);
    const Mat3 along(Vec3(0.0f), Vec3(0.0f), forward());
    const auto [high, low] = split(origin);
    const Mat4 clip_from_relative = transpose(Mat4(x, y, depth_row(*this, w), w));
    const glm::mat3x2 uv = sheet ? sheet->uv_from_pixel : glm::mat3x2(1.0f / pixels.x, 0, 0, 1.0f / pixels.y, 0, 0);
    const Vec2 share(region.z, region.w);
    return {.clip_from_relative = clip_from_relative,
            .past_clip_from_relative = past_clip_from_relative.value_or(clip_from_relative),
            .origin_from_clip = perspective ? Mat3(0.0f) : across,
            .direction_from_clip = perspective ? across + along : along,
            .oblique = oblique.value_or(Vec4(0.0f)),
            .origin_high = high,
            .origin_low = low,
            .forward = forward(),
            .perspective = perspective ? 1.0f : 0.0f,
            .size = pixels,
            .picture_from_pixel = {share * uv[0], share * uv[1], share * uv[2] + Vec2(region)},
            .picture_size = (sheet ? sheet->density * sheet->sampled_size : pixels) / share,
            .sampled_size = sheet && sheet->density > 4.0f ? round(sheet->sampled_size / share) : Vec2(0.0f),
            .pixel_size = pixel_size_at(1.0f),
            .point_size = point_size,
            .point_scale = point_scale,
            .texture_bias = texture_bias,
            .dither = dither,
            .lift = lift * pixel_size_at(1.0f) *
                    (perspective ? clip_from_relative[3].z : -(clip_from_relative * Vec4(forward(), 0.0f)).z),
            .seed = seed};
}

std::vector<Vec4> View::planes() const {
    if (!culls) return {};
    const Vec2 reach = half_size + (1.0f + point_size) * pixel_sides();
    std::vector<Vec4> planes;
    for (const int axis : {0, 1}) {
        for (const float side : {1.0f, -1.0f}) {
            const Vec3 inwards = side * axes[axis];
            const float edge = reach[axis] - side * center[axis];
            planes.push_back(perspective ? Vec4(normalize(inwards + edge * forward()), 0.0f) : Vec4(inwards, edge));
        }
    }
    planes.push_back(oblique.value_or(Vec4(forward(), -near)));
    if (std::isfinite(far)) planes.emplace_back(-forward(), far);
    return planes;
}

std::array<DVec3, 8> View::corners(float from, float to) const {
    std::array<DVec3, 8> corners{};
    for (int i = 0; i < 8; ++i) {
        const float depth = i & 4 ? to : from;
        const Vec2 point = center + half_size * Vec2(i & 1 ? 1 : -1, i & 2 ? 1 : -1);
        corners[i] = DMat3(axes) * DVec3(perspective ? depth * point : point, -depth);
    }
    return corners;
}

bool touches(const View& view, const Bounds& box) {
    return !box.empty() && std::ranges::all_of(view.planes(), [&](const Vec4& plane) {
        return dot(DVec4(plane), DVec4(box.center() - view.origin, 1.0)) + dot(abs(DVec3(plane)), box.half_size()) >=
               0.0;
    });
}

Pinhole pinhole_of(const Camera& camera, Size size) {
    const glm::dvec2 middle = 0.5 * glm::dvec2(size.width, size.height);
    if (camera.projection == Projection::pixels) return {glm::dvec2(camera.zoom), middle};
    if (camera.projection == Projection::orthographic) return {glm::dvec2(2.0 * middle.y / camera.height), middle};
    if (camera.is_panoramic()) return {glm::dvec2(middle.y), middle};  // what is straight ahead stands in for it
    const DVec4 given(camera.intrinsics);
    if (given == DVec4(0.0)) return {glm::dvec2(middle.y / std::tan(glm::radians(camera.fov / 2.0))), middle};
    if (std::min(given.x, given.y) < 1e-3) fail("intrinsics: fx and fy must be above 0");
    return {{given.x, given.y}, glm::dvec2(given.z, given.w) + 0.5};
}

View make_view(const Viewpoint& viewpoint, Size size, const Bounds& bounds) {
    const Camera& camera = viewpoint.camera;
    View view{.origin = viewpoint.pose.translation,
              .axes = Mat3(mat3_cast(normalize(viewpoint.pose.rotation))),
              .perspective = has_perspective(camera),
              .in_pixels = camera.projection == Projection::pixels,
              .near = camera.near,
              .far = camera.far,
              .size = size};
    const auto [focal, principal] = pinhole_of(camera, size);
    view.half_size = 0.5 * glm::dvec2(size.width, size.height) / focal;
    view.center = glm::dvec2(1, -1) * (0.5 * glm::dvec2(size.width, size.height) - principal) / focal;
    if (view.in_pixels) place_in_pixels(view, camera.zoom, bounds);

    auto [least, greatest] = view.depths_of(bounds);
    if (camera.is_panoramic() && !bounds.empty()) {
        const double away = distance(view.origin, bounds.center());
        std::tie(least, greatest) = std::pair(0.5 * (away - bounds.radius()), away + bounds.radius());
    }
    if (view.perspective) {
        // Reversed depth loses nothing to a near plane that is very near.
        if (view.near == 0.0f)
            view.near = static_cast<float>(std::clamp(std::max(least / 2, greatest * 1e-6), 1e-12, 0.05));
        if (view.far <= view.near) view.far = std::numeric_limits<float>::infinity();
    } else if (view.far <= view.near) {
        view.far = static_cast<float>(1.01 * std::max<double>(greatest, view.near) + view.half_size.y);
    }
    return view;
}

}  // namespace lambent
