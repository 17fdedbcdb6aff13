#include "scene/overrides.h"

#include <ranges>

#include "scene/material_file.h"
#include "scene/parts.h"
#include "scene/patch.h"
#include "scene/unfold.h"

namespace lambent {
namespace {

template <class Component>
void put(Scene& scene, Entity entity, const std::optional<Component>& component) {
    component ? scene.set(entity, *component) : scene.remove<Component>(entity);
}

template <class Component>
std::optional<Component> copy_of(const Component* component) {
    return component ? std::optional(*component) : std::nullopt;
}

// Sets a component, if it differs, and notes how to put it back.
template <class Component>
void lend(Scene& scene, Entity entity, const std::optional<Component>& wanted,
          std::vector<std::function<void()>>& restorations) {
    const std::optional own = copy_of(scene.get<Component>(entity));
    if (own && wanted ? equal_fields(Codec<Component>::fields(), &*own, &*wanted) : !own && !wanted) return;
    restorations.emplace_back([&scene, entity, own] { put(scene, entity, own); });
    put(scene, entity, wanted);
}

// A file that has been read again since is still the same choice.
template <class T>
bool is_one_file(const Field& field, const void* now, const void* before) {
    const auto file_of = [&](const void* owner) { return static_cast<const Asset<T>*>(field.member(owner))->file; };
    return *field.held == typeid(Asset<T>) && !file_of(now).empty() && file_of(now) == file_of(before);
}

}  // namespace

Pristine::Pristine(const Scene& edited, Entity owner) {
    pair_up(edited, owner, scene.create(), "");
    for (const std::function<void()>& restore : std::exchange(restorations_, {})) restore();
    const Redirection redirect = redirection_by(entity_of_original_);
    for (Part& part : parts | std::views::values | std::views::join) {
        const Entity parent = redirect(scene.parent(part.original));
        part.is_in_place = !edited.contains(part.entity) || edited.parent(part.entity) == parent;
        part.goes_with_parent = !edited.contains(parent);
        redirect_references(scene, part.original, redirect);
    }
}

// What follows from an owner's own components, such as a pose, is no change to its parts.
void Pristine::pair_up(const Scene& edited, Entity owner, Entity own, const std::string& prefix) {
    entity_of_original_[own] = owner;
    const Unfolded* unfolded = edited.contains(owner) ? unfolded_of(edited, owner) : nullptr;
    if (!unfolded) return;
    const Asset<PrefabFile>& prefab = unfolded->link.source;
    lend(scene, own, copy_of(unfolded->source.model ? &unfolded->source : nullptr), restorations_);
    lend(scene, own, prefab ? std::optional(Prefab{prefab}) : std::nullopt, restorations_);
    lend(scene, own, copy_of(edited.get<Animator>(owner)), restorations_);
    scene.update();

    std::map<std::string, Entity> entities(std::from_range, parts_of(edited, owner));
    for (const auto& [key, original] : parts_of(scene, own)) {
        if (!scene.contains(original)) continue;
        parts[owner].emplace_back(key, prefix + key, entities[key], original);
        pair_up(edited, entities[key], original, prefix + key + "\n");
    }
}

Json::Object changes_of(const Scene& scene, Entity entity, const Scene& fresh, Entity baseline,
                        References& references) {
    Json::Object changes;
    for (const ComponentType& type : component_types()) {
        const void* now = type.get(scene, entity);
        const void* before = type.get(fresh, baseline);
        if (!now && before) changes.emplace_back(type.name, Json());
        if (!now) continue;
        const void* start = before ? before : type.defaults;
        // Reading a material's file comes before its other fields.
        Material rebased;
        if (const auto* material = scene.get<Material>(entity); material == now && material->file) {
            rebased = *static_cast<const Material*>(start);
            const bool had_file = rebased.file.file == material->file.file;
            rebase(rebased, material->file);
            if (!had_file) rebased.file = {};
            start = &rebased;
        }
        Json::Object fields(std::from_range, within(type.name, [&] {
                                                 return encode_fields(type.fields, now, start, references);
                                             }).members());
        std::erase_if(fields, [&](const auto& member) {
            const Field& field = find_field(type.fields, member.first);
            return is_one_file<Shader>(field, now, start) || is_one_file<PrefabFile>(field, now, start);
        });
        if (!before || !fields.empty()) changes.emplace_back(type.name, std::move(fields));
    }
    return changes;
}

void apply_change(Scene& scene, Entity entity, std::string_view component, const Json& change, References& references) {
    const ComponentType& type = component_type(component);
    if (!change) return type.remove(scene, entity);
    within(component, [&] { decode_fields(type.fields, type.edit(scene, entity), change, references); });
}

}  // namespace lambent
