#include "document/clipboard.h"

#include "document/namer.h"
#include "document/operations.h"
#include "scene/patch.h"

namespace lambent::editor {

void Clipboard::copy(const Scene& scene, const std::set<Entity>& entities) {
    const std::vector<Entity> tops = tops_of(scene, entities);
    for (const Entity entity : tops) refuse_part(scene, entity, "copied without it");
    *this = {};
    source_ = identity_of(scene);
    std::map<Entity, Entity> stand_ins;
    const auto stand_in = [&](Entity other) {
        if (!scene.contains(other)) return Entity();
        Entity& own = stand_ins[other];
        if (!own)
            own =
                is_shared_material(scene, other) ? copy_entities(scene, {&other, 1}, held_, {})[other] : held_.create();
        originals_[own] = other;
        return own;
    };
    std::map<Entity, Entity> copies = copy_entities(scene, tops, held_, {}, stand_in);
    for (const Entity top : tops) {
        tops_.push_back(copies[top]);
        if (scene.parent(top)) held_.set(copies[top], Transform::from_matrix(scene.world_from_local(top)));
    }
}

std::vector<Entity> Clipboard::paste(Scene& scene) const {
    Namer namer(scene);
    std::map<Entity, Entity> others;
    for (const auto& [stand_in, original] : originals_) {
        if (identity_of(scene) == source_ && scene.contains(original)) {
            others[stand_in] = original;
        } else if (held_.get<Material>(stand_in)) {
            others.merge(copy_entities(held_, {&stand_in, 1}, scene, {}));
        }
    }
    std::map<Entity, Entity> copies = copy_entities(held_, tops_, scene, {}, redirection_by(others));
    std::vector<Entity> pasted;
    for (const Entity top : tops_) scene.rename(pasted.emplace_back(copies[top]), namer(held_.name(top)));
    age_by_order(scene);
    return pasted;
}

}  // namespace lambent::editor
