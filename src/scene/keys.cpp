// Settings and fields by their dotted keys, as the command line has them.
#include "scene/tables.h"

namespace lambent {
namespace {

std::string describe(const Field& field, const void* defaults, References& references) {
    const FieldInfo& info = field.info;
    std::string words(field.type);
    if (std::isfinite(info.min))
        words += std::isfinite(info.max) ? text(", {} to {}", info.min, info.max) : text(", from {}", info.min);
    if (!info.unit.empty()) words += text(", {}", info.unit);
    const Json value = encode_field(field, defaults, defaults, references);
    const std::string shown = value.is<std::string>() ? value.string() : value ? value.dump() : "";
    return text("({}{}{}) {}", words, shown.empty() ? "" : "; default ", shown, info.help);
}

void list_keys(Fields fields, const void* defaults, const std::string& prefix, std::vector<KeyDescription>& out) {
    const Scene empty;
    References references{empty};
    for (const Field& field : fields) {
        const std::string key = prefix + std::string(field.name);
        if (field.nested) {
            list_keys(field.nested(), field.member(defaults), key + ".", out);
        } else {
            out.push_back({key, describe(field, defaults, references)});
        }
    }
}

// JSON, or numbers with commas between them, or else plain text.
Json parse_value(std::string_view value) {
    for (const std::string& source : {std::string(value), text("[{}]", value)}) {
        try {
            if (!value.empty()) return Json::parse(source);
        } catch (const Error&) {
            continue;
        }
    }
    return std::string(value);
}

// Exporters give a node, its mesh and its material the same name, so those that have the component come first.
std::vector<Entity> entities_named(const Scene& scene, std::string_view name, const ComponentType& type) {
    std::vector<Entity> entities = scene.all<Transform>();
    std::erase_if(entities, [&](Entity entity) { return scene.name(entity) != name || !type.get(scene, entity); });
    if (const Entity first = scene.find(name); entities.empty() && first) entities.push_back(first);
    return entities;
}

}  // namespace

std::vector<KeyDescription> describe_settings() {
    const Settings defaults;
    std::vector<KeyDescription> keys;
    list_keys(Codec<Settings>::fields(), &defaults, "", keys);
    return keys;
}

std::vector<KeyDescription> describe_components() {
    std::vector<KeyDescription> keys;
    for (const ComponentType& type : component_types())
        list_keys(type.fields, type.defaults, text("{}.", type.name), keys);
    return keys;
}

void Scene::assign(std::string_view key, std::string_view value) {
    std::vector<std::string> known;
    for (KeyDescription& setting : describe_settings()) known.push_back(std::move(setting.key));
    if (std::ranges::contains(known, key)) {
        References references{*this};
        Settings changed = settings;
        Codec<Settings>::decode(changed, nest_under(key, parse_value(value)), {}, references);
        settings = std::move(changed);
        return;
    }

    update();  // so that the entities of models exist
    // Names may have dots, as in "Cube.001", so the field is matched from the end.
    const std::vector<KeyDescription> fields = describe_components();
    for (const KeyDescription& field : fields) {
        if (!key.ends_with("." + field.key)) continue;
        const std::string_view name = key.substr(0, key.size() - field.key.size() - 1);
        const std::vector<Entity> entities =
            entities_named(*this, name, component_type(field.key.substr(0, field.key.find('.'))));
        if (entities.empty()) {
            std::vector<std::string> names;
            for (const Entity entity : all<Transform>()) names.push_back(this->name(entity));
            throw Error(text("no entity is named \"{}\"; did you mean \"{}\"?", name, nearest_word(name, names)),
                        Error::Kind::usage);
        }
        for (const Entity entity : entities)
            within(name, [&] { write_field(*this, entity, field.key, parse_value(value)); });
        return;
    }
    for (std::size_t dot = key.find('.'); dot != std::string_view::npos; dot = key.find('.', dot + 1)) {
        if (!find(key.substr(0, dot))) continue;
        for (const KeyDescription& field : fields) known.push_back(text("{}.{}", key.substr(0, dot), field.key));
    }
    throw Error(text("unknown key \"{}\"; did you mean \"{}\"?", key, nearest_word(key, known)), Error::Kind::usage);
}

}  // namespace lambent
