#include "support/fbx_builder.h"

#include <zlib.h>

#include <algorithm>
#include <bit>
#include <sstream>
#include <utility>

namespace lambent::test {
namespace {

constexpr double ticks_per_second = 46186158000.0;

FbxRecord properties_record(const FbxProperties& properties) {
    FbxRecord record{"Properties70"};
    for (const auto& [name, values] : properties) {
        record.children.push_back({"P", {name, "", "", "A"}});
        record.children.back().values.append_range(values);
    }
    return record;
}

struct TextWriter {
    std::ostringstream out;

    void operator()(const auto& number) { out << number; }
    void operator()(const std::string& words) { out << '"' << words << '"'; }
    void operator()(const Bytes& bytes) {
        constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        const auto at = [&](std::size_t i) { return i < bytes.size() ? bytes[i] : 0; };
        out << ",\n\"";
        for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6)
            out << digits[(at(bit / 8) << 8 | at(bit / 8 + 1)) >> (10 - bit % 8) & 63] << (bit == 30 ? "\",\n\"" : "");
        out << '"';
    }
    // Only keys' attributes are floats, and text has their bits.
    template <class Number>
    void operator()(const std::vector<Number>& numbers) {
        out << '*' << numbers.size() << " { a: ";
        for (const char* comma = ""; const Number number : numbers) {
            out << std::exchange(comma, ",");
            if constexpr (std::is_same_v<Number, float>) {
                out << std::bit_cast<std::int32_t>(number);
            } else {
                out << number;
            }
        }
        out << " }";
    }

    void write(const FbxRecord& record) {
        out << record.name << ": ";
        for (const char* comma = ""; const FbxRecord::Value& value : record.values) {
            out << std::exchange(comma, ", ");
            std::visit(*this, value);
        }
        out << (record.children.empty() ? "\n" : " {\n");
        for (const FbxRecord& child : record.children) write(child);
        out << (record.children.empty() ? "" : "}\n");
    }
};

struct BinaryWriter {
    int version = 0;
    bool is_big_endian = false;
    Bytes out;

    template <class Number>
    void put(Number number) {
        out.append_range(std::bit_cast<std::array<std::uint8_t, sizeof(Number)>>(number));
        if (is_big_endian) std::reverse(out.end() - sizeof(Number), out.end());
    }
    void put_sized(char type, ByteSpan bytes) {
        if (type) put(type);
        put<std::uint32_t>(bytes.size());
        out.append_range(bytes);
    }

    template <class Number>
    void operator()(Number number) {
        put(sizeof(Number) == 1 ? 'C' : std::is_integral_v<Number> ? 'L' : 'D');
        put(number);
    }
    // "Class::name" is "name", 0, 1, "Class".
    void operator()(const std::string& words) {
        const std::size_t colons = words.find("::");
        put_sized('S', bytes_of(colons == std::string::npos
                                    ? words
                                    : words.substr(colons + 2) + '\0' + '\1' + words.substr(0, colons)));
    }
    void operator()(const Bytes& bytes) { put_sized('R', bytes); }
    template <class Number>
    void operator()(const std::vector<Number>& numbers) {
        BinaryWriter raw{version, is_big_endian};
        for (const Number number : numbers) raw.put(number);
        Bytes packed(compressBound(raw.out.size()));
        uLongf size = packed.size();
        compress(packed.data(), &size, raw.out.data(), raw.out.size());
        put(std::is_integral_v<Number> ? 'i' : sizeof(Number) == 4 ? 'f' : 'd');
        put<std::uint32_t>(numbers.size());
        put<std::uint32_t>(version >= 7500);
        put_sized(0, version >= 7500 ? ByteSpan(packed).first(size) : ByteSpan(raw.out));
    }

    // A record without a name is the zeros that end a list.
    void write(const FbxRecord& record) {
        const std::size_t start = out.size();
        out.resize(start + (version >= 7500 ? 24 : 12));
        put<std::uint8_t>(record.name.size());
        if (record.name.empty()) return;
        out.append_range(record.name);
        const std::size_t first_value = out.size();
        for (const FbxRecord::Value& value : record.values) std::visit(*this, value);
        const std::size_t length = out.size() - first_value;
        for (const FbxRecord& child : record.children) write(child);
        if (!record.children.empty()) write({});

        BinaryWriter header{version, is_big_endian};
        for (const std::uint64_t number : {out.size(), record.values.size(), length})
            version >= 7500 ? header.put(number) : header.put<std::uint32_t>(number);
        std::ranges::copy(header.out, &out[start]);
    }
};

}  // namespace

FbxRecord fbx_layer(std::string kind, std::string mapping, FbxRecord values, std::string name) {
    return {std::move(kind),
            {0},
            {{"Name", {std::move(name)}}, {"MappingInformationType", {std::move(mapping)}}, std::move(values)}};
}

FbxBuilder::Id FbxBuilder::add(const std::string& kind, const std::string& name, const std::string& subtype,
                               const FbxProperties& properties, std::vector<FbxRecord> children) {
    const Id id = (Id{1} << 60) + std::ssize(objects_);  // too large for a double to tell apart
    children.push_back(properties_record(properties));
    objects_.push_back({kind, {id, kind + "::" + name, subtype}, std::move(children)});
    return id;
}

void FbxBuilder::connect(Id source, Id destination, const std::string& property) {
    connections_.push_back({"C", {property.empty() ? "OO" : "OP", source, destination}});
    if (!property.empty()) connections_.back().values.emplace_back(property);
}

FbxBuilder::Id FbxBuilder::node(const std::string& name, const FbxProperties& properties, Id parent) {
    const Id id = add("Model", name, "Null", properties);
    connect(id, parent);
    return id;
}

FbxBuilder::Id FbxBuilder::mesh(Id node, Reals vertices, Integers polygons, std::vector<FbxRecord> layers) {
    layers.push_back({"Vertices", {std::move(vertices)}});
    layers.push_back({"PolygonVertexIndex", {std::move(polygons)}});
    const Id id = add("Geometry", "", "Mesh", {}, std::move(layers));
    connect(id, node);
    return id;
}

FbxBuilder::Id FbxBuilder::square(Id node, std::vector<FbxRecord> layers) {
    return mesh(node, {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}, {0, 1, 2, ~3}, std::move(layers));
}

FbxBuilder::Id FbxBuilder::material(Id node, const FbxProperties& properties) {
    const Id id = add("Material", "paint", "", properties);
    connect(id, node);
    return id;
}

FbxBuilder::Id FbxBuilder::texture(Id material, const std::string& property, const std::string& file,
                                   const FbxProperties& properties) {
    const Id id = add("Texture", "", "", properties, {{"RelativeFilename", {file}}});
    connect(id, material, property);
    return id;
}

FbxBuilder::Id FbxBuilder::skin(Id mesh, const std::string& method) {
    const Id id = add("Deformer", "", "Skin", {}, {{"SkinningType", {method}}});
    connect(id, mesh);
    return id;
}

void FbxBuilder::cluster(Id skin, Id bone, Integers points, Reals weights, const DMat4& bone_from_node) {
    Reals matrix;
    for (int i = 0; i < 16; ++i) matrix.push_back(bone_from_node[i / 4][i % 4]);
    const Id id = add("Deformer", "", "Cluster", {},
                      {{"Indexes", {std::move(points)}}, {"Weights", {std::move(weights)}}, {"Transform", {matrix}}});
    connect(id, skin);
    connect(bone, id);
}

FbxBuilder::Id FbxBuilder::blend_channel(Id mesh, double percent, const std::map<double, DVec3>& shapes) {
    Reals full_at;
    for (const auto& shape : shapes) full_at.push_back(shape.first);
    const Id deformer = add("Deformer", "", "BlendShape");
    const Id channel =
        add("Deformer", "", "BlendShapeChannel", {}, {{"DeformPercent", {percent}}, {"FullWeights", {full_at}}});
    connect(deformer, mesh);
    connect(channel, deformer);
    for (const auto& [at, offset] : shapes) {
        Reals offsets;
        for (int i = 0; i < 12; ++i) offsets.push_back(offset[i % 3]);
        connect(add("Geometry", "", "Shape", {}, {{"Indexes", {Integers{0, 1, 2, 3}}}, {"Vertices", {offsets}}}),
                channel);
    }
    return channel;
}

void FbxBuilder::layer(const FbxProperties& properties) {
    if (take_ == 0) take_ = add("AnimationStack", "take", "", {{"LocalStop", {4 * ticks_per_second}}});
    layer_ = add("AnimationLayer", "", "", properties);
    connect(layer_, take_);
}

void FbxBuilder::animate(Id object, const std::string& property, const FbxKeys& keys) {
    if (layer_ == 0) layer();
    Reals ticks = keys.seconds;
    for (double& time : ticks) time *= ticks_per_second;
    const glm::uvec2 weights(round(1e4f * keys.weights));
    const std::vector<float> data{keys.slopes.x, keys.slopes.y, std::bit_cast<float>(weights.x | weights.y << 16),
                                  0.0f};
    const Id node = add("AnimationCurveNode", "", "");
    const Id curve = add("AnimationCurve", "", "", {},
                         {{"KeyTime", {ticks}},
                          {"KeyValueFloat", {keys.values}},
                          {"KeyAttrFlags", {Integers{keys.flags}}},
                          {"KeyAttrDataFloat", {data}},
                          {"KeyAttrRefCount", {Integers{static_cast<int>(ticks.size())}}},
                          {"Post-Extrapolation", {}, {{"Type", {keys.after}}}}});
    connect(node, layer_);
    connect(node, object, property);
    connect(curve, node, keys.component);
}

std::vector<FbxRecord> FbxBuilder::sections(int version) const {
    return {{"FBXHeaderExtension", {}, {{"FBXVersion", {version}}, {"Creator", {creator}}}},
            {"GlobalSettings", {}, {properties_record(settings)}},
            {"Objects", {}, objects_},
            {"Connections", {}, connections_}};
}

Bytes FbxBuilder::text() const {
    TextWriter writer;
    writer.out.precision(17);
    writer.out << "; FBX 7.4.0 project file: {with \"punctuation in a comment\n";
    for (const FbxRecord& section : sections(7400)) writer.write(section);
    return {std::from_range, writer.out.view()};
}

Bytes FbxBuilder::binary(int version, bool is_big_endian) const {
    BinaryWriter writer{version, is_big_endian, {std::from_range, std::string_view("Kaydara FBX Binary  \0\x1a", 22)}};
    writer.put(is_big_endian);
    writer.put(version);
    for (const FbxRecord& section : sections(version)) writer.write(section);
    writer.write({});
    return writer.out;
}

}  // namespace lambent::test
