#pragma once

#include <array>

#include "render/scene/gpu_scene.h"
#include "render/shading/lights/ambient_light.h"

namespace lambent {

// Follows all that lights a scene, from frame to frame.
class LightChanges {
public:
    // The parts of the world in which bounced light is no longer what it was at the last call.
    std::vector<Bounds> since_last(const GpuScene& scene, const AmbientLight& ambient);

private:
    // What reaches everywhere.
    struct Surrounding {
        std::uint64_t sky = 0;
        Vec2 sky_scale_and_turn{0.0f};
        std::array<Vec3, 3> ambient{};
        std::uint64_t materials = 0;

        bool operator==(const Surrounding&) const = default;
    };

    Surrounding surrounding_;
    std::map<Entity, PlacedLight> lights_;
    std::uint64_t update_ = 0;
};

}  // namespace lambent
