#include "core/fields.h"

#include <charconv>
#include <cmath>
#include <ranges>

#include "core/math.h"

namespace lambent {
namespace {

std::vector<std::string> choices_of(const FieldInfo& info) {
    std::vector<std::string> names;
    for (const auto name : std::views::split(info.choices, '|')) names.emplace_back(name.begin(), name.end());
    return names;
}

}  // namespace

const Field& find_field(Fields fields, std::string_view name) {
    const auto found = std::ranges::find(fields, name, &Field::name);
    if (found != fields.end()) return *found;
    std::vector<std::string> names;
    for (const Field& field : fields) names.emplace_back(field.name);
    if (const std::string_view outer = name.substr(0, name.find('.')); std::ranges::contains(names, outer))
        fail(R"(no field "{}"; write "{}": {{"{}": ...}})", name, outer, name.substr(outer.size() + 1));
    constexpr std::size_t few = 6;
    fail("no field \"{}\"; did you mean \"{}\"?{}", name, nearest_word(name, names),
         names.size() <= few ? " There are: " + join(names) : "");
}

Json encode_field(const Field& field, const void* owner, const void* baseline, References& references) {
    Json value = field.encode(field.member(owner), field.member(baseline), references);
    return field.info.choices.empty() ? std::move(value) : choice_name(value.count(), field.info);
}

Json encode_fields(Fields fields, const void* owner, const void* baseline, References& references) {
    Json::Object object;
    for (const Field& field : fields) {
        if (field.equal(field.member(owner), field.member(baseline))) continue;
        within(field.name, [&] { object.emplace_back(field.name, encode_field(field, owner, baseline, references)); });
    }
    return object;
}

void decode_fields(Fields fields, void* owner, const Json& object, References& references) {
    std::vector<std::pair<const Field*, const Json*>> named;
    for (const auto& [name, value] : object.unique_members()) named.emplace_back(&find_field(fields, name), &value);
    std::ranges::sort(named);
    for (const auto& [field, value] : named)
        within(field->name,
               [&] { field->decode(const_cast<void*>(field->member(owner)), *value, field->info, references); });
}

void check_fields(Fields fields, const void* owner) {
    for (const Field& field : fields) within(field.name, [&] { field.check(field.member(owner), field.info); });
}

bool equal_fields(Fields fields, const void* owner, const void* other) {
    return std::ranges::all_of(
        fields, [&](const Field& field) { return field.equal(field.member(owner), field.member(other)); });
}

bool has_effect(Fields fields, const Field& field, const void* owner, References& references) {
    const std::string_view when = field.info.when;
    if (when.empty()) return true;
    const Field& other = find_field(fields, when.substr(0, when.find('=')));
    const Json value = encode_field(other, owner, owner, references);
    return has_effect(fields, other, owner, references) &&
           std::ranges::contains(choices_of({.choices = when.substr(when.find('=') + 1)}),
                                 value.is<bool>() ? value.dump() : value.string());
}

Json nest_under(std::string_view key, Json value) {
    const std::size_t dot = key.find('.');
    Json::Object object;
    object.emplace_back(key.substr(0, dot),
                        dot == std::string_view::npos ? std::move(value) : nest_under(key.substr(dot + 1), value));
    return object;
}

void check_format(const Json& root, std::size_t newest) {
    if (!root["format"]) fail("it must start with \"format\": {}", newest);
    if (const std::size_t format = within("format", [&] { return root["format"].count(); }); format > newest)
        fail("it has format {}, and this Lambent reads up to {}", format, newest);
}

void check_number(double value, const FieldInfo& info) {
    if (!std::isfinite(value)) fail("{} is not a finite number", value);
    if (value < info.min) fail("{} is below the least value, {}", value, info.min);
    if (value > info.max) fail("{} is above the greatest value, {}", value, info.max);
}

void check_whole_number(double value, const FieldInfo& info) {
    check_number(value, info);
    if (value != std::floor(value) || std::abs(value) >= 0x1p31) fail("expected a whole number, found {}", value);
}

double widen(float value) {
    char digits[32];
    double wide = value;
    std::from_chars(digits, std::to_chars(digits, std::end(digits), value).ptr, wide);
    return wide;
}

std::string choice_name(std::size_t index, const FieldInfo& info) {
    return choices_of(info).at(index);
}

std::size_t choice_index(const Json& value, const FieldInfo& info) {
    const std::vector<std::string> names = choices_of(info);
    const std::string name = value.is<std::string>() ? value.string() : value.dump();
    const auto found = std::ranges::find(names, lowercase(name));
    if (found == names.end()) fail("\"{}\" is not one of {}", name, join(names));
    return found - names.begin();
}

DVec4 decode_vector(const Json& value, int length) {
    if (value.is<double>()) return DVec4(value.number());
    if (!value.is<Json::Array>() || std::ssize(value.items()) != length) {
        fail("expected {} numbers, found {}", length, value.dump().substr(0, 60));
    }
    DVec4 vector(0.0);
    for (int i = 0; i < length; ++i) vector[i] = value.items()[i].number();
    return vector;
}

DQuat decode_rotation(const Json& value) {
    if (value.items().size() == 3) {
        const DVec3 angles = radians(DVec3(decode_vector(value, 3)));
        return angleAxis(angles.y, DVec3(0, 1, 0)) * angleAxis(angles.x, DVec3(1, 0, 0)) *
               angleAxis(angles.z, DVec3(0, 0, 1));
    }
    const DVec4 parts = decode_vector(value, 4);
    return {parts.w, parts.x, parts.y, parts.z};
}

DVec3 angles_of(const DQuat& rotation) {
    const DMat3 axes = mat3_cast(normalize(rotation));
    const double level = std::hypot(axes[2].x, axes[2].z);
    const DVec3 angles(std::atan2(-axes[2].y, level),
                       level > 1e-6 ? std::atan2(axes[2].x, axes[2].z) : std::atan2(-axes[0].z, axes[0].x),
                       level > 1e-6 ? std::atan2(axes[0].y, axes[1].y) : 0.0);
    return round(1e4 * degrees(angles)) / 1e4 + 0.0;
}

Json rows_of(const DMat4& matrix) {
    Json::Array rows;
    for (int row = 0; row < 4; ++row)
        rows.emplace_back(Json::Array{matrix[0][row], matrix[1][row], matrix[2][row], matrix[3][row]});
    return rows;
}

}  // namespace lambent
