#include "render/deferred/deferred.h"

#include "core/math.h"
#include "render/deferred/records.h"

namespace lambent {

Slots add_gbuffer(const FrameContext& frame, const CullRequest& camera, const Lights& lights, OcclusionHistory& history,
                  Canvas& canvas) {
    const ImageId first = frame.graph.create_image("g-buffer", {camera.view.size, gpu::Format::rgba32u});
    const ImageId second = frame.graph.create_image("g-buffer", {camera.view.size, gpu::Format::rgba32u});
    Program program{"g-buffer", frame.slots.materials + lights.slots, "deferred/gbuffer.frag", Interest::stored_surface,
                    lights.sources};
    program.carried = shows_motion(frame, camera.view) ? shader::carries_motion : 0;
    canvas.solids =
        add_solids(frame, camera, &history, {{canvas.thin, first, second}, canvas.depth, true, true}, program);
    return {{"depth", canvas.depth}, {"thin", canvas.thin}, {"first", first}, {"second", second}};
}

void add_deferred_lighting(const FrameContext& frame, const View& view, const Lights& lights, const Slots& gbuffer,
                           const Canvas& canvas) {
    const MaterialTable& materials = frame.scene.materials();
    std::map<std::uint32_t, std::uint32_t> programs{{shader::model_standard, 0}};  // by model
    for (const DrawGroup& group : frame.scene.batches().layout().groups) {
        if (!group.state.layered) programs.try_emplace(materials.model_of(group.state.program), group.state.program);
    }
    const Slots slots = frame.slots.geometry + frame.slots.materials + lights.slots + gbuffer +
                        Slots{{"view", frame.graph.upload_value(view.record())}};
    const ImageId reflectors = lights.sources & shader::source_ssr
                                   ? canvas.reflectors
                                   : frame.graph.create_image("unused", {{1, 1}, gpu::Format::rgba32u});
    for (const auto& [model, program] : programs) {
        const Mode mode = model == shader::model_standard ? Mode::write : Mode::modify;
        frame.graph.add_compute(
            {.name = "deferred lighting",
             .pipeline = {.shaders = {"deferred/lighting.comp"},
                          .constants = {0, 0, 0, frame.is_cpu(), lights.sources & ~shader::source_height_fog, 0, model},
                          .code = materials.code_of(program)},
             .slots = slots + Slots{{"color", canvas.color, mode}, {"reflectors", reflectors, mode}},
             .groups = divide_up(view.size, shader::lighting_tile).area()});
    }
}

}  // namespace lambent
