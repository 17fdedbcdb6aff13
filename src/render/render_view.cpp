// The order of a frame.
#include "render/render_view.h"

#include "render/forward/forward.h"
#include "render/transmission/backdrop.h"

namespace lambent {

ImageId render_view(const FrameContext& frame, const View& view, const Sky* sky, ViewHistory& history) {
    const CullRequest camera{view, view.planes(), false, frame.settings.geometry.backface_culling};
    const SunShadows shadows = add_sun_shadows(frame, view, history.shadows);
    const Lights lights = gather_lights(frame, view, sky, shadows);

    const RenderTarget target = add_opaque(frame, camera, lights, history.occlusion);
    const ImageId color = target.color.value_or(ImageId{});
    const std::vector<SortedInstance> transparent = sort_instances(frame, camera);
    const bool transmits = !transparent.empty() && frame.scene.materials().has_transmission();
    const Slot backdrop = transmits ? add_backdrop(frame.graph, color) : Slot{"backdrop", frame.blanks.color};
    if (sky && frame.settings.background.mode == BackgroundMode::sky) add_background(frame, view, *sky, target);
    if (!transparent.empty()) add_transparent(frame, camera, lights, transparent, backdrop, target);
    return color;
}

}  // namespace lambent
