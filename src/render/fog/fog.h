#pragma once

#include "render/fog/records.h"
#include "render/lighting/lights.h"

namespace lambent {

shader::Fog describe_fog(const FrameContext& frame);
shader::HeightFog describe_height_fog(const FrameContext& frame, const View& view);

void add_height_fog(const FrameContext& frame, const View& view, const Lights& lights, ImageId color, ImageId depth);

}  // namespace lambent
