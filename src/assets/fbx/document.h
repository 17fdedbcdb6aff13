// An FBX file as a graph: objects that have properties, and connections between them.
#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <unordered_map>

#include "assets/fbx/record.h"
#include "lambent/math.h"

namespace lambent::fbx {

struct Property {
    DVec3 value{0.0};  // a single number is in all three
    std::string_view text;
};

using Properties = std::map<std::string_view, Property>;

struct Object {
    struct Link {
        const Object* object = nullptr;
        std::string_view property;  // of the destination; empty if the connection is to the whole of it
    };

    std::string_view kind;     // as "Model" or "Deformer"
    std::string_view subtype;  // as "Mesh" or "Skin"
    std::string name;
    const Record* record = nullptr;
    Properties properties;
    const Properties* defaults = nullptr;  // the file's template for its kind
    std::vector<Link> sources;             // what is connected to it, in the file's order
    std::vector<Link> destinations;        // what it is connected to

    const Property* find(std::string_view property) const;
    DVec3 vector(std::string_view property, double fallback) const;
    double number(std::string_view property, double fallback) const { return vector(property, fallback).x; }
    int integer(std::string_view property, int fallback) const;
    std::string_view string(std::string_view property) const;

    std::vector<const Object*> sources_of(std::string_view source_kind) const;
};

class Document {
public:
    // The bytes must outlive it.
    explicit Document(ByteSpan bytes);

    const Record& root() const { return tree_.root; }
    int version() const { return tree_.version; }
    const Object& settings() const { return settings_; }
    // Blender gives some properties a meaning of its own.
    bool is_from_blender() const { return is_from_blender_; }
    double ticks_per_second() const { return ticks_per_second_; }

    const std::deque<Object>& objects() const { return objects_; }
    auto all(std::string_view kind) const {
        return objects_ | std::views::filter([kind](const Object& object) { return object.kind == kind; });
    }
    // By the first value of a record that refers to it. Null if there is none.
    const Object* find(const Record& reference) const;

    // Counts numbers that are about to be made, and throws when there are too many for a file of this size.
    void spend(std::size_t numbers) const;

private:
    Object& add_object(const Record& record);
    Object* find(const Value& id) const;
    void read_objects();
    void read_connections();
    void read_legacy_models();

    Tree tree_;
    std::deque<Object> objects_;
    std::unordered_map<std::string, Object*> by_id_;
    std::map<std::pair<std::string_view, std::string_view>, Properties> templates_;  // by kind and class
    Object settings_;
    bool is_from_blender_ = false;
    double ticks_per_second_ = 46'186'158'000.0;
    std::size_t allowance_;
    mutable std::atomic<std::size_t> spent_ = 0;
};

// Without its class, which is before it in text and after it in binary.
std::string plain_name(std::string_view stored);

// Before version 7000, a take has a tree of channels for each object. A leaf has one number's keys and default.
struct PropertyChannels {
    std::string_view property;
    std::array<const Record*, 3> components{};
};
std::vector<PropertyChannels> channels_of(const Record& owner);

}  // namespace lambent::fbx
