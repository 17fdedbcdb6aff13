// Collada 1.4 and 1.5.
#include "assets/collada/nodes.h"
#include "assets/formats.h"

namespace lambent {

Model read_collada(const std::filesystem::path& file) {
    const collada::Document document(file);
    Model model;
    collada::Hierarchy hierarchy = collada::read_nodes(document, model);
    collada::read_meshes(document, hierarchy, model);
    collada::read_cameras_and_lights(document, hierarchy, model);
    collada::read_animations(document, hierarchy, model);
    return model;
}

}  // namespace lambent
