#pragma once

#include <list>

#include "render/base/panorama/background.h"
#include "render/base/view/view.h"
#include "render/scene/gpu_scene.h"
#include "render/shading/lights/ambient_light.h"

namespace lambent {

// All that a sky's maps are made from.
struct SkyRecipe {
    SkySource source = SkySource::none;  // automatic stands for the images
    Asset<HdrImage> panorama;
    CubeFaces faces;
    Vec3 color{0.0f};
    Vec3 to_sun{0.0f};
    float haze = 0.0f;
    Studio studio = Studio::soft;
    bool takes_sun_out = false;

    bool operator==(const SkyRecipe&) const = default;
};

// Whether its lights are meant to light it, so that it needs no studio.
bool has_own_lighting(const Scene& world, const GpuScene& scene);

// The sun that has been taken out of the sky, if one has.
std::optional<PlacedLight> sun_of(const AmbientLight& ambient, const ShadowSettings& shadows);

// The last few skies, since the scenes of a batch take turns with them.
class SkyCache {
public:
    // Its sky lasts until the next call.
    AmbientLight ambient_light(gpu::Device& device, const GpuScene& scene, const Settings& settings);
    std::size_t made() const { return made_; }

private:
    struct Entry {
        SkyRecipe recipe;
        Sky maps;
        float scale = 1.0f;  // from a texel to the panorama's radiance
    };
    const Entry& get(gpu::Device& device, const SkyRecipe& recipe);

    std::list<Entry> skies_;  // the latest first
    std::size_t made_ = 0;
};

// The user's shader for the sky, if there is one.
class SkyShader {
public:
    void sync(const SceneUpdate& update, MaterialTable& materials);
    const MaterialTable::Entry* entry() const { return entry_; }

private:
    MaterialTable::Entry* entry_ = nullptr;
};

// A pixel that spans many texels of the panorama averages up to `max_taps` of them each way.
Background background_of(const GpuScene& scene, const View& view, float exposure, const AmbientLight& ambient,
                         std::uint32_t max_taps, const SkySettings& settings);

// Fills what nothing has been drawn over, if there is a sky or a shader for one.
void add_background(FrameGraph& graph, const SceneResources& scene, const View& view, float exposure,
                    const Background& background, const SkyShader& code, const RenderTarget& target);

}  // namespace lambent
