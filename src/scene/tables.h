// The field tables of the components and the settings.
#pragma once

#include <any>
#include <filesystem>
#include <map>

#include "core/fields.h"
#include "lambent/scene.h"
#include "scene/component_list.h"

namespace lambent {

struct References {
    const Scene& scene;
    std::filesystem::path folder;                                         // what file names are relative to
    std::filesystem::path project;                                        // where shaders look for includes
    std::map<std::filesystem::path, std::shared_ptr<const void>> loaded;  // so that a file is read once
    std::map<std::string, Entity> shallowest;                             // of each name
    Entity top;                                                           // names below it come first
    // For a program that holds entities and assets themselves. Each is then written as {"handle": its index here},
    // and an asset has its "file" beside that.
    std::vector<std::any>* handles = nullptr;
    std::vector<std::filesystem::path> opening;           // the prefabs that are being read, from the outermost
    std::map<std::filesystem::path, std::string> drafts;  // texts that stand in for prefabs' files

    // As Scene::find, without a search for each name. The entities must not change between calls.
    Entity find(const std::string& name);
    // Between a file and the way that a scene file writes it.
    std::filesystem::path file_named(const std::string& name) const;
    std::string name_of(const std::filesystem::path& file) const;
    template <class T>
    std::shared_ptr<const void>& slot_for(const std::filesystem::path& file) {
        return loaded[std::filesystem::absolute(file).lexically_normal() / typeid(T*).name()];
    }
};

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a type
#define LAMBENT_DECLARE_TABLE(Component, name) Fields fields_of(const Component*);
LAMBENT_NAMED_COMPONENTS(LAMBENT_DECLARE_TABLE)
Fields fields_of(const Instance*);
Fields fields_of(const BlendPoint*);
Fields fields_of(const AnimationLayer*);
Fields fields_of(const Action*);
Fields fields_of(const Texture*);
Fields fields_of(const Settings*);

// An entity is written as its name, or as much of its path as tells it apart.
template <>
struct Codec<Entity> : Unchecked {
    static constexpr std::string_view type = "entity";
    static Json encode(Entity entity, References& references);
    static void decode(Entity& out, const Json& value, const FieldInfo& info, References& references);
};

template <class T>
struct Codec<Asset<T>> : Unchecked {
    static constexpr std::string_view type = "file";
    static Json encode(const Asset<T>& asset, References& references);
    static void decode(Asset<T>& out, const Json& value, const FieldInfo& info, References& references);
};

// Reading them changes only those that are named, and null removes one.
template <>
struct Codec<Parameters> {
    static constexpr std::string_view type = "values by name";
    static Json encode(const Parameters& values, References& references, const Parameters& baseline);
    static void decode(Parameters& out, const Json& value, const FieldInfo& info, References& references);
    static void check(const Parameters& values, const FieldInfo& info);
};

// "#rrggbb" or "#rrggbbaa".
template <>
struct Codec<Rgba8> : Unchecked {
    static constexpr std::string_view type = "#rrggbb[aa]";
    static Json encode(const Rgba8& color, References& references);
    static void decode(Rgba8& out, const Json& value, const FieldInfo& info, References& references);
};

// Its slots, then those among its parameters.
std::vector<const Texture*> textures_of(const Material& material);

void check_list(const CubeFaces& faces);

// A kind of component, for code that handles them all alike.
struct ComponentType {
    std::string_view name;
    Fields fields;
    const void* defaults;
    const void* (*get)(const Scene&, Entity);
    void* (*edit)(Scene&, Entity);
    void (*remove)(Scene&, Entity);
};

// In the order in which a scene file lists them.
std::span<const ComponentType> component_types();
const ComponentType& component_type(std::string_view name);

// The key is "component.field", or longer for a field inside a field.
// With no entity it is a setting.
Json read_field(const Scene& scene, Entity entity, std::string_view key, std::vector<std::any>* handles = nullptr);
void write_field(Scene& scene, Entity entity, std::string_view key, const Json& value,
                 std::vector<std::any>* handles = nullptr);

// Reads a scene file's entities, but not its settings, or else a model, into a new entity. Names in it mean its own
// entities first. It takes the project and what is already loaded from the references, and adds to that.
Entity add_scene(Scene& scene, const std::filesystem::path& file, References& shared);

void check_settings(const Settings& settings);
// As Scene::value.
std::string setting_text(const Settings& settings, std::string_view key);

}  // namespace lambent
