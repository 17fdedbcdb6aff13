// Metering. It looks at meshes alone, because a dark or a bright background says nothing of how to expose them.
#pragma once

#include "render/features/metering/records.h"
#include "render/shading/lighting.h"
#include "render/tracing/tracer.h"

namespace lambent {

inline constexpr std::size_t meter_bytes = sizeof(float) * shader::meter_side * shader::meter_side;

// Each of these gives a buffer of floats, for a grid of points of the picture. Where no mesh is, they are negative.

// The luminance that leaves the surfaces, as a camera's meter reads it.
BufferId add_metering(FrameGraph& graph, ImageId light);
// The luminance that a white surface would have in their place, as an incident-light meter reads it.
BufferId add_incident_metering(FrameGraph& graph, const SceneResources& scene, const View& view,
                               const Lighting& lighting, ImageId depth);
// The same where light has been traced: what leaves each surface, over its albedo.
BufferId add_traced_incident_metering(FrameGraph& graph, const Tracer& tracer, const View& view, ImageId light,
                                      float exposure);

// False if it is plain, without a meter, that no light of the scene is too bright for that exposure.
bool may_blow_out(const Scene& world, const GpuScene& scene, const AmbientLight& ambient, float ev);

class Meter {
public:
    // With two readings, a point has the greater.
    explicit Meter(std::span<const float> first, std::span<const float> second = {});

    bool is_blank() const { return readings_.empty(); }
    // The stops to add so that the picture is well exposed.
    float correction() const;
    // The fewest stops that keep a picture from being blown out or black. It was metered with `applied` of them.
    float guard(float applied) const;

private:
    float percentile(std::size_t percent) const { return readings_[readings_.size() * percent / 100]; }

    std::vector<float> readings_;  // those above zero, in order
};

// The guard's stops, by the light that arrives. What glows counts only in a scene that is otherwise dark.
float guard_by_light(std::span<const float> reflected, std::span<const float> incident, float applied);

}  // namespace lambent
