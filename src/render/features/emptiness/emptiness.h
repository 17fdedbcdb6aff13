// A picture with nothing in it is seldom what was meant, and in a batch nobody would notice.
#pragma once

#include "graph/frame_graph.h"
#include "render/base/view/view.h"

namespace lambent {

// Gives one word, with the contents_ bits.
BufferId add_contents_check(FrameGraph& graph, ImageId light);

// Each names the likeliest cause.
void warn_if_empty(std::uint32_t contents, const Scene& scene, const Settings& settings, const View& view,
                   const FrameStats& stats);
void warn_if_empty(const Channels& channels, const Scene& scene, const View& view);

}  // namespace lambent
