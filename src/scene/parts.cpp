#include "scene/parts.h"

#include <ranges>
#include <set>

#include "core/text.h"
#include "scene/prefab.h"

namespace lambent {
namespace {

class Keyer {
public:
    Parts parts;

    void add(const std::string& name, Entity entity) {
        const int use = ++uses_[name];
        std::string key = use == 1 && !name.empty() ? name : text("{}#{}", name, use);
        while (!keys_.insert(key).second) key += '#';  // a name may itself end in a number
        if (entity) parts.emplace_back(std::move(key), entity);
    }

private:
    std::map<std::string, int> uses_;
    std::set<std::string> keys_;
};

}  // namespace

Parts parts_of(const Scene& scene, Entity owner) {
    const Unfolded* unfolded = unfolded_of(scene, owner);
    Keyer keyer;
    if (unfolded && unfolded->link.source) {
        for (const auto& [original, copy] : std::views::zip(unfolded->link.source->parts, unfolded->link.parts)) {
            if (copy) keyer.parts.emplace_back(original.first, copy);
        }
    } else if (unfolded && unfolded->source.model) {
        const Model& model = *unfolded->source.model;
        for (const auto& [node, entity] : std::views::zip(model.nodes, unfolded->nodes)) keyer.add(node.name, entity);
        for (const auto& [material, entity] : std::views::zip(model.materials, unfolded->materials))
            keyer.add(material.name, entity);
    }
    return std::move(keyer.parts);
}

// In the order of the file, which that of their births need not be.
Parts own_parts(const Scene& scene) {
    Keyer keyer;
    std::set<Entity> inner;
    for (std::vector open(std::from_range, scene.children() | std::views::reverse); !open.empty();) {
        const Entity entity = open.back();
        open.pop_back();
        open.append_range(scene.children(entity) | std::views::reverse);
        inner.insert_range(parts_of(scene, entity) | std::views::values);
        if (!inner.contains(entity)) keyer.add(scene.name(entity), entity);
    }
    return std::move(keyer.parts);
}

Parts with_inner_parts(const Scene& scene, Parts parts) {
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (!scene.contains(parts[i].second)) continue;
        for (const auto& [key, part] : parts_of(scene, parts[i].second))
            parts.emplace_back(parts[i].first + "\n" + key, part);
    }
    std::erase_if(parts, [&](const auto& part) { return !scene.contains(part.second); });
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
