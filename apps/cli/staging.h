// From the arguments to a scene and a view of it.
#pragma once

#include <deque>
#include <future>
#include <mutex>

#include "arguments.h"

namespace lambent::cli {

// Tells a file from any other version of it, wherever its folder has moved.
std::size_t digest_of(const std::filesystem::path& file, std::span<const std::uint8_t> contents);

// The panoramas that inputs were last lit by. A renderer knows one again only if it is the very same asset.
class Panoramas {
public:
    struct Panorama {
        Asset<HdrImage> image;
        std::size_t digest = 0;
    };
    std::shared_future<Panorama> load(const std::filesystem::path& file);

private:
    std::mutex mutex_;
    std::deque<std::pair<std::filesystem::path, std::shared_future<Panorama>>> recent_;
};

// Loads the input and the sky side by side, and applies every option that changes the scene.
Scene stage_scene(const Arguments& arguments, Panoramas& panoramas);

// For a turntable, that of its first frame.
Camera stage_camera(Camera camera, const Arguments& arguments);
Viewpoint stage_viewpoint(Scene& scene, const Arguments& arguments);
// Where the camera turns about.
DVec3 pivot_of(const Scene& scene, const Arguments& arguments);

// Names as they can be given to an option: quoted, or as an index where there is none.
std::string list_names(const std::vector<std::string>& names);
std::vector<std::string> clip_names(const ModelSummary& summary);
std::vector<std::string> camera_names(const Scene& scene);

}  // namespace lambent::cli
