// The syntax of FBX: a tree of named records, each with a list of values. It is the same in text and in binary.
#pragma once

#include <ranges>

#include "core/files.h"

namespace lambent::fbx {

enum class Encoding { text, little_endian, big_endian };

struct Value {
    double number = 0.0;       // of a bare letter, its code
    std::int64_t integer = 0;  // in a binary file: exact, as ids must be
    std::string_view text;     // a string or raw bytes; in a text file, also a number's digits
    bool is_string = false;
};

// It points into the file's bytes. Values are decoded when they are asked for, so an unused array costs nothing.
struct Record {
    std::string_view name;
    std::string_view data;
    Encoding encoding = Encoding::text;
    std::vector<Record> children;

    // The first child of that name, or else a record that has nothing.
    const Record& operator[](std::string_view child) const;
    auto all(std::string_view child) const {
        return children | std::views::filter([child](const Record& record) { return record.name == child; });
    }
    explicit operator bool() const { return !name.empty(); }

    std::vector<Value> values(std::size_t most = SIZE_MAX) const;
    // Of its first value.
    std::string_view string() const;
    double number_or(double fallback) const;
    // An array, or a list of single values as versions before 7000 have it. For float, double and std::int32_t.
    template <class Number>
    std::vector<Number> numbers() const;
    // An embedded file: raw in a binary file, and Base64 in a text one.
    Bytes content() const;
};

// The root's children are the file's sections.
struct Tree {
    Record root;
    int version = 0;  // as 7400; 0 if it is not stated
};

Tree parse(ByteSpan bytes);

}  // namespace lambent::fbx
