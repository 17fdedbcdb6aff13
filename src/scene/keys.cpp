// Settings and fields by their dotted keys, as the command line has them.
#include <ranges>
#include <sstream>

#include "scene/parts.h"
#include "scene/tables.h"

namespace lambent {
namespace {

std::string text_of(const Json& value) {
    return value.is<std::string>() ? value.string() : value ? value.dump() : "";
}

std::string describe(const Field& field, const void* defaults, References& references) {
    const FieldInfo& info = field.info;
    std::string words(field.type);
    if (std::isfinite(info.min))
        words += std::isfinite(info.max) ? text(", {} to {}", info.min, info.max) : text(", from {}", info.min);
    if (!info.unit.empty()) words += text(", {}", info.unit);
    const std::string shown = text_of(encode_field(field, defaults, defaults, references));
    return text("({}{}{}) {}", words, shown.empty() ? "" : "; default ", shown, info.help);
}

// A field that has no fields of its own.
struct Key {
    std::string name;
    const Field* field;
    const void* defaults;  // of the struct that has the field
};

void list_keys(Fields fields, const void* defaults, const std::string& prefix, std::vector<Key>& out) {
    for (const Field& field : fields) {
        const std::string name = prefix + std::string(field.name);
        if (field.nested) {
            list_keys(field.nested(), field.member(defaults), name + ".", out);
        } else {
            out.push_back({name, &field, defaults});
        }
    }
}

const std::vector<Key>& setting_keys() {
    static const Settings defaults;
    static const std::vector<Key> all = [] {
        std::vector<Key> keys;
        list_keys(Codec<Settings>::fields(), &defaults, "", keys);
        return keys;
    }();
    return all;
}

const std::vector<Key>& component_keys() {
    static const std::vector<Key> all = [] {
        std::vector<Key> keys;
        for (const ComponentType& type : component_types())
            list_keys(type.fields, type.defaults, text("{}.", type.name), keys);
        return keys;
    }();
    return all;
}

[[noreturn]] void refuse_key(std::string_view key, std::span<const std::string> known) {
    throw Error(text("unknown key \"{}\"; did you mean \"{}\"?", key, nearest_word(key, known)), Error::Kind::usage);
}

const Key& find_key(const std::vector<Key>& keys, std::string_view name) {
    const auto found = std::ranges::find(keys, name, &Key::name);
    if (found == keys.end()) refuse_key(name, std::vector(std::from_range, keys | std::views::transform(&Key::name)));
    return *found;
}

// The value of a key below a struct that has those fields.
std::string text_at(Fields fields, const void* owner, std::string_view path, const Key& key, References& references) {
    const std::size_t dot = path.find('.');
    if (dot == std::string_view::npos) return text_of(encode_field(*key.field, owner, key.defaults, references));
    const Field& outer = find_field(fields, path.substr(0, dot));
    return text_at(outer.nested(), outer.member(owner), path.substr(dot + 1), key, references);
}

std::vector<KeyDescription> describe(const std::vector<Key>& keys) {
    const Scene empty;
    References references{empty};
    std::vector<KeyDescription> descriptions;
    descriptions.reserve(keys.size());
    for (const Key& key : keys) descriptions.push_back({key.name, describe(*key.field, key.defaults, references)});
    return descriptions;
}

// Numbers with commas between them, in spellings such as .5 and +1 too, which JSON lacks. Empty for anything else.
Json::Array parse_numbers(std::string_view value) {
    Json::Array numbers;
    for (const auto part : std::views::split(value, ',')) {
        std::istringstream stream(std::string(std::from_range, part));
        stream.imbue(std::locale::classic());
        double number = 0.0;
        if (std::string rest; !(stream >> number) || stream >> rest) return {};
        numbers.emplace_back(number);
    }
    return numbers;
}

// Numbers, a switch, JSON, or else plain text.
Json parse_value(std::string_view value) {
    if (Json::Array numbers = parse_numbers(value); !numbers.empty()) {
        return numbers.size() == 1 ? numbers[0] : Json(std::move(numbers));
    }
    if (const std::string word = lowercase(value); word == "true" || word == "false") return word == "true";
    return value.find_first_of("[{\"") == 0 ? Json::parse(value) : std::string(value);
}

// A value that a field cannot take is bad usage. A file that cannot be read stays bad input.
void decode_value(const Field& field, std::string_view value, const std::function<void(const Json&)>& decode) {
    const bool is_file = field.type == Codec<Asset<Image>>::type;
    try {
        decode(is_file || field.type == Codec<std::string>::type ? std::string(value) : parse_value(value));
    } catch (const Error& error) {
        throw Error(error.what(), is_file ? Error::Kind::input : Error::Kind::usage);
    }
}

// By a path, a place such as "#2/0", or the key of a model's part, alone or after its model's name.
Entity entity_at(const Scene& scene, std::string_view address) try {
    References references{scene};
    Entity entity;
    Codec<Entity>::decode(entity, std::string(address), {}, references);
    return entity;
} catch (const Error&) {
    for (const Entity owner : scene.all<Transform>()) {
        for (const auto& [key, part] : parts_of(scene, owner)) {
            if (address == key) return part;
            if (address.ends_with("/" + key) &&
                entity_at(scene, address.substr(0, address.size() - key.size() - 1)) == owner)
                return part;
        }
    }
    return {};
}

// Exporters give a node, its mesh and its material the same name, so those that have the component come first.
std::vector<Entity> entities_named(const Scene& scene, std::string_view name, const ComponentType& type) {
    const auto is_meant = [&](Entity entity) { return scene.name(entity) == name && type.get(scene, entity); };
    // These two act on all below them, so one that lies below another would get the value twice.
    const auto inherits = [&](Entity entity) {
        if (type.name != "transform" && type.name != "instances") return false;
        while ((entity = scene.parent(entity)) && !is_meant(entity)) {
        }
        return static_cast<bool>(entity);
    };
    std::vector<Entity> entities = scene.all<Transform>();
    std::erase_if(entities, [&](Entity entity) { return !is_meant(entity) || inherits(entity); });
    const Entity first = entity_at(scene, name);
    if (!entities.empty() || !first) return entities;
    // A material of its own would not show on a mesh whose slots are filled, so those in the slots are meant.
    if (const Mesh* mesh = scene.get<Mesh>(first); mesh && type.name == "material" && !type.get(scene, first)) {
        entities = mesh->materials;
        std::erase_if(entities, [&](Entity slot) { return !scene.contains(slot); });
    }
    return entities.empty() ? std::vector{first} : entities;
}

struct FieldOfEntities {
    std::string_view name;
    const Key& field;
    std::vector<Entity> entities;  // at least one
};

// For a key that is no setting. Names may have dots, as in "Cube.001", so the field is matched from the end.
FieldOfEntities find_entities(const Scene& scene, std::string_view key) {
    for (const Key& field : component_keys()) {
        if (!key.ends_with("." + field.name)) continue;
        const std::string_view name = key.substr(0, key.size() - field.name.size() - 1);
        std::vector<Entity> entities =
            entities_named(scene, name, component_type(field.name.substr(0, field.name.find('.'))));
        if (!entities.empty()) return {name, field, std::move(entities)};
        std::vector<std::string> names;
        for (const Entity entity : scene.all<Transform>()) names.push_back(scene.name(entity));
        throw Error(text("no entity is named \"{}\"; did you mean \"{}\"?", name, nearest_word(name, names)),
                    Error::Kind::usage);
    }
    std::vector known(std::from_range, setting_keys() | std::views::transform(&Key::name));
    for (std::size_t dot = key.find('.'); dot != std::string_view::npos; dot = key.find('.', dot + 1)) {
        if (!entity_at(scene, key.substr(0, dot))) continue;
        for (const Key& field : component_keys()) known.push_back(text("{}.{}", key.substr(0, dot), field.name));
    }
    refuse_key(key, known);
}

}  // namespace

std::vector<KeyDescription> describe_settings() {
    return describe(setting_keys());
}

std::vector<KeyDescription> describe_components() {
    return describe(component_keys());
}

void Scene::assign(std::string_view key, std::string_view value) {
    // "parameters.Speed" and 2 are "parameters" and {"Speed": 2}.
    const std::string_view owner = key.substr(0, key.rfind('.'));
    if (owner == "shaders.parameters" || owner.ends_with(".material.parameters") ||
        owner.ends_with(".cutter.parameters") || owner.ends_with(".widget.parameters") ||
        owner.ends_with(".mesh.overrides"))
        return assign(owner, nest_under(key.substr(owner.size() + 1), parse_value(value)).dump());

    for (const Key& setting : setting_keys()) {
        if (setting.name != key) continue;
        return decode_value(*setting.field, value, [&](const Json& json) {
            References references{*this};
            Codec<Settings>::decode(settings, nest_under(key, json), {}, references);
        });
    }

    update();  // so that the entities of models exist
    const auto [name, field, entities] = find_entities(*this, key);
    decode_value(*field.field, value, [&](const Json& json) {
        for (const Entity entity : entities) within(name, [&] { write_field(*this, entity, field.name, json); });
    });
}

void Scene::assign(Entity entity, std::string_view key, std::string_view value) {
    decode_value(*find_key(component_keys(), key).field, value,
                 [&](const Json& json) { write_field(*this, entity, key, json); });
}

std::string setting_text(const Settings& settings, std::string_view key) {
    static const Scene empty;  // no setting names an entity
    References references{empty};
    return text_at(Codec<Settings>::fields(), &settings, key, find_key(setting_keys(), key), references);
}

std::string Scene::value(std::string_view key) const {
    if (std::ranges::contains(setting_keys(), key, &Key::name)) return setting_text(settings, key);
    const FieldOfEntities found = find_entities(*this, key);
    return value(found.entities.front(), found.field.name);
}

std::string Scene::value(Entity entity, std::string_view key) const {
    const Key& field = find_key(component_keys(), key);
    const std::size_t dot = key.find('.');
    const ComponentType& type = component_type(key.substr(0, dot));
    const void* component = type.get(*this, entity);
    References references{*this};
    return text_at(type.fields, component ? component : type.defaults, key.substr(dot + 1), field, references);
}

}  // namespace lambent
