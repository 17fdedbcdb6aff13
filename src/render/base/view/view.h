#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "graph/frame_graph.h"
#include "lambent/renderer.h"
#include "render/base/view/records.h"

namespace lambent {

enum class ViewRole { main, texture, mirror, capture, shadow };

// How the pixels of a sheet lie over the view that they are the samples of. See lattice.h.
struct Sheet {
    glm::mat3x2 uv_from_pixel{1.0f};  // from 0 to 1 over that view
    Vec2 sampled_size{1.0f};          // of that view, in its own pixels
    Mat3 upright_axes{1.0f};          // that view's
    float density = 1.0f;             // the sheet's pixels along one of that view's
    bool is_alone = true;             // it holds all the samples
    bool is_trimmed = false;          // nothing is drawn where it reaches past that view
};

// A camera or a shadow map, as passes see it. Depths are metres along its axis.
struct View {
    ViewRole role = ViewRole::main;
    DVec3 origin{0.0};
    Mat3 axes{1.0f};  // right, up and back
    bool perspective = true;
    bool in_pixels = false;  // what is 2D keeps to whole pixels, and shows at any depth
    Vec2 half_size{1.0f};    // metres; under perspective, at a depth of one metre
    Vec2 center{0.0f};       // of the picture, from the axis; likewise
    float near = 0.0f;
    float far = 0.0f;             // may be infinite under perspective
    std::optional<Vec4> oblique;  // a relative plane that takes the near plane's place
    Size size;
    Vec4 region{0.0f, 0.0f, 1.0f, 1.0f};  // the offset and size of its share of the picture, if it is a tile of one
    Vec2 jitter{0.0f};                    // pixels
    float point_size = 1.0f;              // pixels
    float point_scale = 1.0f;             // of point clouds
    float texture_bias = 0.0f;
    // A decal's step towards the eye, in pixels, where the rasteriser snaps vertices to 1/256 of one. Two triangles of
    // one plane then differ by less unless it is seen nearly edge on.
    float lift = 1.0f / 30.0f;
    float dither = 0.0f;                          // moves the pattern that thins out distant cut-outs
    std::uint32_t seed = 0;                       // of the noise of rays
    std::optional<Mat4> past_clip_from_relative;  // if the view follows surfaces from frame to frame

    std::optional<Sheet> sheet;
    bool culls = true;  // else the host takes everything to be in sight

    Vec3 forward() const { return -axes[2]; }
    // Its pixels along one of the picture's.
    float density() const { return sheet ? sheet->density : 1.0f; }

    float pixel_size_at(float depth) const {
        return 2.0f * (perspective ? depth : 1.0f) * half_size.y / static_cast<float>(size.height);
    }
    // The same at a depth of one metre, across and up. They differ only under a calibration.
    Vec2 pixel_sides() const { return 2.0f * half_size / Vec2(size.width, size.height); }
    // Where a point of the view's own space, at a depth above 0, is seen. Pixels run from the top left.
    Vec2 pixel_of(const Vec2& point, float depth) const;
    // The least and the greatest depth in a box.
    std::pair<double, double> depths_of(const Bounds& box) const;

    // A view of so many pixels, each that many of this one's wide, from a corner on. It is a picture of its own.
    View part(const Vec2& corner, Size pixels, float step = 1.0f) const;
    bool is_tile() const { return region.z < 1.0f || region.w < 1.0f; }
    // The picture that it is a tile of, or itself. What must be alike in all tiles goes by this.
    View whole() const;
    // The same, and small enough to be drawn in one piece.
    View overview() const;

    // The rest is in relative space.
    shader::View record() const;
    // They face inwards, and leave room for any jitter and for points.
    std::vector<Vec4> planes() const;
    // Of the part between two depths. An index's bits choose right, up and far.
    std::array<DVec3, 8> corners(float from, float to) const;
};

// For view.glsl.
inline Slot slot_of(FrameGraph& graph, const View& view) {
    shader::View record = view.record();
    record.lift *= 256.0f * graph.device.capabilities().vertex_snap;
    return {"view", graph.upload_value(record)};
}

// A camera without its distortion, in pixels from the picture's corner.
struct Pinhole {
    glm::dvec2 focal;  // for each metre at a depth of one
    glm::dvec2 principal;
};

// A panorama is drawn in perspective views.
inline bool has_perspective(const Camera& camera) {
    return camera.projection == Projection::perspective || camera.is_panoramic();
}

Pinhole pinhole_of(const Camera& camera, Size size);

// As of the scene's last update.
Viewpoint viewpoint_at(const Scene& scene, Entity camera);
// Clip planes that the camera leaves open are fitted to the bounds.
View make_view(const Viewpoint& viewpoint, Size size, const Bounds& bounds);

inline bool touches(std::span<const Vec4> planes, const Vec3& center, float radius) {
    return std::ranges::all_of(planes, [&](const Vec4& plane) { return dot(plane, Vec4(center, 1.0f)) >= -radius; });
}

bool touches(const View& view, const Bounds& box);

}  // namespace lambent
