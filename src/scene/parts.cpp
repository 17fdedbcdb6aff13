#include "scene/parts.h"

#include <ranges>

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

void fill_split_slots(Scene& scene, Entity owner) {
    const Unfolded* unfolded = unfolded_of(scene, owner);
    if (!unfolded || !unfolded->source.model) return;
    const Model& model = *unfolded->source.model;
    for (const auto& [node, entity] : std::views::zip(model.nodes, unfolded->nodes)) {
        const Mesh* mesh = scene.contains(entity) ? scene.get<Mesh>(entity) : nullptr;
        if (!mesh || !node.mesh) continue;
        for (const auto& [slot, part] : std::views::enumerate(model.meshes[*node.mesh])) {
            if (!part.split_from || slot < std::ssize(mesh->materials) || *part.split_from >= mesh->materials.size())
                continue;
            std::vector<Entity>& materials = scene.edit<Mesh>(entity).materials;
            materials.resize(slot + 1);
            materials.back() = materials[*part.split_from];
        }
    }
}

}  // namespace lambent
