// Components and settings as scripts see them, through the field tables.
#pragma once

#include "runtime/scripts/call.h"
#include "scene/tables.h"

namespace lambent::lua {

// The way to a struct that has a table, or to values by name. It is followed anew at each use, so it cannot dangle.
struct Property {
    static constexpr const char* type = "Property";

    Handle owner;
    const ComponentType* component = nullptr;  // null for the settings
    std::optional<std::size_t> instance;       // one of the component's items
    std::array<const Field*, 4> path{};
    std::size_t depth = 0;
};

// Pushes the value of one of its fields, or else a Property for that.
void push_field(const Call& call, const Property& property, std::string_view name);
// Sets the fields that an object names, and adds the component if need be. A value that is refused is not kept.
void set_fields(const Call& call, const Property& property, const Json& fields);
// Values by name have a short list of numbers as a vector.
void push_named_value(const Call& call, const Json& value);

}  // namespace lambent::lua
