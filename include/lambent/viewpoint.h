// Where a picture is taken from.
#pragma once

#include <array>
#include <optional>

#include "lambent/scene.h"

namespace lambent {

struct Viewpoint {
    Transform pose;  // in the world
    Camera camera;
};

// What a camera entity sees. With none: the scene's first camera that no texture shows, or else the default Framing.
Viewpoint viewpoint_of(Scene& scene, Size size, Entity camera = {});

struct Framing {
    double azimuth = 31.0;    // degrees, from +Z towards +X
    double elevation = 19.0;  // degrees above the horizon
    double padding = 0.08;    // the share of the picture's side that stays empty at each edge
    float fov = Camera().fov;
    bool all_round = false;  // it fits at every azimuth, about the upright through the middle of its bounds
    // Metres that the picture spans at the scene's middle, from top to bottom, so that a catalogue has one scale. With
    // 0 the scene fills the picture.
    double height = 0.0;
};

// As near as lets the meshes into the picture. A few specks that lie far from all the rest are left out.
Viewpoint frame_scene(Scene& scene, Size size, const Framing& framing = {});

// The left eye's viewpoint and the right's, so many metres apart. Their axes are parallel. With a convergence, their
// pictures are shifted so that what lies at that depth is in the same place in both.
std::array<Viewpoint, 2> stereo_pair(const Viewpoint& middle, Size size, double separation, double convergence = 0.0);

struct Shot {
    Viewpoint viewpoint;
    Size size;
    std::filesystem::path picture;
};

// A NeRF-style transforms.json. Given a size, the cameras are scaled to it.
std::vector<Shot> load_shots(const std::filesystem::path& file, std::optional<Size> size = {});
// Nerfstudio's lens has k1, k2, k3, p1 and p2. One with k4, k5 or k6 is saved as FULL_OPENCV, with a warning.
void save_shots(std::span<const Shot> shots, const std::filesystem::path& file);

}  // namespace lambent
