// The definitions file for the Lua language server, from the same tables that scripts run on.
#include <set>

#include "core/files.h"
#include "lambent/game.h"
#include "runtime/scripts/properties.h"
#include "runtime/window/buttons.h"

namespace lambent {
namespace {

// What a script is given, and what it may define.
constexpr std::string_view preamble = R"lua(---@meta
-- What Lambent's scripts can use. `lambent play --definitions FILE` writes this.

---@class Contact
---@field trigger boolean
---@field point Vector
---@field normal Vector Away from the other
---@field speed number At which they closed

---@class RayHit
---@field entity Entity
---@field point Vector
---@field normal Vector
---@field distance number

---@class QueryShape: Collider
---@field rotation? Rotation

---@alias Ignored Entity|string|(Entity|string)[] Entities, and layers by name

---@type Entity The one that this script runs for
self = nil
---@type table<string, any> From its script component
values = nil
---@type table All scripts have this one table, in every level
shared = nil
---@type Settings
settings = nil

---@type fun()?
on_start, on_reload = nil, nil
---@type fun(seconds: number, real_seconds: number)?
on_update = nil
---@type fun(clip: string, entity: Entity)?
on_animation_end = nil
---@type fun(other: Entity, contact: Contact)?
on_contact = nil
---@type fun(other: Entity)?
on_contact_end = nil
)lua";

constexpr std::string_view written_in_lua = R"lua(
---Brings the target's fields to those goals in that time, and gives the timer's number
---@param target any An entity, a component or a table
---@param goals table<string, number|Vector|Rotation>
---@param seconds number
---@param options? {ease: "linear"|"smooth"|"ease_in"|"ease_out"|function?, done: function?}
---@return integer
function timer.tween(target, goals, seconds, options) end
)lua";

std::vector<std::string> split(std::string_view list, char separator) {
    // Not inside the braces of a table's type.
    std::vector<std::string> parts(list.empty() ? 0 : 1);
    for (int depth = 0; const char letter : list) {
        depth += (letter == '{') - (letter == '}');
        if (letter == separator && depth == 0)
            parts.emplace_back();
        else if (letter != ' ' || !parts.back().empty())
            parts.back() += letter;
    }
    return parts;
}

std::string one_of(std::span<const std::string> words) {
    std::vector<std::string> quoted;
    for (const std::string& word : words) quoted.push_back(Json(word).dump());
    return join(quoted, "|");
}

// "progress_bar" is "ProgressBar".
std::string camel_case(std::string_view name) {
    std::string joined;
    for (const std::string& word : split(name, '_'))
        joined += static_cast<char>(std::toupper(word[0])) + word.substr(1);
    return joined;
}

class Writer {
public:
    std::string out{preamble};

    // Gives the name of the class, which each table has once.
    std::string add_class(std::string name, Fields fields) {
        if (const auto known = classes_.find(fields.data()); known != classes_.end()) return known->second;
        if (fields.data() == Codec<Texture>::fields().data()) name = "Texture";
        classes_[fields.data()] = name;
        std::string lines = text("\n---@class {}\n", name);
        for (const Field& field : fields) {
            const std::string type =
                field.nested ? add_class(name + camel_case(field.name), field.nested()) : type_of(field);
            lines += text("---@field {}? {} {}{}\n", field.name, type, field.info.help,
                          field.info.unit.empty() ? "" : text(" ({})", field.info.unit));
        }
        out += lines;
        return name;
    }

    void add_library(const lua::Library& library, const std::string& more_fields) {
        out += "\n";
        if (library.is_type) out += text("---@class {}\n", library.name);
        for (const std::string& line : split(library.annotations, '\n')) out += text("---@{}\n", line);
        for (const lua::Function& function : library.functions) {
            if (!function.name.starts_with("__") || function.results.empty()) continue;
            out += text("---@operator {}{}: {}\n", function.name.substr(2),
                        function.parameters.empty() ? "" : text("({})", function.parameters), function.results);
        }
        if (!library.name.empty())
            out += text("{}{}{} = {{}}\n", more_fields, library.is_type ? "local " : "", library.name);
        for (const lua::Function& function : library.functions) {
            if (!function.name.starts_with("__")) add_function(library, function);
        }
    }

private:
    static std::string type_of(const Field& field) {
        if (!field.info.choices.empty()) return one_of(split(field.info.choices, '|'));
        if (field.type == Codec<DQuat>::type) return "Rotation";
        if (field.type.starts_with(Codec<Vec2>::type)) return "Vector";
        const std::map<std::string_view, std::string> plain{
            {Codec<bool>::type, "boolean"},           {Codec<int>::type, "integer"},
            {Codec<double>::type, "number"},          {Codec<Entity>::type, "Entity"},
            {Codec<std::vector<int>>::type, "any[]"}, {Codec<Parameters>::type, "table<string, any>"}};
        return plain.contains(field.type) ? plain.at(field.type) : "string";
    }

    void add_function(const lua::Library& library, const lua::Function& function) {
        out += function.help.empty() ? "\n" : text("\n---{}\n", function.help);
        std::vector<std::string> names;
        for (std::string parameter : split(function.parameters, ',')) {
            names.push_back(parameter.substr(0, parameter.find_first_of("?:")));
            out += text("---@param {}\n", parameter.erase(parameter.find(':'), 1));
        }
        for (const std::string& result : split(function.results, ',')) out += text("---@return {}\n", result);
        out += text("function {}{}{}({}) end\n", library.name,
                    library.is_type        ? ":"
                    : library.name.empty() ? ""
                                           : ".",
                    function.name, join(names));
    }

    std::map<const Field*, std::string> classes_;
};

}  // namespace

void save_script_definitions(const std::filesystem::path& file) {
    Writer writer;
    for (const std::string_view event :
         {"enter", "leave", "press", "release", "click", "change", "submit", "focus", "blur"})
        writer.out += text("---@type fun(widget: Entity)?\non_{} = nil\n", event);
    writer.out += text("\n---@alias ButtonName string|{}\n---@alias AxisName string|{}\n", one_of(all_buttons()),
                       one_of(pad_axes()));
    writer.add_class("Settings", Codec<Settings>::fields());
    writer.add_class("Instance", Codec<Instance>::fields());
    std::string components;
    for (const ComponentType& type : component_types())
        components += text("---@field {} {}\n", type.name, writer.add_class(camel_case(type.name), type.fields));
    for (const auto libraries :
         {lua::vector_libraries(), lua::entity_libraries(), lua::game_libraries(), lua::timer_libraries()}) {
        for (const lua::Library& library : libraries)
            writer.add_library(library, library.name == lua::Handle::type ? components : "");
    }
    writer.out += written_in_lua;
    within(file.string(), [&] { write_file(file, bytes_of(writer.out)); });
}

}  // namespace lambent
