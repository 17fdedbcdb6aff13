// What a detector or a pose estimator learns from. docs/training-sets.md describes the files.
#pragma once

#include <array>
#include <functional>

#include "lambent/channels.h"
#include "lambent/viewpoint.h"

namespace lambent {

// Some of a picture's pixels, within the box around them.
struct Mask {
    glm::uvec2 corner{0};
    Pixels<std::uint8_t> inside;  // 1 or 0
    std::size_t pixels = 0;

    // At the size of the picture.
    Pixels<std::uint8_t> whole(Size size) const;
};

// A joint of a skin.
struct Keypoint {
    enum class Sight { outside, hidden, visible };  // COCO's 0, 1 and 2

    std::string name;
    int parent = -1;  // among the object's keypoints
    DVec3 position{0.0};
    Vec2 pixel{0.0f};  // from the picture's corner, so the first pixel's centre is (0.5, 0.5); NaN behind the camera
    Sight sight = Sight::outside;
};

// An object that is in the picture, though others may hide all of it.
struct ObjectLabel {
    struct Part {
        std::shared_ptr<const Geometry> geometry;  // as it is posed
        DMat4 rigid_from_part{1.0};
    };

    std::uint32_t id = 0;  // in the id channel
    Entity entity;
    std::string name;
    std::string category;
    Mask visible;
    Mask amodal;  // what it would cover if it were alone

    DMat4 world_from_rigid{1.0};  // its rotation and translation
    DVec3 scale{1.0};
    Bounds box;                     // in the rigid frame, so with the scale applied
    std::array<Vec2, 8> corners{};  // of that box, in the order of Bounds::corner, as Keypoint::pixel is
    std::vector<Keypoint> keypoints;
    std::vector<Part> parts;

    double visible_share() const { return static_cast<double>(visible.pixels) / static_cast<double>(amodal.pixels); }
};

struct Labels {
    Size size;
    Camera camera;
    DVec4 intrinsics{0.0};         // fx, fy, cx and cy as OpenCV has them; zero unless the camera has perspective
    DMat4 camera_from_world{1.0};  // OpenCV's camera: x right, y down, z ahead
    std::vector<ObjectLabel> objects;
};

// As JSON.
void save_labels(const Labels& labels, const std::filesystem::path& file);

enum class SetFormat { coco, bop, yolo };

// A training set on disk. Any number of processes may add its images, in any order. Each image has a record in a hidden
// folder, from which finish() makes the format's own lists.
struct TrainingSet {
    SetFormat format = SetFormat::coco;
    std::filesystem::path place;  // COCO's .json file, or the folder of the others

    // Where the set keeps that image's picture.
    std::filesystem::path picture_of(std::size_t number) const;
    // The files that every image has, but for COCO's picture. The last is its record, which is written after all else.
    std::vector<std::filesystem::path> files_of(std::size_t number) const;

    // Takes an image out, before its picture is replaced.
    void remove(std::size_t number) const;
    // BOP needs the depth channel. COCO refers to a picture that is saved elsewhere, if one is named.
    void add(std::size_t number, const Image& picture, const Labels& labels, const Channels& channels,
             const std::filesystem::path& saved_picture = {}) const;
    // Lists the images that have been added and belong, and tells how many that is. With none it writes nothing.
    // Classes are numbered in the order given, and any others left out; with none, they are sorted by name.
    std::size_t finish(std::span<const std::string> classes = {},
                       const std::function<bool(std::size_t number)>& belongs = {}) const;
};

}  // namespace lambent
