#include "render/features/fog/fog.h"

#include "render/base/screen.h"

namespace lambent {

void add_height_fog(FrameGraph& graph, const View& view, const Lighting& lighting, ImageId depth, ImageId target) {
    add_screen_pass(
        graph,
        {.name = "height fog",
         .pipeline = {.shaders = {"features/fog/height_fog.frag"},
                      .constants = lighting.constants(shader::source_sun_shadows | shader::source_lamp_shadows),
                      .blend = gpu::Blend::over},
         .slots = lighting.slots(graph) + Slots{slot_of(graph, view), {"depth", depth}}},
        {{target}});
}

}  // namespace lambent
