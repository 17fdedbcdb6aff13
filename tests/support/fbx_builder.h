// Writes an FBX file of version 7, as text or as binary.
#pragma once

#include <map>
#include <variant>

#include "lambent/scene.h"
#include "support/folder.h"

namespace lambent::test {

using Integers = std::vector<std::int32_t>;
using Reals = std::vector<double>;

struct FbxRecord {
    using Value = std::variant<std::int64_t, double, char, std::string, Bytes, Integers, std::vector<float>, Reals>;

    std::string name;
    std::vector<Value> values;
    std::vector<FbxRecord> children;
};

using FbxProperties = std::map<std::string, std::vector<FbxRecord::Value>>;

// The curve of a property's first number.
struct FbxKeys {
    enum Flags { step = 0x2, step_next = 0x102, linear = 0x4, automatic = 0x6108, cubic = 0x408, weighted = 0x3000008 };

    Reals seconds;
    Reals values;
    Flags flags = linear;
    Vec2 slopes{0.0f};   // out of each key, and into the next
    Vec2 weights{0.0f};  // likewise
    char after = 'C';    // the extrapolation
    std::string component = "d|X";
};

FbxRecord fbx_layer(std::string kind, std::string mapping, FbxRecord values, std::string name = "");

class FbxBuilder {
public:
    using Id = std::int64_t;

    FbxProperties settings{{"UnitScaleFactor", {100}}};
    std::string creator = "a test";

    Id add(const std::string& kind, const std::string& name, const std::string& subtype,
           const FbxProperties& properties = {}, std::vector<FbxRecord> children = {});
    void connect(Id source, Id destination, const std::string& property = "");

    // These connect what they add to the object that they are given.
    Id node(const std::string& name, const FbxProperties& properties = {}, Id parent = 0);
    Id mesh(Id node, Reals vertices, Integers polygons, std::vector<FbxRecord> layers = {});
    // From 0 to 1 in x and y, counter-clockwise from the origin.
    Id square(Id node, std::vector<FbxRecord> layers = {});
    Id material(Id node, const FbxProperties& properties);
    Id texture(Id material, const std::string& property, const std::string& file, const FbxProperties& properties = {});
    Id skin(Id mesh, const std::string& method = "Linear");
    void cluster(Id skin, Id bone, Integers points, Reals weights, const DMat4& bone_from_node = DMat4(1.0));
    // Each shape has its percentage, and the offset by which it moves all of a square.
    Id blend_channel(Id mesh, double percent, const std::map<double, DVec3>& shapes);
    // A layer of the one take, which lasts four seconds. The keys that follow go into it.
    void layer(const FbxProperties& properties = {});
    void animate(Id object, const std::string& property, const FbxKeys& keys);

    Bytes text() const;
    // Its arrays are compressed from version 7500.
    Bytes binary(int version = 7400, bool is_big_endian = false) const;

private:
    std::vector<FbxRecord> sections(int version) const;

    std::vector<FbxRecord> objects_;
    std::vector<FbxRecord> connections_;
    Id take_ = 0;
    Id layer_ = 0;
};

}  // namespace lambent::test
