// Metering. It looks at meshes alone, because a dark or a bright background says nothing of how to expose them.
#pragma once

#include "render/lighting/lights.h"

namespace lambent {

// Each of these gives a buffer of floats, for a grid of points of the picture. Where no mesh is, they are negative.

// The luminance that leaves the surfaces, as a camera's meter reads it.
BufferId add_metering(FrameGraph& graph, ImageId light);
// The luminance that a white surface would have in their place, as an incident-light meter reads it.
BufferId add_incident_metering(const FrameContext& frame, const View& view, const Lights& lights, ImageId depth);
// The same where light has been traced: what leaves each surface, over its albedo.
BufferId add_traced_incident_metering(const FrameContext& frame, const View& view, ImageId light);

// False if it is plain, without a meter, that no light of the scene is too bright for the exposure that is set.
bool may_blow_out(const FrameContext& frame, const Sky* sky);

// Floats hold any light, so the guard leaves linear output alone.
inline bool is_metered(ExposureMode mode, Output output) {
    return mode == ExposureMode::automatic || (mode == ExposureMode::guarded && output != Output::linear);
}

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
