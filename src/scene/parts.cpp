#include "scene/parts.h"

#include "core/text.h"
#include "scene/unfold.h"

namespace lambent {

std::vector<std::pair<std::string, Entity>> parts_of(const Scene& scene, Entity owner) {
    std::vector<std::pair<std::string, Entity>> parts;
    const Unfolded* unfolded = unfolded_of(scene, owner);
    if (!unfolded || !unfolded->source.model) return parts;
    std::map<std::string, int> uses;
    const auto add = [&](const std::string& name, Entity entity) {
        const int use = ++uses[name];
        if (entity) parts.emplace_back(use == 1 && !name.empty() ? name : text("{}#{}", name, use), entity);
    };
    const Model& model = *unfolded->source.model;
    for (std::size_t i = 0; i < model.nodes.size(); ++i) add(model.nodes[i].name, unfolded->nodes[i]);
    for (std::size_t i = 0; i < model.materials.size(); ++i) add(model.materials[i].name, unfolded->materials[i]);
    return parts;
}

}  // namespace lambent
