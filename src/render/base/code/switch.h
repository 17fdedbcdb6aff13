// Several users' shaders in one program, for rays, which may hit any of them.
#pragma once

#include "render/base/code/compiler.h"

namespace lambent {

// For a blank Shader. Each hook becomes a switch on the program of the material that was entered.
Extras switch_between(const std::map<std::uint32_t, const Shader*>& programs);

}  // namespace lambent
