#include "core/json.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <ranges>

#include "core/files.h"
#include "core/text.h"

namespace lambent {

// Builds a Json from the parser's events.
class JsonBuilder {
public:
    Json root;

    bool null() { return add({}); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(std::int64_t value) { return add(static_cast<double>(value)); }
    bool number_unsigned(std::uint64_t value) { return add(static_cast<double>(value)); }
    bool number_float(double value, const std::string& /*digits*/) { return add(value); }
    bool string(std::string& value) { return add(std::move(value)); }
    bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Json::Object{}); }
    bool start_array(std::size_t /*size*/) { return open(Json::Array{}); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    bool key(std::string& name) {
        std::get<Json::Object>(open_.back().value_).emplace_back(std::move(name), Json());
        return true;
    }
    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const std::exception& error) {
        std::string_view cause = error.what();
        cause = cause.substr(cause.find("] ") + 2, 200);
        const bool ends_early = cause.contains("end of input") || cause.contains("missing closing quote");
        const bool closes_early =
            cause.contains("unexpected '}'; expected string") || cause.contains("unexpected ']'; expected '['");
        fail("{}: {}{}", ends_early ? "the JSON is truncated" : "not valid JSON", cause,
             closes_early ? "; take out the comma before it" : "");
    }

private:
    static constexpr std::size_t max_depth = 256;

    bool add(Json value) {
        if (open_.empty()) {
            root = std::move(value);
        } else if (auto* array = std::get_if<Json::Array>(&open_.back().value_)) {
            array->push_back(std::move(value));
        } else {
            std::get<Json::Object>(open_.back().value_).back().second = std::move(value);
        }
        return true;
    }
    bool open(Json container) {
        if (open_.size() == max_depth) fail("the JSON nests deeper than {} levels", max_depth);
        open_.push_back(std::move(container));
        return true;
    }
    bool close() {
        Json container = std::move(open_.back());
        open_.pop_back();
        return add(std::move(container));
    }

    std::vector<Json> open_;
};

namespace {

std::string quote(const std::string& words) {
    return nlohmann::json(words).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

Json Json::parse(std::string_view source) {
    JsonBuilder builder;
    nlohmann::json::sax_parse(without_byte_order_mark(source), &builder, nlohmann::json::input_format_t::json,
                              /*strict=*/true,
                              /*ignore_comments=*/true);
    return std::move(builder.root);
}

std::string Json::dump() const {
    std::string out;
    dump(out, 0);
    return out;
}

void Json::dump(std::string& out, int depth) const {
    const auto new_line = [&](int indent) { out.append("\n").append(2uz * indent, ' '); };
    if (is<Object>()) {
        out += '{';
        for (const auto& [key, value] : members()) {
            if (out.back() != '{') out += ',';
            new_line(depth + 1);
            out.append(quote(key)).append(": ");
            value.dump(out, depth + 1);
        }
        if (!members().empty()) new_line(depth);
        out += '}';
    } else if (is<Array>()) {
        const bool tall = std::ranges::any_of(items(), &Json::is<Object>);
        out += '[';
        for (const Json& item : items()) {
            if (out.back() != '[') out += tall ? "," : ", ";
            if (tall) new_line(depth + 1);
            item.dump(out, depth + 1);
        }
        if (tall) new_line(depth);
        out += ']';
    } else if (is<std::string>()) {
        out += quote(string());
    } else if (is<double>()) {
        // The shortest form of 100000 would be 1e+05, which other programs do not take for an integer.
        const bool whole = number() == std::floor(number()) && std::abs(number()) < 0x1p53;
        out += whole ? text("{}", static_cast<std::int64_t>(number())) : text("{}", number());
    } else {
        out += is<bool>() ? text("{}", boolean()) : "null";
    }
}

template <class T>
const T& Json::as(std::string_view wanted) const {
    if (const T* value = std::get_if<T>(&value_)) return *value;
    fail("expected {}, found {}", wanted, is<Object>() ? "an object" : !*this ? "nothing" : dump().substr(0, 60));
}

bool Json::boolean() const {
    return as<bool>("true or false");
}

double Json::number() const {
    return as<double>("a number");
}

std::size_t Json::count() const {
    const double value = number();
    if (!(value >= 0 && value <= 0x1p48) || value != std::floor(value))
        fail("expected a whole number, found {}", value);
    return static_cast<std::size_t>(value);
}

const std::string& Json::string() const {
    return as<std::string>("text");
}

std::span<const Json> Json::items() const {
    return *this ? as<Array>("a list") : std::span<const Json>();
}

std::span<const std::pair<std::string, Json>> Json::members() const {
    return *this ? as<Object>("an object") : std::span<const std::pair<std::string, Json>>();
}

std::span<const std::pair<std::string, Json>> Json::unique_members() const {
    std::vector<std::string_view> names(std::from_range, std::views::keys(members()));
    std::ranges::sort(names);
    if (const auto again = std::ranges::adjacent_find(names); again != names.end())
        fail("\"{}\" is given twice", *again);
    return members();
}

const Json& Json::operator[](std::string_view key) const {
    static const Json null;
    for (const auto& [name, value] : members()) {
        if (name == key) return value;
    }
    return null;
}

Json load_json(const std::filesystem::path& file) {
    return within(file.string(), [&] { return Json::parse(as_text(read_file(file))); });
}

void save_json(const Json& root, const std::filesystem::path& file) {
    within(file.string(), [&] { write_file(file, bytes_of(root.dump() + "\n")); });
}

}  // namespace lambent
