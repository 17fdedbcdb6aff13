#pragma once

#include "render/base/frame_info.h"
#include "render/shading/lights/ambient_light.h"
#include "render/shading/lights/clusters.h"
#include "render/shading/lights/shadow_maps.h"

namespace lambent {

struct LightSettings {
    ShadowSettings shadows;
    FogSettings fog;
    HeightFogSettings height_fog;
    float direct_occlusion = 0.0f;
    float roughest_reflection = 0.0f;
    std::optional<Vec3> background;  // that glass shows in place of the sky; linear, with white at 1
};

// What every view is lit by: suns, lamps and their shadow maps, the ambient light, and the air.
struct ViewLights {
    shader::Lighting record{};
    std::uint32_t sources = 0;  // the source_ bits of these
    DVec3 origin{0.0};          // of the view
    const Sky* sky = nullptr;
    gpu::BufferRange suns;
    gpu::BufferRange lamps;
    std::optional<Clusters> clusters;
    std::optional<ImageId> sun_atlas;
    std::optional<ImageId> lamp_atlas;
    gpu::BufferRange lamp_shadows;
};

enum class LampReach {
    in_view,     // those that light what the view sees, in clusters
    everywhere,  // all of them, for rays, which pick among them
};

ViewLights add_lights(FrameGraph& graph, const SceneResources& scene, const FrameInfo& frame, const View& view,
                      const AmbientLight& ambient, const SunShadows& sun_shadows, const LampShadows& lamp_shadows,
                      LampReach reach, const LightSettings& settings);

}  // namespace lambent
