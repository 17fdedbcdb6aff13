// The nearest transmissive surface of each pixel bends and blurs what lies behind it.
#pragma once

#include "render/denoise/denoise.h"
#include "render/transparency/avboit.h"

namespace lambent {

// The depth of those surfaces alone; 0 where there is none.
ImageId add_glass_depth(const FrameContext& frame, const View& view, const DrawList& glass);
// Gives the lights the canvas as it is now, under any layers, for transmissive surfaces to look into.
Lights with_backdrop(const FrameContext& frame, const View& view, Lights lights, const Canvas& canvas,
                     const std::optional<LayerSums>& layers);
// Or what rays have found in them.
Lights with_traced_glass(Lights lights, const Canvas& canvas, const Signal& signal);
// Shades them, with lights from either of those.
void add_glass(const FrameContext& frame, const View& view, const Lights& lights, const DrawList& glass,
               ImageId glass_depth, const Canvas& canvas);

}  // namespace lambent
