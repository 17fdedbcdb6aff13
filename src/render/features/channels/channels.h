#pragma once

#include "render/base/readback.h"
#include "render/base/view/lens.h"
#include "render/features/channels/records.h"
#include "render/raster/drawable.h"
#include "render/tracing/tracer.h"
#include "scene/objects.h"

namespace lambent {

// What serves from picture to picture.
struct ChannelMemory {
    Readback samples;
    Readback surfaces;
    Readback hidden;
    std::array<Readback, 6> sightings;  // one for each face of a panorama
    std::uint32_t hidden_layers = 2;    // that there is room for, on average over a band's pixels
};

// Fills the channels of one picture, a band of rows to a frame, so that the device's memory does not grow with it.
class ChannelTaker {
public:
    ChannelTaker(const Scene& world, const GpuScene& scene, const LensView& camera, const LensView& past,
                 const RenderOptions& options, ChannelMemory& memory);

    bool is_done() const { return row_ == camera_.view.size.height; }
    void add_band(FrameGraph& graph, const Tracer& tracer, bool culls_back_faces) const;
    // For the same band: what rays cannot hit.
    void add_sightings(FrameGraph& graph, Drawable& drawable, const GeometrySettings& settings);
    // Once that frame has run. If the hidden surfaces did not fit, the next band is the same one, with more room.
    void take_band();
    // Once it is done.
    void finish(const Camera& camera, Frame& frame);

private:
    struct Sighted {
        float depth = 0.0f;
        Vec3 position;  // relative
        SlotOwner owner;
    };

    void number(const GpuScene& scene, const RenderOptions& options);
    Size band() const;
    std::uint32_t hidden_capacity() const;
    void take_hidden(std::span<const shader::HiddenSurface> hidden);
    std::optional<Sighted> sighted_at(const glm::uvec2& pixel) const;
    void put(const glm::uvec2& pixel, float depth, const shader::SurfaceSample& surface, std::uint32_t id,
             std::uint32_t material);
    void note_hidden(std::uint32_t id, const glm::uvec2& pixel);

    const Scene& world_;
    LensView camera_;
    LensView past_;
    ChannelMemory& memory_;
    bool labels_;
    bool takes_surfaces_;
    Channels channels_;
    std::uint32_t row_ = 0;
    std::optional<ObjectNumbers> numbers_;
    std::vector<std::pair<View, std::vector<SlotOwner>>> sightings_;  // of the band
    std::map<Entity, std::uint32_t> id_of_owner_;                     // of a material
    std::vector<std::uint32_t> id_of_slot_;
    std::vector<std::uint32_t> id_of_material_;
    std::vector<std::uint32_t> class_of_object_;
    std::vector<std::vector<glm::u16vec2>> hidden_pixels_;  // of each labelled object
};

}  // namespace lambent
