#pragma once

#include "assets/collada/document.h"
#include "assets/model.h"

namespace lambent::collada {

struct Materials {
    std::vector<Model::NamedMaterial> list;
    // For each, what its effect calls our two UV sets. An <instance_material> binds those names to a mesh's sets.
    std::vector<std::vector<std::string_view>> uv_names;
    std::map<Element, std::uint32_t> index_of;
};

Materials read_materials(const Document& document);

}  // namespace lambent::collada
