#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

#include "support/checks.h"
#include "support/gltf_builder.h"

namespace lambent::test {
namespace {

const Vec3 corners[] = {{0, 0, 0}, {2, 0, 0}, {2, 1, 0}, {0, 0, 0}, {2, 1, 0}, {0, 1, 0}};

// A colour that tells where it belongs, since Draco reorders the vertices.
Rgba8 color_at(const Vec3& position) {
    return {std::lround(position.x * 51), std::lround(position.y * 255), 0, 255};
}

Bytes encode_rectangle() {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const int colors = builder.AddAttribute(draco::GeometryAttribute::COLOR, 4, draco::DT_UINT8);
    for (std::uint32_t face = 0; face < 2; ++face) {
        const Vec3* at = &corners[3 * face];
        const Rgba8 tints[] = {color_at(at[0]), color_at(at[1]), color_at(at[2])};
        builder.SetAttributeValuesForFace(positions, draco::FaceIndex(face), &at[0], &at[1], &at[2]);
        builder.SetAttributeValuesForFace(colors, draco::FaceIndex(face), &tints[0], &tints[1], &tints[2]);
    }
    draco::Encoder encoder;
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
    draco::EncoderBuffer buffer;
    EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
    return {buffer.data(), buffer.data() + buffer.size()};
}

Scene load_rectangle(ByteSpan packed) {
    GltfBuilder gltf;
    gltf.set("extensionsRequired", R"(["KHR_draco_mesh_compression"])");
    gltf.add("accessors", R"({"componentType": 5126, "type": "VEC3", "count": 4})");
    gltf.add("accessors", R"({"componentType": 5121, "type": "VEC4", "count": 4, "normalized": true})");
    gltf.add("accessors", R"({"componentType": 5123, "type": "SCALAR", "count": 6})");
    gltf.add("meshes", R"({"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1}, "indices": 2, "extensions": {
        "KHR_draco_mesh_compression": {"bufferView": $, "attributes": {"POSITION": 0, "COLOR_0": 1}}}}]})",
             gltf.view(packed));
    return gltf.load();
}

TEST(Draco, GivesBackTheSurfaceAndItsAttributes) {
    const Geometry geometry = first_geometry(load_rectangle(encode_rectangle()));
    ASSERT_EQ(geometry.indices.size(), 6);
    const auto at = [&](int corner) { return geometry.positions[geometry.indices[corner]]; };
    for (const int first : {0, 3}) {
        EXPECT_TRUE(near(cross(at(first + 1) - at(first), at(first + 2) - at(first)), {0, 0, 2}, 1e-3));
    }
    for (const std::uint32_t index : geometry.indices) {
        EXPECT_TRUE(near(geometry.colors.at(index), DVec4(color_at(geometry.positions[index])) / 255.0));
    }
}

TEST(Draco, AFileOfItsOwnHasSrgbColours) {
    const Folder folder;
    const Geometry geometry = first_geometry(load_scene(folder.write("a.drc", encode_rectangle())));
    ASSERT_EQ(geometry.indices.size(), 6);
    // 102 of 255 is 0.1329 in linear light.
    for (const std::uint32_t index : geometry.indices)
        EXPECT_NEAR(geometry.colors.at(index).r, geometry.positions[index].x > 1 ? 0.1329 : 0.0, 1e-4);
}

TEST(Draco, DamagedDataIsRefused) {
    const Bytes packed = encode_rectangle();
    EXPECT_TRUE(refuses([&] { load_rectangle(std::span(packed).first(packed.size() / 2)); }, {"Draco", "damaged"}));
}

// By the Draco bitstream specification: the header, then what each method starts with.
Bytes stream_of(Bytes version_type_and_method, std::initializer_list<Bytes> rest) {
    Bytes bytes(std::from_range, std::string_view("DRACO"));
    version_type_and_method.resize(6);
    bytes.append_range(version_type_and_method);
    for (const Bytes& part : rest) bytes.append_range(part);
    bytes.resize(1000);
    return bytes;
}

TEST(Draco, AStreamIsRefusedForWhatItClaims) {
    const Bytes many{0, 0, 0, 8};                // 2^27
    const Bytes many_varint{128, 128, 128, 64};  // the same
    const Bytes positions{1, 1, 0, 9, 3, 0, 0};  // one decoder, of one attribute with three floats
    const Bytes wide{1, 1, 0, 9, 255, 0, 0};
    Bytes wide_ones{1, 100};
    for (int i = 0; i < 100; ++i) wide_ones.append_range(Bytes{4, 6, 255, 0, static_cast<std::uint8_t>(i)});
    const Bytes million_varint{128, 128, 64};
    for (const Bytes& stream : {
             stream_of({2, 3, 0, 0}, {many, positions}),          // points, in sequence
             stream_of({2, 3, 0, 1}, {many, positions}),          // points, in a k-d tree
             stream_of({2, 3, 0, 0}, {{0, 0, 16, 0}, wide}),      // fewer points, but wide ones
             stream_of({2, 3, 0, 1}, {{1, 0, 0, 0}, wide_ones}),  // a k-d tree of very many dimensions
             stream_of({2, 2, 1, 0}, {{1}, many_varint, {1}, Bytes(12), positions}),  // a mesh's points, in sequence
             stream_of({2, 2, 1, 1}, {{0}, many_varint, many_varint, {0}, many_varint}),  // Edgebreaker's faces
             stream_of({1, 3, 1, 1}, {{0}, Bytes(4), many, many, {0}, many}),             // the same, as it once was
             stream_of({2, 2, 1, 1}, {{0}, million_varint, million_varint, {255}, million_varint}),  // and its seams
         }) {
        EXPECT_TRUE(refuses([&] { load_rectangle(stream); }, {"Draco", "limit of"}));
    }
}

}  // namespace
}  // namespace lambent::test
