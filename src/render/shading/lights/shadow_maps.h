// Shadow maps, as shading reads them.
#pragma once

#include <map>

#include "graph/frame_graph.h"
#include "render/shading/lights/shadow_records.h"

namespace lambent {

struct SunShadows {
    std::vector<shader::SunShadow> of_sun;  // in the order of the scene's suns; empty if there are no maps
    std::optional<ImageId> atlas;           // none if no sun has a cascade
};

struct LampShadows {
    std::vector<shader::LampShadow> records;
    std::map<Entity, std::uint32_t> index_of;
    std::optional<ImageId> atlas;  // none if no lamp has a map
};

}  // namespace lambent
