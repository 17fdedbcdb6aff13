#include "assets/fbx/document.h"

#include <algorithm>
#include <cmath>

#include "assets/fbx/syntax.h"

namespace lambent::fbx {
namespace {

// As for glTF.
constexpr std::size_t free_numbers = 1 << 24;
constexpr std::size_t numbers_per_byte = 1024;

constexpr std::string_view class_separator{"\0\1", 2};

void set_property(Properties& properties, std::string_view name, std::span<const Value> values) {
    Property property;
    if (!values.empty()) property = {DVec3(values[0].number), values[0].is_string ? values[0].text : ""};
    for (std::size_t i = 1; i < std::min(values.size(), 3uz); ++i) property.value[i] = values[i].number;
    if (std::isfinite(dot(property.value, property.value))) properties[name] = property;
}

// A property is a name, a type, from version 7000 a label, flags, and then its value.
Properties properties_of(const Record& owner) {
    Properties properties;
    for (const Record& entry : (owner["Properties70"] ? owner["Properties70"] : owner["Properties60"]).children) {
        const std::size_t first = entry.name == "P" ? 4 : 3;
        const std::vector<Value> values = entry.values(first + 3);
        if (values.size() > first) set_property(properties, values[0].text, std::span(values).subspan(first));
    }
    return properties;
}

// Before version 6000 there are no properties, but records that do the same under other names.
Properties legacy_properties_of(const Record& owner) {
    constexpr std::pair<std::string_view, std::string_view> names[] = {
        {"Diffuse", "DiffuseColor"}, {"Specular", "SpecularColor"},  {"Emissive", "EmissiveColor"},
        {"Shininess", "Shininess"},  {"Alpha", "Opacity"},           {"LightType", "LightType"},
        {"Intensity", "Intensity"},  {"ConeAngle", "OuterAngle"},    {"CastLight", "CastLight"},
        {"Aperture", "FieldOfView"}, {"FocalLength", "FocalLength"}, {"ApertureMode", "ApertureMode"}};
    Properties properties;
    for (const auto& [old_name, name] : names) {
        if (const Record& record = owner[old_name]) set_property(properties, name, record.values(3));
    }
    if (const std::vector<Value> film = owner["CameraAperture"].values(2); film.size() == 2) {
        set_property(properties, "FilmWidth", {&film[0], 1});
        set_property(properties, "FilmHeight", {&film[1], 1});
    }
    const Record& limits = owner["Limits"];
    properties["PostRotation"].value = {limits["RXAxis"].number_or(0), limits["RYAxis"].number_or(0),
                                        limits["RZAxis"].number_or(0)};
    return properties;
}

void take_channel_defaults(const Record& owner, Object& object) {
    for (const auto& [property, components] : channels_of(owner)) {
        DVec3 value = object.vector(property, property == "Lcl Scaling" || property == "Visibility" ? 1.0 : 0.0);
        for (int i = 0; i < 3; ++i) {
            if (components[i]) value[i] = (*components[i])["Default"].number_or(value[i]);
        }
        object.properties[property].value = value;
    }
}

void connect(Object* source, Object* destination, std::string_view property = {}) {
    if (!source || !destination) return;
    destination->sources.push_back({source, property});
    source->destinations.push_back({destination, property});
}

// Objects have numbers from version 7000, and only names before.
std::string key_of(const Value& id) {
    return id.is_string || !id.text.empty() ? std::string(id.text) : std::to_string(id.integer);
}

}  // namespace

const Property* Object::find(std::string_view property) const {
    for (const Properties* list : {&properties, defaults}) {
        if (!list) break;
        if (const auto found = list->find(property); found != list->end()) return &found->second;
    }
    return nullptr;
}

DVec3 Object::vector(std::string_view property, double fallback) const {
    const Property* found = find(property);
    return found ? found->value : DVec3(fallback);
}

int Object::integer(std::string_view property, int fallback) const {
    return narrow<int>(number(property, fallback));
}

std::string_view Object::string(std::string_view property) const {
    const Property* found = find(property);
    return found ? found->text : "";
}

std::vector<const Object*> Object::sources_of(std::string_view source_kind) const {
    std::vector<const Object*> found;
    for (const Link& link : sources) {
        if (link.object->kind == source_kind && link.property.empty()) found.push_back(link.object);
    }
    return found;
}

Document::Document(ByteSpan bytes) : tree_(parse(bytes)), allowance_(free_numbers + numbers_per_byte * bytes.size()) {
    const Record& header = root()["FBXHeaderExtension"];
    is_from_blender_ = header["Creator"].string().starts_with("Blender");
    // The SDK of 2019.5 brought a shorter second; 127 asks for the old one.
    if (header["FBXHeaderVersion"].number_or(0) >= 1004 && header["OtherFlags"]["TCDefinition"].number_or(127) != 127)
        ticks_per_second_ = 141'120'000.0;

    if (root()["Objects"]) {
        if (version() == 0) tree_.version = root()["Connections"]["Connect"] ? 6100 : 7400;
        read_objects();
        read_connections();
    } else if (root()["Model"]) {
        read_legacy_models();
    } else if (version() >= 6000 || !root()["Takes"]) {
        fail("it has no objects; it may be truncated");
    }
}

const Object* Document::find(const Record& reference) const {
    const std::vector<Value> id = reference.values(1);
    return id.empty() ? nullptr : find(id[0]);
}

Object* Document::find(const Value& id) const {
    const auto found = by_id_.find(key_of(id));
    return found == by_id_.end() ? nullptr : found->second;
}

void Document::spend(std::size_t numbers) const {
    if (spent_.fetch_add(numbers) + numbers > allowance_)
        fail("it unpacks to more than the limit of {} numbers for a file of its size", allowance_);
}

Object& Document::add_object(const Record& record) {
    Object& object = objects_.emplace_back(Object{.kind = record.name, .record = &record});
    const std::vector<Value> values = record.values(3);
    if (values.empty()) return object;
    by_id_.try_emplace(key_of(values[0]), &object);
    const std::size_t name = values[0].is_string ? 0 : 1;
    if (name < values.size()) object.name = plain_name(values[name].text);
    if (name + 1 < values.size()) object.subtype = values[name + 1].text;
    return object;
}

void Document::read_objects() {
    for (const Record& type : root()["Definitions"].all("ObjectType")) {
        for (const Record& pattern : type.all("PropertyTemplate"))
            templates_[{type.string(), pattern.string()}] = properties_of(pattern);
    }
    for (const Record& record : root()["Objects"].children) {
        Object& object = add_object(record);
        object.properties = properties_of(record);
        // A blend shape's saved weight is a record, which only some exporters repeat as a property.
        if (object.subtype == "BlendShapeChannel")
            object.properties.try_emplace("DeformPercent", DVec3(record["DeformPercent"].number_or(0)));
        // A file has one template for all its attributes, which fits only the class that it names.
        const std::string wanted = object.kind == "NodeAttribute" ? "Fbx" + std::string(object.subtype) : "";
        const auto found = templates_.lower_bound({object.kind, ""});
        if (found != templates_.end() && found->first.first == object.kind && found->first.second.ends_with(wanted))
            object.defaults = &found->second;
    }
    const Record& settings = root()["GlobalSettings"];
    settings_.properties = properties_of(settings ? settings : root()["Objects"]["GlobalSettings"]);
}

// Each has a type such as "OP", and then a source and a destination. A P in the type adds a property to that one.
void Document::read_connections() {
    const Record& connections = root()["Connections"];
    // Only a text file can be cut between two sections with no other sign of it.
    if (!connections && root()["Objects"].encoding == Encoding::text)
        fail("the FBX file is truncated: it ends before its connections");
    for (const Record& connection : connections.children) {
        const std::vector<Value> values = connection.values(4);
        if (values.size() < 3 || !values[0].text.starts_with('O')) continue;
        connect(find(values[1]), find(values[2]), values[0].text == "OP" && values.size() > 3 ? values[3].text : "");
    }
}

// Before version 6000 a model holds its own materials, and lists its children.
void Document::read_legacy_models() {
    std::vector<Object*> models;
    for (const Record& record : root().all("Model")) {
        Object& model = *models.emplace_back(&add_object(record));
        model.subtype = record["Vertices"] ? "Mesh" : record["Type"].string();
        model.properties = legacy_properties_of(record);
        take_channel_defaults(record, model);
    }
    for (Object* model : models) {
        for (const Value& child : (*model->record)["Children"].values()) connect(find(child), model);
        for (const Record& record : model->record->all("Material")) {
            Object& material = add_object(record);
            material.properties = legacy_properties_of(record);
            connect(&material, model);
        }
    }
    // Version 5800 keeps even the pose at rest in a take.
    for (const Record& record : root()["Takes"]["Take"].all("Model")) {
        const std::vector<Value> id = record.values(1);
        Object* model = id.empty() ? nullptr : find(id[0]);
        if (model && !model->find("Lcl Translation")) take_channel_defaults(record, *model);
    }
}

std::string plain_name(std::string_view stored) {
    if (const std::size_t end = stored.find(class_separator); end != std::string_view::npos)
        return std::string(stored.substr(0, end));
    if (const std::size_t colons = stored.find("::"); colons != std::string_view::npos)
        stored.remove_prefix(colons + 2);
    constexpr std::string_view quote = "&quot;";
    return {std::from_range, stored | std::views::split(quote) | std::views::join_with('"')};
}

std::vector<PropertyChannels> channels_of(const Record& owner) {
    std::vector<PropertyChannels> found;
    const auto add = [&](std::string_view property, const Record& channel) {
        PropertyChannels& added = found.emplace_back(property, std::array<const Record*, 3>{&channel});
        for (std::size_t i = 0; const Record& component : channel.all("Channel")) {
            if (i < 3) added.components[i++] = &component;
        }
    };
    for (const Record& channel : owner.all("Channel")) {
        const std::string_view name = channel.string();
        if (name != "Transform") {
            add(name.substr(0, name.rfind(" (Shape)")), channel);
            continue;
        }
        for (const Record& part : channel.all("Channel")) {
            if (part.string() == "T") add("Lcl Translation", part);
            if (part.string() == "R") add("Lcl Rotation", part);
            if (part.string() == "S") add("Lcl Scaling", part);
        }
    }
    return found;
}

}  // namespace lambent::fbx
