#include "values.h"

namespace lambent::python {

Json to_json(nb::handle value, Handles& handles) {
    if (value.is_none()) return {};
    if (nb::isinstance<nb::bool_>(value)) return nb::cast<bool>(value);
    if (nb::isinstance<nb::str>(value)) return nb::cast<std::string>(value);
    if (nb::isinstance<Handle>(value)) {
        handles.push_back(nb::cast<const Handle&>(value).held);
        return Json::Object{{"handle", static_cast<double>(handles.size() - 1)}};
    }
    if (nb::isinstance<nb::dict>(value)) {
        Json::Object object;
        for (const auto [key, item] : nb::borrow<nb::dict>(value))
            object.emplace_back(nb::str(key).c_str(), to_json(item, handles));
        return object;
    }
    if (nb::isinstance<nb::list>(value)) {
        Json::Array items;
        for (const nb::handle item : value) items.push_back(to_json(item, handles));
        return items;
    }
    if (double number = 0.0; nb::try_cast(value, number)) return number;
    throw nb::type_error(text("a field cannot take a {}", nb::type_name(value.type()).c_str()).c_str());
}

nb::object from_json(const Json& value, const Handles& handles) {
    if (value.is<bool>()) return nb::cast(value.boolean());
    if (value.is<double>()) return nb::cast(value.number());
    if (value.is<std::string>()) return nb::cast(value.string());
    if (value.is<Json::Array>()) {
        nb::list items;
        for (const Json& item : value.items()) items.append(from_json(item, handles));
        return items;
    }
    if (!value) return nb::none();
    if (!handles.empty() && value["handle"] && value["file"])
        return nb::cast(Handle{handles.at(value["handle"].count()), value["file"].string()});
    nb::dict object;
    for (const auto& [key, item] : value.members()) object[key.c_str()] = from_json(item, handles);
    return object;
}

}  // namespace lambent::python
