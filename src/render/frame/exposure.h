// Chooses a picture's exposure from what its meters read.
#pragma once

#include <functional>

#include "lambent/renderer.h"

namespace lambent {

struct MeterReadings {
    std::span<const float> reflected;
    std::span<const float> incident;  // empty unless that was asked for
};

// Draws the first sample with so many stops added to the settings' exposure, and reads the meters.
using MeteredDraw = std::function<MeterReadings(float stops, bool meters_incident_light)>;

struct MeteringRequest {
    ExposureSettings settings;
    bool in_motion = false;
    bool is_camera_cut = false;
    bool may_blow_out = false;  // going by the lights alone
    bool has_lamps = false;
    double time = 0.0;  // the scene's
};

class Exposure {
public:
    // The stops to add, if they are known without metering.
    std::optional<float> known_stops(const ExposureSettings& settings, const RenderOptions& options);
    // Draws the first sample, more than once if that shows the exposure to be wrong. Returns the stops of the last.
    float meter(const MeteringRequest& request, const MeteredDraw& draw);

private:
    std::optional<float> next_stops_;   // for the next frame in motion
    std::optional<float> guard_stops_;  // that the guard last chose
    bool is_in_doubt_ = false;          // the picture is out of range, so the light that arrives must be metered
    double time_ = 0.0;
};

}  // namespace lambent
