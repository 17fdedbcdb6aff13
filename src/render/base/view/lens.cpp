#include "render/base/view/lens.h"

#include "core/math.h"
#include "core/text.h"
#include "render/base/view/rectangle.h"

namespace lambent {
namespace {

struct Survey {
    Vec2 low{std::numeric_limits<float>::max()};  // in the plane
    Vec2 high{std::numeric_limits<float>::lowest()};
    float enlargement = 0.0f;
};

Survey survey(const shader::Lens& lens, const gpu::Rect& area) {
    constexpr int steps = 96;
    Survey found;
    for (int y = 0; y <= steps; ++y) {
        for (int x = 0; x <= steps; ++x) {
            const Vec2 pixel = Vec2(area.corner) + Vec2(area.size.width, area.size.height) * Vec2(x, y) / float{steps};
            const Vec3 point = point_behind(lens, pixel);
            if (point.z == 0.0f) continue;
            found = {min(found.low, Vec2(point)), max(found.high, Vec2(point)), std::max(found.enlargement, point.z)};
        }
    }
    return found;
}

// It holds all of that part of the picture, as finely as the whole picture needs.
View undistorted_view(const View& picture, const shader::Lens& lens, const gpu::Rect& area) {
    constexpr float spare = 8.0f;  // pixels, for the filter and for what lies between the points of a survey
    const Survey all = survey(lens, {{}, picture.size});
    if (all.enlargement == 0.0f) fail("distortion: no ray gets through this lens to the picture");
    const float scale = std::clamp(all.enlargement, 1.0f, 1.5f);
    const auto pixel_of = [&](const Vec2& point) { return scale * (lens.focal * point + lens.principal); };
    const Vec2 first = floor(pixel_of(all.low)) - spare;
    const Vec2 last = ceil(pixel_of(all.high)) + spare;

    const Survey own = area.size == picture.size ? all : survey(lens, area);
    const bool is_empty = own.enlargement == 0.0f;
    const Vec2 low = is_empty ? first : clamp(floor(pixel_of(own.low)) - spare, first, last - spare);
    const Vec2 high = is_empty ? first + spare : clamp(ceil(pixel_of(own.high)) + spare, low + spare, last);
    View view = picture.part(low / scale, Size(high.x - low.x, high.y - low.y), 1.0f / scale);
    view.region = Vec4((low - first) / (last - first), (high - low) / (last - first));
    return view;
}

// Of a face of the cube, in its own pixels: the box around all that a part of the picture takes from it.
Rectangle used_part(const LensView& picture, const View& face, const gpu::Rect& area) {
    constexpr int steps = 96;
    const Vec2 step = Vec2(area.size.width, area.size.height) / float{steps};
    // The most by which a point between two of the survey can lie further out, and then the filter's reach.
    const float spare = 3.5f * length(step) + 8.0f;
    shader::Lens lens = picture.lens;
    lens.widest_angle += length(step / lens.focal);
    Rectangle used;
    for (int y = 0; y <= steps; ++y) {
        for (int x = 0; x <= steps; ++x) {
            const Vec3 seen = direction_behind(lens, Vec2(area.corner) + step * Vec2(x, y));
            const Vec3 own = picture.view.axes * (Vec3(1, -1, -1) * seen) * face.axes;
            if (own.z >= 0.0f) continue;
            const Vec2 pixel = face.pixel_of(own, -own.z);
            used = used | (Rectangle{floor(pixel - spare), ceil(pixel + spare)} & rectangle_of(face));
        }
    }
    return used;
}

std::vector<View> faces_of(const LensView& picture, const gpu::Rect& area) {
    const auto side = 2 * static_cast<std::uint32_t>(
                              shader::face_reach * std::max(picture.lens.focal.x, picture.lens.focal.y) + 4.0f);
    View face = picture.view;
    face.size = {side, side};
    face.near /= length(Vec3(shader::face_reach, shader::face_reach, 1.0f));  // so that its corners reach no further
    face.half_size = Vec2(shader::face_reach * static_cast<float>(side) / static_cast<float>(side - 4));
    std::vector<View> faces;
    for (const Vec2 turn : {Vec2(0, 0), Vec2(0, 90), Vec2(0, 180), Vec2(0, 270), Vec2(90, 0), Vec2(-90, 0)}) {
        face.axes = picture.view.axes * Mat3(mat3_cast(DQuat(glm::radians(DVec3(turn, 0.0)))));
        const Rectangle used = used_part(picture, face, area);
        if (used.empty()) continue;
        const gpu::Rect part = used.pixels();
        faces.emplace_back(face.part(part.corner, part.size)).region = region_of(part, face.size);
    }
    if (faces.empty()) faces.push_back(face.part({}, {1, 1}));  // for a corner outside a fisheye's circle
    return faces;
}

shader::Lens panoramic_lens(const Camera& camera, Size size) {
    const Vec2 middle = 0.5f * Vec2(size.width, size.height);
    if (camera.projection == Projection::equirectangular)
        return {.focal = middle / Vec2(pi, pi / 2), .principal = middle, .kind = shader::lens_equirectangular};
    const float widest = glm::radians(0.5f * camera.fisheye_fov);
    return {.focal = Vec2(std::min(middle.x, middle.y) / widest),
            .principal = middle,
            .kind = shader::lens_fisheye,
            .widest_angle = widest};
}

}  // namespace

shader::Lens lens_of(const Camera& camera, Size size) {
    if (camera.is_panoramic()) return panoramic_lens(camera, size);
    std::array<float, 8> k{};
    const auto is_set = [](float value) { return value != 0.0f; };
    if (std::ranges::any_of(camera.distortion | std::views::drop(k.size()), is_set))
        fail("distortion: it has at most 8 numbers; thin prisms and tilted sensors are not modelled");
    std::ranges::copy(camera.distortion | std::views::take(k.size()), k.begin());
    const auto [focal, principal] = pinhole_of(camera, size);
    return {focal,
            principal,
            {k[0], k[1], k[4]},
            {k[5], k[6], k[7]},
            {k[2], k[3]},
            camera.projection == Projection::perspective && std::ranges::any_of(k, is_set)};
}

LensView resized(LensView picture, Size size) {
    const Vec2 scale = Vec2(size.width, size.height) / Vec2(picture.view.size.width, picture.view.size.height);
    picture.view.size = size;
    picture.lens.focal *= scale;
    picture.lens.principal *= scale;
    return picture;
}

std::vector<View> views_for(const LensView& picture, const gpu::Rect& area) {
    if (picture.is_panoramic()) return faces_of(picture, area);
    if (picture.lens.distorts) return {undistorted_view(picture.view, picture.lens, area)};
    if (area.size == picture.view.size) return {picture.view};
    View view = picture.view.part(area.corner, area.size);
    view.region = region_of(area, picture.view.size);
    return {view};
}

Vec4 region_of(const gpu::Rect& area, Size whole) {
    return Vec4(area.corner, area.size.width, area.size.height) /
           Vec4(whole.width, whole.height, whole.width, whole.height);
}

}  // namespace lambent
