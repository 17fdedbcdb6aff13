#include "render/prepass/prepass.h"

namespace lambent {

void add_prepass(const FrameContext& frame, const CullRequest& camera, OcclusionHistory& history, Canvas& canvas,
                 bool writes_thin) {
    Program program = depth_program(frame, "prepass");
    RenderTarget target{{}, canvas.depth, true, true};
    if (writes_thin) {
        program.fragment_shader = "prepass/prepass.frag";
        program.interest = Interest::shape;
        program.carried = shows_motion(frame, camera.view) ? shader::carries_motion : 0;
        target.colors = {canvas.thin};
    }
    canvas.solids = add_solids(frame, camera, &history, target, program);
}

}  // namespace lambent
