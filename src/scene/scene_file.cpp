#include "scene/scene_file.h"

#include <ranges>
#include <set>

#include "assets/shader/shader.h"
#include "core/files.h"
#include "scene/label.h"
#include "scene/material_file.h"
#include "scene/overrides.h"
#include "scene/parts.h"

namespace lambent {
namespace {

constexpr std::size_t format_version = 1;
constexpr int max_depth = 100;  // each level is two of JSON's, and those are limited

// These make entities, which the rest of the file may change or name.
bool unfolds(std::string_view component) {
    return component == "model" || component == "prefab";
}

// Reads in two steps, since a component may name an entity that comes later.
class Reader {
public:
    Reader(Scene& scene, References& references) : scene_(scene), references_(references) {}

    void read(const Json& root) {
        check_format(root, format_version);
        for (const auto& [key, value] : root.unique_members()) {
            if (key != "format" && key != "settings" && key != "entities")
                fail("\"{}\" is not one of format, settings, entities", key);
        }
        if (!references_.top)
            within("settings", [&] { Codec<Settings>::decode(scene_.settings, root["settings"], {}, references_); });
        create_children(references_.top, root["entities"]);
        for (const Entity entity : removed_) {
            if (scene_.contains(entity)) scene_.destroy(entity);
        }
        for (const auto& [entity, source] : sources_) {
            if (scene_.contains(entity)) within(scene_, entity, [&] { read_components(entity, *source); });
        }
        for (const auto& [entity, source] : sources_) {
            if ((*source)["parts"] && scene_.contains(entity)) fill_split_slots(scene_, entity);
        }
        scene_.update();
    }

private:
    void create_children(Entity parent, const Json& list) {
        for (const Json& source : list.items()) fill(scene_.create(source["name"].string_or(""), parent), source);
    }

    void fill(Entity entity, const Json& source) {
        sources_.emplace_back(entity, &source);
        for (const auto& [key, value] : source.members()) {
            if (!unfolds(key)) continue;
            within(scene_, entity, [&] { apply_change(scene_, entity, key, value, references_); });
            scene_.update();
        }
        std::map<std::string, Entity> by_key(std::from_range, source["parts"] ? parts_of(scene_, entity) : Parts());
        for (const auto& [key, changes] : source["parts"].members()) {
            if (!scene_.contains(by_key[key])) {
                warn(text("{}: its {} has no part \"{}\", so the changes to that are left out",
                          label_of(scene_, entity), scene_.get<Prefab>(entity) ? "prefab" : "model", key));
                create_children(entity, changes["children"]);
            } else if (changes) {
                fill(by_key.at(key), changes);
            } else {
                removed_.push_back(by_key.at(key));
            }
        }
        create_children(entity, source["children"]);
    }

    void read_components(Entity entity, const Json& source) {
        for (const auto& [key, value] : source.unique_members()) {
            if (key != "name" && key != "children" && key != "parts" && !unfolds(key))
                apply_change(scene_, entity, key, value, references_);
        }
    }

    Scene& scene_;
    References& references_;
    std::vector<std::pair<Entity, const Json*>> sources_;
    std::vector<Entity> removed_;
};

class Writer {
public:
    Writer(const Scene& scene, const std::filesystem::path& folder) : scene_(scene), references_{scene, folder} {
        for (const Entity owner : scene.all<Transform>())
            parts_.insert_range(parts_of(scene, owner) | std::views::values);
    }

    Json write() {
        Json::Object root{{"format", static_cast<double>(format_version)}};
        add(root, "settings",
            within("settings", [&] { return Codec<Settings>::encode(scene_.settings, references_); }));
        add(root, "entities", write_children({}));
        return root;
    }

private:
    static void add(Json::Object& object, std::string_view key, Json value) {
        if (value.is<Json::Array>() ? !value.items().empty() : !value.members().empty())
            object.emplace_back(key, std::move(value));
    }

    Json write_children(Entity parent) {
        Json::Array list;
        for (const Entity entity : scene_.children(parent)) {
            if (parts_.contains(entity)) continue;
            if (++depth_ > max_depth) fail("entities nest deeper than a scene file's limit of {} levels", max_depth);
            Json::Object object;
            if (!scene_.name(entity).empty()) object.emplace_back("name", scene_.name(entity));
            const bool has_parts = scene_.get<ModelInstance>(entity) || scene_.get<Prefab>(entity);
            const auto pristine = has_parts ? std::make_unique<Pristine>(scene_, entity) : nullptr;
            write_changes(entity, blank_, scene_.get<Shape>(entity) ? shaped_ : plain_, pristine.get(), object);
            list.emplace_back(std::move(object));
            --depth_;
        }
        return list;
    }

    // Writes how an entity differs from a baseline, which is what reading the file starts from.
    void write_changes(Entity entity, const Scene& fresh, Entity baseline, const Pristine* pristine,
                       Json::Object& object) {
        within(scene_, entity, [&] {
            const Mesh* mesh = scene_.get<Mesh>(entity);
            const Mesh* original = fresh.get<Mesh>(baseline);
            if (mesh && !mesh->parts.empty() && !scene_.get<Shape>(entity) &&
                (!original || mesh->parts != original->parts))
                fail("its geometry is only in memory; a scene file holds shapes and refers to models");
            object.append_range(changes_of(scene_, entity, fresh, baseline, references_));
        });
        if (pristine && pristine->parts.contains(entity)) add(object, "parts", write_parts(entity, *pristine));
        add(object, "children", write_children(entity));
    }

    Json write_parts(Entity owner, const Pristine& pristine) {
        Json::Object changed;
        for (const Pristine::Part& part : pristine.parts.at(owner)) {
            if (!scene_.contains(part.entity)) {
                changed.emplace_back(part.key, Json());
                continue;
            }
            if (!part.is_in_place)
                fail("\"{}\" was moved out of its place in its {}", part.key,
                     scene_.get<Prefab>(owner) ? "prefab" : "model");
            Json::Object object;
            write_changes(part.entity, pristine.scene, part.original, &pristine, object);
            add(changed, part.key, std::move(object));
        }
        return changed;
    }

    const Scene& scene_;
    References references_;
    std::set<Entity> parts_;
    int depth_ = 0;
    // What a new entity is, without a shape and with one.
    Scene blank_;
    const Entity plain_ = blank_.create();
    const Entity shaped_ = blank_.add("", Mesh());
};

}  // namespace

void read_scene(Scene& scene, std::string_view contents, const std::filesystem::path& folder) {
    References references{scene, folder, folder};
    read_scene(scene, contents, references);
}

void read_scene(Scene& scene, std::string_view contents, References& references) {
    Reader(scene, references).read(Json::parse(contents));
}

std::string text_of(const Scene& scene, const std::filesystem::path& folder) {
    check_settings(scene.settings);
    return Writer(scene, folder).write().dump() + "\n";
}

Scene preview_of(const Material& material) {
    Scene scene;
    const bool is_sky = material.shader && material.shader->has("sky") && !material.shader->has("surface");
    if (is_sky) scene.settings.shaders = {.sky = material.shader, .parameters = material.parameters};
    scene.add("preview", Shape{.kind = ShapeKind::sphere, .segments = 128}, is_sky ? Material{} : material);
    scene.update();
    return scene;
}

Scene load_scene(const std::filesystem::path& file) {
    Scene scene;
    if (extension_of(file) == ".json") {
        within(file.string(), [&] { read_scene(scene, as_text(read_file(file)), file.parent_path()); });
    } else if (extension_of(file) == ".wmat" || extension_of(file) == ".wshader") {
        scene = preview_of(load_material(file));
    } else {
        scene.add(file.filename().string(), ModelInstance{load_model(file)});
        scene.update();
    }
    return scene;
}

Entity add_scene(Scene& scene, const std::filesystem::path& file, References& shared) {
    const Entity top = scene.create(file.filename().string());
    References references{scene, file.parent_path(), shared.project, shared.loaded, {}, top};
    try {
        if (extension_of(file) == ".json") {
            within(file.string(), [&] { Reader(scene, references).read(Json::parse(as_text(read_file(file)))); });
        } else {
            Codec<Asset<Model>>::decode(scene.edit<ModelInstance>(top).model, scene.name(top).c_str(), {}, references);
            scene.update();
        }
    } catch (const Error&) {
        scene.destroy(top);
        throw;
    }
    shared.loaded = std::move(references.loaded);
    return top;
}

void save_scene(Scene& scene, const std::filesystem::path& file) {
    scene.update();
    within(file.string(), [&] {
        write_file(file, bytes_of(text_of(scene, std::filesystem::absolute(file).lexically_normal().parent_path())));
    });
}

}  // namespace lambent
