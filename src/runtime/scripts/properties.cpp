#include "runtime/scripts/properties.h"

#include <ranges>
#include "runtime/scripts/scripts.h"
#include "scene/label.h"

namespace lambent::lua {
namespace {

// A struct, and one of its type to tell changes from.
struct Place {
    Fields fields;
    const void* owner = nullptr;
    const void* defaults = nullptr;
    const Field* map = nullptr;  // the field of it that is meant, if that holds values by name
};

Place root_of(const Call& call, const Property& property, bool edits) {
    static const Settings settings;
    static const Instance instance;
    Scene& scene = call.scene();
    if (!property.component) return {Codec<Settings>::fields(), &scene.settings, &settings};
    const ComponentType& type = *property.component;
    const Entity entity = call.scripts.entity_of(property.owner);
    const void* own = edits ? type.edit(scene, entity) : type.get(scene, entity);
    if (!own) fail("{} has no {}", label_of(scene, entity), type.name);
    if (!property.instance) return {type.fields, own, type.defaults};
    const std::vector<Instance>& items = static_cast<const Instances*>(own)->items;
    if (*property.instance >= items.size()) fail("there is no instance {} of {}", *property.instance + 1, items.size());
    return {Codec<Instance>::fields(), &items[*property.instance], &instance};
}

Place place_of(const Call& call, const Property& property) {
    Place place = root_of(call, property, false);
    for (const Field* field : std::span(property.path).first(property.depth)) {
        if (!field->nested) return {place.fields, place.owner, place.defaults, field};
        place = {field->nested(), field->member(place.owner), field->member(place.defaults)};
    }
    return place;
}

void push_plain(const Call& call, const Field& field, const Place& place) {
    const void* member = field.member(place.owner);
    const auto push_live = [&](Entity entity) { call.push(call.scene().contains(entity) ? entity : Entity{}); };
    if (field.type == Codec<Entity>::type) return push_live(*static_cast<const Entity*>(member));
    const Json value = encode_field(field, place.owner, place.defaults, call.scripts.references());
    if (field.type == Codec<double>::type) return call.push(value.number());
    if (field.type == Codec<DQuat>::type) return call.push(decode_rotation(value));
    if (field.type.starts_with(Codec<Vec2>::type)) return push_named_value(call, value);
    call.push(value);
}

// Only an update finds some mistakes, such as a clip that the model lacks, and every later one would fail too.
bool needs_trial(const Call& call, const Property& property) {
    const ComponentType* type = property.component;
    return type && (type->name == "model" || type->name == "prefab" || type->name == "animator" ||
                    type->name == "mesh" || !type->get(call.scene(), call.scripts.entity_of(property.owner)));
}

void try_fields(const Call& call, const Property& property, const std::function<void()>& change) {
    const ComponentType& type = *property.component;
    Scene& scene = call.scene();
    const Entity entity = property.owner.entity;
    const auto copy = [&](void* to, const void* from) {
        for (const Field& field : type.fields) field.copy(const_cast<void*>(field.member(to)), field.member(from));
    };
    Scene& spare = call.scripts.spare;
    void* before = type.get(scene, entity) ? type.edit(spare, spare.children()[0]) : nullptr;
    if (before) copy(before, type.get(scene, entity));
    try {
        change();
        scene.update();
    } catch (const Error&) {
        before ? copy(type.edit(scene, entity), before) : type.remove(scene, entity);
        throw;
    }
}

const Property& self(const Call& call) {
    return *call.as<Property>(1);
}

constexpr Function property_methods[] = {
    {"__index", "", "", "",
     [](const Call& call) {
         push_field(call, self(call), call.string(2));
         return 1;
     }},
    {"__newindex", "", "", "",
     [](const Call& call) {
         const std::string name(call.string(2));
         place_of(call, self(call));  // its component must still be there
         set_fields(call, self(call), Json::Object{{name, within(name, [&] { return call.json(3); })}});
         return 0;
     }},
};

}  // namespace

void push_named_value(const Call& call, const Json& value) {
    const int size = value.is<Json::Array>() ? static_cast<int>(value.items().size()) : 0;
    if (size < 2 || size > 4) return call.push(value);
    call.push(Vector{decode_vector(value, size), size});
}

void push_field(const Call& call, const Property& property, std::string_view name) {
    const Place place = place_of(call, property);
    if (place.map) {
        const Json values = encode_field(*place.map, place.owner, place.defaults, call.scripts.references());
        return push_named_value(call, values[name]);
    }
    const Field& field = find_field(place.fields, name);
    if (!field.nested && field.type != Codec<Parameters>::type) return push_plain(call, field, place);
    Property inner = property;
    inner.path.at(inner.depth++) = &field;
    call.push(inner);
}

void set_fields(const Call& call, const Property& property, const Json& fields) {
    // An empty table could be a list or an object.
    Json object = fields.is<Json::Array>() && fields.items().empty() ? Json() : fields;
    for (const Field* field : std::span(property.path).first(property.depth) | std::views::reverse)
        object = nest_under(field->name, std::move(object));
    const auto change = [&] {
        const Place root = root_of(call, property, true);
        within(property.component ? property.component->name : "settings",
               [&] { decode_fields(root.fields, const_cast<void*>(root.owner), object, call.scripts.references()); });
    };
    needs_trial(call, property) ? try_fields(call, property, change) : change();
}

const Library& property_library() {
    static constexpr Library library{Property::type, true, property_methods};
    return library;
}

}  // namespace lambent::lua
