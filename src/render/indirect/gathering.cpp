#include "render/indirect/gathering.h"

#include "core/math.h"
#include "render/rays/tracing.h"

namespace lambent {

Gathering::Gathering(const FrameContext& own_frame, const View& own_view, const Lights& own_lights,
                     const Surroundings& around, LightSources& tables)
    : frame(own_frame), view(own_view), lights(own_lights) {
    const Settings& settings = frame.settings;
    // Rays reach lamps that light nothing in view.
    const std::vector<VisibleLamp> lamps = cull_lamps(frame, view, {});
    const bool is_simplified = frame.detail.copies_that_pay != std::numeric_limits<std::size_t>::max();
    params = {.sample_count = 1,
              .shades_hits = true,
              .is_still = !frame.in_motion,
              .crossings = static_cast<std::uint32_t>(settings.refraction.crossings),
              .lift = 0.25f + (is_simplified ? frame.detail.allowed_error : 0.0f),
              .sky_turn = around.sky ? around.sky->turn_in(frame) / (2.0f * pi) : 0.0f,
              .lamp_count = static_cast<std::uint32_t>(lamps.size()),
              .slot_count = frame.scene.batches().slot_count(),
              .miss_above = frame.exposure * settings.reflections.miss.sky,
              .miss_below = frame.exposure * settings.reflections.miss.ground};
    slots_ = Slots{{"lamps", upload_lamps(frame, lamps, around.lamp_shadows)}} + tables.flush(frame, around.sky);
    has_glows_ = tables.has_glows();
}

// At a hit, shade() gives the light from around. Suns and lamps get rays, and fog lies before the eye alone.
void Gathering::add(ComputePass pass) const {
    using namespace shader;
    pass.pipeline.constants[4] =
        lights.sources & (source_sky | source_hemisphere | source_surfels | source_caustics_at_hits);
    pass.pipeline.constants[5] = has_glows_;
    pass.slots = pass.slots + slots_ + lights.slots;
    add_tracing(frame, view, std::move(pass));
}

}  // namespace lambent
