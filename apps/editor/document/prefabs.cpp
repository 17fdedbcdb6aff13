#include "document/prefabs.h"

#include <ranges>

#include "document/comments.h"
#include "document/operations.h"
#include "document/sources.h"
#include "scene/overrides.h"
#include "scene/patch.h"
#include "scene/prefab.h"
#include "scene/scene_file.h"

namespace lambent::editor {
namespace {

const Pristine::Part& part_at(const Pristine& pristine, const std::string& path) {
    for (const Pristine::Part& part : pristine.parts | std::views::values | std::views::join) {
        if (part.path == path) return part;
    }
    fail("the prefab has no such part any more");
}

// Of those changes, makes only the one.
void apply_one(Scene& scene, Entity entity, const Json& changes, const Override& change, References& references) {
    const Json& fields = changes[change.component];
    apply_change(scene, entity, change.component,
                 change.field.empty() ? fields : Json::Object{{change.field, fields[change.field]}}, references);
}

}  // namespace

Entity make_prefab(Scene& scene, const std::set<Entity>& entities, const fs::path& file) {
    const Entity link = group_entities(scene, entities);
    scene.rename(link, stem_of(file));
    // A prefab stands alone, so it takes the materials along. What else it refers to is an override of this copy.
    std::vector materials(std::from_range, outside_references(scene, {link}));
    std::erase_if(materials, [&](Entity entity) { return !is_shared_material(scene, entity); });
    const std::map<Entity, Entity> own_materials = copy_entities(scene, materials, scene, link, std::identity());
    const auto unless_destroyed = [&](Entity entity) { return scene.contains(entity) ? entity : Entity(); };
    for (const Entity entity : with_descendants(scene, {link}))
        redirect_references(scene, entity, redirection_by(own_materials, unless_destroyed));
    scene.update();

    Scene source;
    std::map<Entity, Entity> ours;
    for (const auto& [entity, copy] : copy_entities(scene, scene.children(link), source, {})) ours[copy] = entity;
    source.update();
    const std::string contents = text_of(source, file.parent_path());
    Link made{{std::make_shared<const PrefabFile>(std::move(source), file, contents), file}};
    for (const Entity part : std::views::values(made.source->parts)) made.parts.push_back(ours[part]);
    for (const Entity other : scene.all<Prefab>()) {
        const Asset<PrefabFile>& used = scene.get<Prefab>(other)->file;
        if (used && used->texts.contains(file)) fail("{} is in use in this scene", file.filename().string());
    }
    scene.set(link, Prefab{made.source});
    set_link(scene, link, std::move(made));
    write_text(file, contents);
    return link;
}

std::string Override::caption() const {
    std::string part = path;
    std::ranges::replace(part, '\n', '/');
    return component.empty() ? part + " is removed"
                             : text("{}: {}{}{}", part, component, field.empty() ? "" : ".", field);
}

std::vector<Override> overrides_of(const Scene& scene, Entity entity) {
    const Entity link = whole_of(scene, entity);
    if (!scene.get<Prefab>(link)) return {};
    const Pristine pristine(scene, link);
    std::vector<std::any> handles;
    References references{.scene = scene, .handles = &handles};
    std::vector<Override> overrides;
    for (const Pristine::Part& part : pristine.parts | std::views::values | std::views::join) {
        if (entity != link && entity != part.entity) continue;
        if (!scene.contains(part.entity)) {
            if (!part.goes_with_parent) overrides.emplace_back(link, part.path);
            continue;
        }
        for (const auto& [component, fields] :
             changes_of(scene, part.entity, pristine.scene, part.original, references)) {
            if (!fields || !component_type(component).get(pristine.scene, part.original)) {
                overrides.emplace_back(link, part.path, component);
                continue;
            }
            for (const auto& [field, value] : fields.members())
                overrides.emplace_back(link, part.path, component, field);
        }
    }
    return overrides;
}

void revert(Scene& scene, const Override& change) {
    if (change.component.empty()) return follow_prefab(scene, change.link, change.path);
    const Pristine pristine(scene, change.link);
    const Pristine::Part& part = part_at(pristine, change.path);
    std::vector<std::any> handles;
    References references{.scene = scene, .handles = &handles};
    apply_one(scene, part.entity, changes_of(pristine.scene, part.original, scene, part.entity, references), change,
              references);
}

std::string text_with(const Scene& scene, const Override& change, const fs::path& project) {
    const Asset<PrefabFile>& prefab = scene.get<Prefab>(change.link)->file;
    const fs::path folder = prefab.file.parent_path();
    Scene source;
    References theirs{.scene = source, .folder = folder, .project = project, .drafts = prefab->texts};
    read_scene(source, prefab->texts.at(prefab.file), theirs);
    Comments comments;
    comments.read(prefab->texts.at(prefab.file), source);

    const Entity target = std::map(std::from_range, with_inner_parts(source, own_parts(source))).at(change.path);
    if (change.component.empty()) {
        source.destroy(target);
    } else {
        const Pristine pristine(scene, change.link);
        const Pristine::Part& part = part_at(pristine, change.path);
        References ours{.scene = scene, .folder = folder, .top = change.link};
        apply_one(source, target, changes_of(scene, part.entity, pristine.scene, part.original, ours), change, theirs);
    }
    source.update();
    return comments.added_to(text_of(source, folder), source);
}

}  // namespace lambent::editor
