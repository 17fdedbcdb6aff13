// Entities, and the scene that finds and makes them.
#include "lambent/ui.h"
#include "runtime/placement.h"
#include "runtime/scripts/properties.h"
#include "runtime/scripts/scripts.h"
#include "scene/label.h"

namespace lambent::lua {
namespace {

constexpr std::size_t max_entities = 1 << 20;
constexpr int max_depth = 200;

Property component_of(const Call& call, int index, std::string_view name) {
    return {{call.entity(index), call.scripts.level()}, &component_type(name)};
}

// Scene::update climbs from each entity that has changed.
Entity checked_parent(const Call& call, int index) {
    const Entity parent = call.entity_or_none(index);
    int depth = 0;
    for (Entity above = parent; above; above = call.scene().parent(above)) ++depth;
    if (depth >= max_depth) fail("entities nest more than {} deep", max_depth);
    return parent;
}

void check_room(const Call& call) {
    if (call.scene().size() >= max_entities) fail("the scene has {} entities already", max_entities);
}

// The fields of the transform can be had without its name.
std::string_view transform_field(std::string_view key) {
    return key == "position" ? "translation" : key == "rotation" || key == "scale" ? key : "";
}

int get_member(const Call& call) {
    const std::string_view key = call.string(2);
    if (push_method(call, Handle::type, key) != LUA_TNIL) return 1;
    const Entity entity = call.entity(1);
    const Scene& scene = call.scene();
    if (key == "name") return call.give(scene.name(entity));
    if (key == "parent") return call.give(scene.parent(entity));
    if (key == "visible") return call.give(!scene.get<Visibility>(entity) || scene.get<Visibility>(entity)->visible);
    if (const std::string_view field = transform_field(key); !field.empty()) {
        push_field(call, component_of(call, 1, "transform"), field);
        return 1;
    }
    const Property component = component_of(call, 1, key);
    return component.component->get(scene, entity) ? call.give(component) : 0;
}

// Of the entity at one index of the stack, to the value at another.
void set_member(const Call& call, int index, std::string_view key, int value) {
    const Entity entity = call.entity(index);
    const auto given = [&] { return within(key, [&] { return call.json(value); }); };
    if (key == "name") fail("an entity keeps its name");
    if (key == "parent") return call.scene().set_parent(entity, checked_parent(call, value));
    if (key == "visible") return call.scene().set(entity, Visibility{lua_toboolean(call.thread, value) != 0});
    if (const std::string_view field = transform_field(key); !field.empty()) {
        // In 2D, the depth stays.
        const Vector* flat = key == "rotation" ? nullptr : call.as<Vector>(value);
        const Transform& own = *call.scene().get<Transform>(entity);
        const double z = key == "scale" ? own.scale.z : own.translation.z;
        return set_fields(
            call, component_of(call, index, "transform"),
            nest_under(field, flat && flat->size == 2 ? Json::Array{flat->parts.x, flat->parts.y, z} : given()));
    }
    const Property component = component_of(call, index, key);
    if (!call.has(value)) return component.component->remove(call.scene(), entity);
    set_fields(call, component, given());
}

// Gives the new entity the members of a table, or else destroys it.
int finish_new(const Call& call, Entity entity, int members) {
    try {
        const bool has_members = call.has(members);
        if (has_members && !lua_istable(call.thread, members)) call.refuse(members, "a table");
        call.push(entity);
        const int handle = call.count();
        std::vector<std::string> keys;
        for (lua_pushnil(call.thread); has_members && lua_next(call.thread, members); lua_pop(call.thread, 1))
            keys.emplace_back(call.string(-2));
        // A mesh's overrides are checked against its material, and an animator's clip against its model.
        std::ranges::sort(keys, {},
                          [](const std::string& key) { return std::pair(key == "mesh" || key == "animator", key); });
        for (const std::string& key : keys) {
            lua_settop(call.thread, handle);
            call.get(members, key);
            set_member(call, handle, key, handle + 1);
        }
        return call.give(entity);
    } catch (const Error&) {
        call.scene().destroy(entity);
        throw;
    }
}

int spawn(const Call& call) {
    check_room(call);
    Entity entity;
    Machine::of(call.thread).excuse([&] { entity = call.scripts.game.spawn(call.string(1)); });
    return finish_new(call, entity, 2);
}

int find_all(const Call& call) {
    const ComponentType& type = component_type(call.string(1));
    std::vector<Entity> found = call.scene().all<Transform>();
    std::erase_if(found, [&](Entity entity) { return !type.get(call.scene(), entity); });
    return call.give(std::span<const Entity>(found));
}

// Counted from 1.
Property instance_at(const Call& call, lua_Integer number) {
    Property item = component_of(call, 1, "instances");
    const Instances* instances = call.scene().get<Instances>(item.owner.entity);
    const std::size_t count = instances ? instances->items.size() : 0;
    if (number < 1 || std::cmp_greater(number, count)) fail("there is no instance {} of {}", number, count);
    item.instance = number - 1;
    return item;
}

int add_instance(const Call& call) {
    constexpr std::size_t max_instances = 1 << 22;
    Instance item;
    if (const Json fields = call.json(2); !fields.is<Json::Array>() || !fields.items().empty())
        Codec<Instance>::decode(item, fields, {}, call.scripts.references());
    std::vector<Instance>& items = call.scene().edit<Instances>(call.entity(1)).items;
    if (items.size() >= max_instances) fail("it has {} instances already", max_instances);
    items.push_back(item);
    return call.give(static_cast<lua_Integer>(items.size()));
}

int animate(const Call& call) {
    const Animator* playing = call.scene().get<Animator>(call.entity(1));
    const std::string clip(call.string(2));
    if (playing && playing->clip == clip) return 0;
    Animator next = playing ? *playing : Animator();
    next.cross_fade(clip, playing ? static_cast<float>(call.number_or(3, 0.0)) : 0.0f);
    Json::Object fields;
    for (const Field& field : Codec<Animator>::fields())
        fields.emplace_back(field.name, encode_field(field, &next, &next, call.scripts.references()));
    set_fields(call, component_of(call, 1, "animator"), fields);
    return 0;
}

template <class Component>
const Component& required(const Call& call, std::string_view name) {
    const Component* component = call.scene().get<Component>(call.entity(1));
    if (!component) fail("{} has no {}", label_of(call.scene(), call.entity(1)), name);
    return *component;
}

int list_clips(const Call& call) {
    Json::Array clips;
    if (const Asset<Model>& model = required<ModelInstance>(call, "model").model) {
        for (const auto& [name, seconds] : summarize(*model).clips)
            clips.emplace_back(Json::Object{{"name", name}, {"length", widen(seconds)}});
    }
    return call.give(Json(std::move(clips)));
}

int push_body(const Call& call) {
    const Body& body = required<Body>(call, "body");
    const DVec3 velocity = DVec3(body.velocity) + call.point(2) / double{body.mass};
    set_fields(call, component_of(call, 1, "body"),
               nest_under("velocity", Json::Array{velocity.x, velocity.y, velocity.z}));
    return 0;
}

constexpr Function methods[] = {
    {"__index", "", "", "", get_member},
    {"__newindex", "", "", "",
     [](const Call& call) {
         set_member(call, 1, call.string(2), 3);
         return 0;
     }},
    {"__tostring", "", "", "",
     [](const Call& call) {
         if (!call.scripts.exists(*call.as<Handle>(1))) return call.give(std::string_view("destroyed entity"));
         return call.give(text("entity \"{}\"", call.scene().name(call.entity(1))));
     }},
    {"exists", "", "boolean", "Whether it has not been destroyed. Any other use of one that has is an error.",
     [](const Call& call) {
         if (!call.as<Handle>(1)) call.entity(1);
         return call.give(call.scripts.exists(*call.as<Handle>(1)));
     }},
    {"destroy", "", "", "With all below it",
     [](const Call& call) {
         call.scene().destroy(call.entity(1));
         return 0;
     }},
    {"find", "name: string", "Entity?", "The shallowest below it of that name, or at a path such as \"arm/hand\"",
     [](const Call& call) { return call.give(call.scene().find(call.string(2), call.entity(1))); }},
    {"children", "", "Entity[]", "", [](const Call& call) { return call.give(call.scene().children(call.entity(1))); }},
    {"world_position", "", "Vector", "",
     [](const Call& call) { return call.give(DVec3(world_matrix(call.scene(), call.entity(1))[3])); }},
    {"world_rotation", "", "Rotation", "",
     [](const Call& call) {
         return call.give(Transform::from_matrix(world_matrix(call.scene(), call.entity(1))).rotation);
     }},
    {"send", "name: string, ...: any", "any ...", "Calls that global function of its script, if it has one",
     [](const Call& call) { return call.scripts.send(call); }},
    {"animate", "clip: string, fade?: number", "", "Fades to a clip over that many seconds, unless it is playing",
     animate},
    {"clips", "", "{name: string, length: number}[]", "Of its model, with their lengths in seconds", list_clips},
    {"push", "impulse: Vector", "", "Adds the impulse over its body's mass to the velocity", push_body},
    {"refresh_probe", "", "", "Has its probe captured again",
     [](const Call& call) {
         required<ReflectionProbe>(call, "probe");
         call.scene().edit<ReflectionProbe>(call.entity(1)).refresh();
         return 0;
     }},
    {"focus", "", "", "Gives the control the keyboard",
     [](const Call& call) {
         set_focus(call.scene(), call.entity(1));
         return 0;
     }},
    {"instance_count", "", "integer", "",
     [](const Call& call) {
         const Instances* instances = call.scene().get<Instances>(call.entity(1));
         return call.give(static_cast<lua_Integer>(instances ? instances->items.size() : 0));
     }},
    {"instance", "number: integer", "Instance", "Counted from 1",
     [](const Call& call) { return call.give(instance_at(call, call.integer(2))); }},
    {"add_instance", "fields?: Instance", "integer", "Gives its number", add_instance},
    {"remove_instance", "number: integer", "", "The later ones move up",
     [](const Call& call) {
         instance_at(call, call.integer(2));
         std::vector<Instance>& items = call.scene().edit<Instances>(call.entity(1)).items;
         items.erase(items.begin() + call.integer(2) - 1);
         return 0;
     }},
};

constexpr Function scene_functions[] = {
    {"find", "name: string", "Entity?", "The shallowest of that name, or at a path such as \"car/wheel\"",
     [](const Call& call) { return call.give(call.scene().find(call.string(1))); }},
    {"all", "component: string", "Entity[]", "Those that have the component, oldest first", find_all},
    {"create", "name: string, members?: table", "Entity", "The table may hold components, a position and a parent",
     [](const Call& call) {
         check_room(call);
         return finish_new(call, call.scene().create(std::string(call.string(1).substr(0, 256))), 2);
     }},
    {"spawn", "file: string, members?: table", "Entity", "Adds a scene file or a model, and gives its root", spawn},
    {"time", "", "number", "Seconds since the level began",
     [](const Call& call) { return call.give(call.scene().time()); }},
};

constexpr Library entity_tables[] = {
    {Handle::type, true, methods,
     "field name string\nfield parent Entity?\nfield visible boolean\nfield position Vector In its parent\n"
     "field rotation Rotation\nfield scale Vector"},
    {"scene", false, scene_functions},
};

}  // namespace

std::span<const Library> entity_libraries() {
    return entity_tables;
}

}  // namespace lambent::lua
