// Components and settings, by their field tables.
#include "scene/tables.h"
#include "values.h"

namespace lambent::python {
namespace {

using namespace nb::literals;

Json describe(Fields fields, const void* defaults, References& references) {
    Json::Array rows;
    for (const Field& field : fields) {
        const FieldInfo& info = field.info;
        rows.emplace_back(Json::Object{
            {"name", std::string(field.name)},
            {"type", *field.held == typeid(Texture) ? "texture"
                     : !info.choices.empty()        ? "choice"
                                                    : std::string(field.type)},
            {"choices", std::string(info.choices)},
            {"help", std::string(info.help)},
            {"unit", std::string(info.unit)},
            {"min", info.min},
            {"max", info.max},
            {"default", encode_field(field, defaults, defaults, references)},
            {"fields", field.nested ? describe(field.nested(), field.member(defaults), references) : Json()}});
    }
    return rows;
}

nb::object describe_tables() {
    const Scene blank;
    References references{blank};
    Json::Object tables{{"settings", describe(Codec<Settings>::fields(), &blank.settings, references)}};
    for (const ComponentType& type : component_types())
        tables.emplace_back(type.name, describe(type.fields, type.defaults, references));
    return from_json(tables);
}

// All its fields take their defaults, and then those values. If one is refused, it stays as it was.
void replace(Scene& scene, Entity entity, const ComponentType& type, const Json& values, Handles& handles) {
    References references{.scene = scene, .handles = &handles};
    const auto fill = [&](const Json& from) {
        void* component = type.edit(scene, entity);
        for (const Field& field : type.fields)
            field.copy(const_cast<void*>(field.member(component)), field.member(type.defaults));
        decode_fields(type.fields, component, from, references);
    };
    const void* old = type.get(scene, entity);
    const Json before = old ? encode_fields(type.fields, old, type.defaults, references) : Json();
    try {
        within(type.name, [&] { fill(values); });
    } catch (const Error&) {
        old ? fill(before) : type.remove(scene, entity);
        throw;
    }
}

}  // namespace

void bind_fields(nb::module_& module) {
    module.def("describe_tables", &describe_tables, nb::sig("def describe_tables() -> dict[str, typing.Any]"));
    module.def("read_field", [](SharedScene& scene, Entity entity, const std::string& key) {
        Handles handles;
        const Json value = read_field(*scene.borrow(), entity, key, &handles);
        return from_json(value, handles);
    });
    module.def(
        "write_field",
        [](SharedScene& shared, Entity entity, const std::string& key, nb::handle value) {
            Handles handles;
            const Json json = to_json(value, handles);
            with_scene(shared, [&](Scene& scene) { write_field(scene, entity, key, json, &handles); });
        },
        "scene"_a, "entity"_a, "key"_a, "value"_a.none());
    module.def(
        "replace_component", [](SharedScene& shared, Entity entity, const std::string& name, const nb::dict& values) {
            Handles handles;
            const Json json = to_json(values, handles);
            with_scene(shared, [&](Scene& scene) { replace(scene, entity, component_type(name), json, handles); });
        });
    module.def("has_component", [](SharedScene& scene, Entity entity, const std::string& name) {
        return component_type(name).get(*scene.borrow(), entity) != nullptr;
    });
    module.def("remove_component", [](SharedScene& scene, Entity entity, const std::string& name) {
        component_type(name).remove(*scene.borrow(), entity);
    });
}

}  // namespace lambent::python
