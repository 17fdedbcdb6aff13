#include "assets/formats.h"
#include "assets/gltf/sections.h"

namespace lambent {

Model read_gltf(const std::filesystem::path& file) {
    return gltf::read_model({file, read_file(file)});
}

Model gltf::read_model(const Document& document) {
    Model model;
    for (const Json& extension : document["extensionsUsed"].items()) model.extensions.push_back(extension.string());
    gltf::read_materials(document, model);
    gltf::read_meshes(document, model);
    gltf::read_nodes(document, model);
    gltf::read_animations(document, model);
    return model;
}

}  // namespace lambent
