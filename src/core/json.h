#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace lambent {

// A JSON value whose objects keep their order. It is also what field tables read and write. Asking for the wrong type
// throws an Error; asking for a member that is not there gives null, and null has no items and no members.
class Json {
public:
    using Array = std::vector<Json>;
    using Object = std::vector<std::pair<std::string, Json>>;

    Json() = default;
    Json(bool value) : value_(value) {}
    Json(double value) : value_(value) {}
    Json(std::string value) : value_(std::move(value)) {}
    Json(const char* value) : value_(std::string(value)) {}
    Json(Array value) : value_(std::move(value)) {}
    Json(Object value) : value_(std::move(value)) {}

    // Takes a byte order mark and comments.
    static Json parse(std::string_view source);
    // Indented, with each list of plain values on one line.
    std::string dump() const;

    template <class T>
    bool is() const {
        return std::holds_alternative<T>(value_);
    }
    explicit operator bool() const { return !is<std::monostate>(); }

    bool boolean() const;
    double number() const;
    // A whole number from 0 up.
    std::size_t count() const;
    const std::string& string() const;
    std::span<const Json> items() const;
    std::span<const std::pair<std::string, Json>> members() const;
    // For what people type: a repeated key is an error.
    std::span<const std::pair<std::string, Json>> unique_members() const;
    const Json& operator[](std::string_view key) const;

    bool boolean_or(bool fallback) const { return *this ? boolean() : fallback; }
    double number_or(double fallback) const { return *this ? number() : fallback; }
    std::size_t count_or(std::size_t fallback) const { return *this ? count() : fallback; }
    std::string string_or(const std::string& fallback) const { return *this ? string() : fallback; }

private:
    friend class JsonBuilder;

    template <class T>
    const T& as(std::string_view wanted) const;
    void dump(std::string& out, int depth) const;

    std::variant<std::monostate, bool, double, std::string, Array, Object> value_;
};

// Their errors name the file.
Json load_json(const std::filesystem::path& file);
void save_json(const Json& root, const std::filesystem::path& file);

}  // namespace lambent
