#include "render/scene/decals.h"

#include <algorithm>

#include "core/math.h"

namespace lambent {
namespace {

shader::DecalNode ball_around(const Bounds& box) {
    const auto [high, low] = split(box.center());
    return {high, low, static_cast<float>(box.radius())};
}

}  // namespace

void Decals::rebuild(const Scene& world, MaterialTable& materials) {
    std::vector<Entity> entities = world.all<Decal>();
    std::ranges::stable_sort(entities, {}, [&](Entity entity) { return world.get<Decal>(entity)->order; });
    std::vector<shader::DecalNode> leaves;
    const std::vector<MaterialTable::Entry*> before = std::exchange(entries_, {});
    for (const Entity entity : entities) {
        const Decal& decal = *world.get<Decal>(entity);
        const DMat4 world_from_box = scale(world.world_from_local(entity), DVec3(decal.size));
        if (!world.is_visible(entity) || determinant(world_from_box) == 0.0) continue;
        shader::DecalNode& leaf =
            leaves.emplace_back(ball_around(Bounds{DVec3(-0.5), DVec3(0.5)}.transformed(world_from_box)));
        leaf.material = entries_.emplace_back(&materials.acquire(world, entity, MaterialUse::decal))->index;
        leaf.box_from_world = inverse(DMat3(world_from_box));
        leaf.least_cosine = std::cos(glm::radians(decal.max_angle)) - (decal.max_angle == 180.0f ? 1.0f : 0.0f);
    }
    for (MaterialTable::Entry* entry : before) materials.release(*entry);
    nodes_.clear();
    if (!leaves.empty()) add_tree(leaves);
    materials.has_decals = !leaves.empty();
}

// Their order must stay, so the tree is of runs. Those that were made one after another are mostly close together.
void Decals::add_tree(std::span<const shader::DecalNode> leaves) {
    const std::size_t own = nodes_.size();
    if (leaves.size() == 1) {
        nodes_.push_back(leaves[0]);
    } else {
        Bounds box;
        for (const shader::DecalNode& leaf : leaves) {
            const DVec3 center = DVec3(leaf.center_high) + DVec3(leaf.center_low);
            box.add(grown({center, center}, leaf.radius));
        }
        nodes_.push_back(ball_around(box));
        add_tree(leaves.first(leaves.size() / 2));
        add_tree(leaves.subspan(leaves.size() / 2));
    }
    nodes_[own].next = nodes_.size();
}

}  // namespace lambent
