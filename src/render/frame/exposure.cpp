#include "render/frame/exposure.h"

#include "core/text.h"
#include "render/features/metering/metering.h"

namespace lambent {

std::optional<float> Exposure::known_stops(const ExposureSettings& settings, const RenderOptions& options) {
    const bool is_held =
        settings.mode == ExposureMode::guarded && options.holds_exposure && !options.cut && guard_stops_;
    if (settings.mode != ExposureMode::manual && !is_held) return std::nullopt;
    next_stops_.reset();
    return is_held ? guard_stops_ : 0.0f;
}

float Exposure::meter(const MeteringRequest& request, const MeteredDraw& draw) {
    const ExposureSettings& settings = request.settings;
    const bool is_guarded = settings.mode == ExposureMode::guarded;
    // In motion each frame meters for the next. Otherwise a try that is too bright for half floats takes another.
    const std::optional<float> earlier = std::exchange(next_stops_, {});
    const bool follows = request.in_motion && !request.is_camera_cut && earlier;
    float next = follows ? *earlier : 0.0f;
    float stops = next;
    is_in_doubt_ &= follows;
    bool may_probe = !follows && request.has_lamps;
    for (int tries = follows ? 1 : 6; tries > 0; --tries) {
        stops = next;
        const auto [reflected, incident] = draw(stops, is_guarded && (is_in_doubt_ || request.may_blow_out));
        const Meter picture(reflected);
        if (picture.is_blank()) {
            // A lamp reaches only as far as it shows, so a dim one may have left nothing to meter.
            if (!follows) next = std::exchange(may_probe, false) ? 16.0f : 0.0f;
        } else if (!is_guarded) {
            next += picture.correction() + settings.ev;
        } else {
            // The picture may be of dark things, or of emissive ones, which only the light that arrives can tell.
            is_in_doubt_ = picture.guard(next) != 0.0f;
            if (is_in_doubt_ && incident.empty()) continue;
            next = incident.empty() ? 0.0f : guard_by_light(reflected, incident, next);
        }
        if (std::abs(next - stops) < 0.05f) break;
    }
    if (is_guarded) guard_stops_ = stops;
    if (is_guarded && stops != 0.0f && !follows) {
        warn(
            text("at exposure {} the picture would be {}, so it was drawn at {:.1f}; set the exposure, or the lights, "
                 "to choose another",
                 settings.ev, stops < 0.0f ? "blown out" : "black", settings.ev + stops));
    }
    // A scene whose time stands still is taken to be drawn sixty times a second.
    const double elapsed = request.time - std::exchange(time_, request.time);
    const auto lag = static_cast<float>(std::exp(-(elapsed > 0.0 ? elapsed : 1.0 / 60.0) / settings.adaptation));
    if (request.in_motion) next_stops_ = std::lerp(next, stops, lag);
    return stops;
}

}  // namespace lambent
