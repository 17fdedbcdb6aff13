#include "render/features/lamp_faces/lamp_faces.h"

#include "render/features/lamp_faces/records.h"

namespace lambent {

void LampFaces::sync(const SceneUpdate& update) {
    if (!update.touches<Light>()) return;
    visible_.assign_range(gpu_.lamps() | std::views::filter([](const PlacedLight& lamp) {
                              return lamp.face && lamp.light.visible && lamp.light.intensity > 0.0f;
                          }));
}

DrawableSummary LampFaces::summary(const Scene& /*world*/) const {
    DrawableSummary summary;
    for (const PlacedLight& lamp : visible_) summary.bounds.add(grown({lamp.position, lamp.position}, lamp.size));
    return summary;
}

void LampFaces::list_draws(FrameGraph& /*graph*/, const DrawRequest& request, ViewDraws& draws) {
    const View& view = request.camera.view;
    // A mirror or a probe that showed one would add to the highlight that it makes anyway.
    if (request.is_diagnostic || view.role >= ViewRole::mirror) return;
    std::vector<shader::LampFaceParams> faces;
    for (const PlacedLight& lamp : visible_) {
        const PlacedLight::Face face = lamp.face.value_or(PlacedLight::Face());
        const Vec3 middle(lamp.position - view.origin);
        if (view.culls && dot(view.perspective ? middle : view.forward(), lamp.direction) >= 0.0f) continue;
        faces.push_back({{face.half_axes[0], face.half_axes[1], middle},
                         request.raster.frame.exposure * lamp.light.intensity / face.area() * lamp.light.color,
                         face.is_disc});
    }
    if (faces.empty()) return;
    draws.ordered.push_back({.add_solid_parts = [view, faces](FrameGraph& graph, const RenderTarget& target) {
        graph.add_raster("area lights", target, {slot_of(graph, view)}, [faces](const PassContext& pass) {
            pass.bind({{"features/lamp_faces/face.vert", "features/lamp_faces/face.frag"}});
            pass.commands.set_state({gpu::DepthTest::write});
            for (const shader::LampFaceParams& face : faces) {
                pass.commands.push_constants(push_constants(face));
                pass.commands.draw(6, 0);
            }
        });
    }});
}

}  // namespace lambent
