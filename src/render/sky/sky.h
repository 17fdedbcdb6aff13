#pragma once

#include <list>

#include "render/frame_context.h"
#include "render/sky/records.h"
#include "render/view/view.h"

namespace lambent {

// All that a sky's maps are made from.
struct SkyRecipe {
    SkySource source = SkySource::none;  // automatic stands for the images
    Asset<HdrImage> panorama;
    CubeFaces faces;
    Vec3 color{0.0f};
    Vec3 to_sun{0.0f};
    float haze = 0.0f;

    bool operator==(const SkyRecipe&) const = default;
};

SkyRecipe choose_sky(const SkySettings& settings, const Scene& world, const GpuScene& scene);

// Its radiance, before Sky::scale_in.
std::shared_ptr<const HdrImage> panorama_of(const SkyRecipe& recipe);

struct SkyTickets;

// A sky's maps on the device.
struct Sky {
    Sky(gpu::Device& device, SkyRecipe chosen);

    SkyRecipe recipe;
    gpu::ImageView panorama;
    gpu::ImageView atlas;
    shader::SkyLevels levels{};
    float scale = 1.0f;
    float brightest_diffuse = 0.0f;  // the most luminance that it gives a white surface, before scale_in
    mutable std::shared_ptr<const SkyTickets> tickets;  // once rays have needed them

    // From a texel to exposed radiance.
    float scale_in(const FrameContext& frame) const;
    // Radians about +Y.
    float turn_in(const FrameContext& frame) const;
};

// The last few skies, since the scenes of a batch take turns with them.
class SkyCache {
public:
    // Null for no sky. It lasts until the next call.
    const Sky* get(gpu::Device& device, SkyRecipe recipe);
    std::size_t made() const { return made_; }

private:
    std::list<Sky> skies_;  // the latest first
    std::size_t made_ = 0;
};

// Fills what nothing has been drawn over, if there is a sky or a shader for one.
void add_background(const FrameContext& frame, const View& view, const Sky* sky, const RenderTarget& target);

}  // namespace lambent
