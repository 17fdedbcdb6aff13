#include <meshoptimizer.h>

#include "support/checks.h"
#include "support/gltf_builder.h"
#include "support/png_writer.h"

namespace lambent::test {
namespace {

using Indices = std::vector<std::uint32_t>;
constexpr std::string_view normalized = R"(, "normalized": true)";

class GltfGeometry : public testing::Test {
protected:
    template <class... Values>
    Geometry read(std::string_view primitive, const Values&... values) const {
        GltfBuilder copy = gltf;
        copy.add("meshes", R"({"primitives": [$]})", compose(primitive, values...));
        return first_geometry(copy.load());
    }
    std::vector<Vec3> positions_of(int accessor) const {
        return read(R"({"attributes": {"POSITION": $}, "mode": 0})", accessor).positions;
    }
    int any_points(std::size_t count) { return gltf.accessor("VEC3", std::vector<float>(3 * count, 1.0f)); }

    // An accessor of a stream that EXT_meshopt_compression holds.
    int compressed(ByteSpan packed, std::string_view how, std::size_t count, std::size_t stride,
                   std::string_view elements) {
        const int view = gltf.add("bufferViews", R"({"buffer": 1, "byteLength": $, "byteStride": $, "extensions": {
            "EXT_meshopt_compression": {"buffer": 0, "byteOffset": $, "byteLength": $, "byteStride": $, "count": $, $}}})",
                                  count * stride, stride, gltf.store(packed), packed.size(), stride, count, how);
        return gltf.add("accessors", R"({"bufferView": $, "count": $, $})", view, count, elements);
    }

    GltfBuilder gltf;
};

Bytes pack_vertices(ByteSpan vertices, std::size_t count) {
    const std::size_t stride = vertices.size() / count;
    Bytes packed(meshopt_encodeVertexBufferBound(count, stride));
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), vertices.data(), count, stride));
    return packed;
}

TEST_F(GltfGeometry, IntegersAreFractionsOnlyIfNormalised) {
    const auto first = [&](int accessor) { return positions_of(accessor).at(0); };
    EXPECT_EQ(first(gltf.accessor<std::int8_t>("VEC3", {-128, 127, 3})), Vec3(-128, 127, 3));
    EXPECT_EQ(first(gltf.accessor<std::uint16_t>("VEC3", {65535, 0, 300})), Vec3(65535, 0, 300));
    EXPECT_EQ(first(gltf.accessor<std::int8_t>("VEC3", {-128, -127, 127}, normalized)), Vec3(-1, -1, 1));
    EXPECT_EQ(first(gltf.accessor<std::uint8_t>("VEC3", {0, 51, 255}, normalized)), Vec3(0, 0.2f, 1));
    EXPECT_EQ(first(gltf.accessor<std::int16_t>("VEC3", {-32768, 0, 32767}, normalized)), Vec3(-1, 0, 1));
    EXPECT_EQ(first(gltf.accessor<std::uint16_t>("VEC3", {0, 13107, 65535}, normalized)), Vec3(0, 0.2f, 1));
}

TEST_F(GltfGeometry, InterleavedAttributesMayEndWithoutPadding) {
    const std::array<float, 11> vertices{1, 2, 3, 0.1f, 0.2f, -1, 4, 5, 6, 0.3f, 0.4f};
    const int view = gltf.view(bytes_of(vertices), R"(, "byteStride": 24)");
    const auto at = [&](int offset, std::string_view type) {
        return gltf.add("accessors",
                        R"({"bufferView": $, "byteOffset": $, "componentType": 5126, "type": "$", "count": 2})", view,
                        offset, type);
    };
    const Geometry geometry =
        read(R"({"attributes": {"POSITION": $, "TEXCOORD_1": $}, "mode": 0})", at(0, "VEC3"), at(12, "VEC2"));
    EXPECT_EQ(geometry.positions, (std::vector<Vec3>{{1, 2, 3}, {4, 5, 6}}));
    EXPECT_EQ(geometry.uvs[1], (std::vector<Vec2>{{0.1f, 0.2f}, {0.3f, 0.4f}}));
    EXPECT_TRUE(refuses([&] { positions_of(at(12, "VEC3")); }, {"POSITION", "accessors[2]", "past the end"}));
}

TEST_F(GltfGeometry, SparseValuesReplaceThoseOfAViewOrZeros) {
    const auto sparse = [&](std::uint8_t index) {
        return compose(R"(, "sparse": {"count": 1, "indices": {"bufferView": $, "componentType": 5121, "byteOffset": 1},
                                    "values": {"bufferView": $}})",
                       gltf.view(Bytes{99, index}), gltf.view(bytes_of(std::array{7.0f, 8.0f, 9.0f})));
    };
    const auto bare = [&](std::string_view more) {
        return gltf.add("accessors", R"({"componentType": 5126, "type": "VEC3", "count": 2$})", more);
    };
    EXPECT_EQ(positions_of(gltf.accessor("VEC3", {1, 2, 3, 4, 5, 6}, sparse(1))),
              (std::vector<Vec3>{{1, 2, 3}, {7, 8, 9}}));
    EXPECT_EQ(positions_of(bare(sparse(0))), (std::vector<Vec3>{{7, 8, 9}, {0, 0, 0}}));
    EXPECT_EQ(positions_of(bare("")), std::vector(2, Vec3(0.0f)));
    EXPECT_TRUE(refuses([&] { positions_of(bare(sparse(2))); }, {"sparse index 2"}));
}

TEST_F(GltfGeometry, IndicesComeInThreeSizes) {
    const int points = any_points(3);
    for (const int indices :
         {gltf.accessor<std::uint8_t>("SCALAR", {2, 0, 1}), gltf.accessor<std::uint16_t>("SCALAR", {2, 0, 1}),
          gltf.accessor<std::uint32_t>("SCALAR", {2, 0, 1})}) {
        EXPECT_EQ(read(R"({"attributes": {"POSITION": $}, "indices": $})", points, indices).indices,
                  (Indices{2, 0, 1}));
    }
}

// The orders are those of section 3.7.2.1 of the specification. What is left over at the end draws nothing.
TEST_F(GltfGeometry, EveryModeBecomesAList) {
    const std::pair<Topology, Indices> modes[] = {
        {Topology::points, {0, 1, 2, 3, 4}},
        {Topology::lines, {0, 1, 2, 3}},
        {Topology::lines, {0, 1, 1, 2, 2, 3, 3, 4, 4, 0}},
        {Topology::lines, {0, 1, 1, 2, 2, 3, 3, 4}},
        {Topology::triangles, {0, 1, 2}},
        {Topology::triangles, {0, 1, 2, 1, 3, 2, 2, 3, 4}},
        {Topology::triangles, {1, 2, 0, 2, 3, 0, 3, 4, 0}},
    };
    const int points = any_points(5);
    const auto in_mode = [&](int mode) { return read(R"({"attributes": {"POSITION": $}, "mode": $})", points, mode); };
    for (int mode = 0; mode < 7; ++mode) {
        EXPECT_EQ(in_mode(mode).topology, modes[mode].first) << mode;
        EXPECT_EQ(in_mode(mode).indices, modes[mode].second) << mode;
    }
    EXPECT_TRUE(refuses([&] { in_mode(7); }, {"mode 7"}));
}

TEST_F(GltfGeometry, ColoursWithoutAlphaAreSolid) {
    const Geometry geometry = read(R"({"attributes": {"POSITION": $, "COLOR_0": $}, "mode": 0})", any_points(1),
                                   gltf.accessor<std::uint8_t>("VEC3", {255, 51, 0}, normalized));
    EXPECT_EQ(geometry.colors.at(0), Vec4(1, 0.2f, 0, 1));
}

TEST_F(GltfGeometry, InconsistentVerticesAreRefused) {
    const int points = any_points(3);
    const auto with = [&](std::string_view attribute, int accessor) {
        return [=, this] { read(R"({"attributes": {"POSITION": $, "$": $}})", points, attribute, accessor); };
    };
    EXPECT_TRUE(refuses(with("NORMAL", any_points(2)), {"model.glb", "meshes[0]", "2 normals for 3 positions"}));
    EXPECT_TRUE(refuses(with("TEXCOORD_0", points), {"TEXCOORD_0", "expected 2 numbers"}));
    EXPECT_TRUE(refuses(with("NORMAL", 99), {"index 99 is past the end", "accessors"}));
    EXPECT_TRUE(refuses([&] { positions_of(gltf.accessor("VEC3", {0, NAN, 0})); }, {"not a finite number"}));
    const int indices = gltf.accessor<std::uint8_t>("SCALAR", {1, 2, 3});
    EXPECT_TRUE(refuses([&] { read(R"({"attributes": {"POSITION": $}, "indices": $})", points, indices); },
                        {"index 3 is past the end of the 3 vertices"}));
}

TEST_F(GltfGeometry, PrimitivesThatDifferOnlyInMaterialShareTheirGeometry) {
    const int points = any_points(3);
    gltf.add("meshes", R"({"primitives": [{"attributes": {"POSITION": $}, "material": $},
                                          {"attributes": {"POSITION": $}}]})",
             points, gltf.add("materials", "{}"), points);
    const Scene scene = gltf.load();
    const Mesh& mesh = *scene.get<Mesh>(scene.all<Mesh>().at(0));
    EXPECT_EQ(mesh.parts.at(0), mesh.parts.at(1));
    EXPECT_NE(mesh.materials.at(0), mesh.materials.at(1));
}

TEST_F(GltfGeometry, MeshoptStreamsAndTheirFiltersAreDecoded) {
    const std::vector<Vec3> positions{{0, 0, 0}, {1.5f, 0, 0}, {0, 2.25f, -8}};
    const std::vector<Vec4> normals{{0, 0, 1, 0}, {0.6f, 0, -0.8f, 0}, {0, -1, 0, 0}};
    const Indices order{0, 1, 2};
    Bytes exponential(3 * 12);
    meshopt_encodeFilterExp(exponential.data(), 3, 12, 16, &positions[0].x, meshopt_EncodeExpSeparate);
    Bytes octahedral(3 * 8);
    meshopt_encodeFilterOct(octahedral.data(), 3, 8, 16, &normals[0].x);
    Bytes triangles(meshopt_encodeIndexBufferBound(3, 3));
    triangles.resize(meshopt_encodeIndexBuffer(triangles.data(), triangles.size(), order.data(), 3));
    Bytes sequence(meshopt_encodeIndexSequenceBound(3, 3));
    sequence.resize(meshopt_encodeIndexSequence(sequence.data(), sequence.size(), order.data(), 3));

    gltf.set("extensionsRequired", R"(["EXT_meshopt_compression", "KHR_mesh_quantization"])");
    gltf.add("buffers", R"({"byteLength": 64, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})");
    const std::string_view floats = R"("componentType": 5126, "type": "VEC3")";
    const int plain = compressed(pack_vertices(bytes_of(positions), 3), R"("mode": "ATTRIBUTES")", 3, 12, floats);
    const int filtered =
        compressed(pack_vertices(exponential, 3), R"("mode": "ATTRIBUTES", "filter": "EXPONENTIAL")", 3, 12, floats);
    const int directions = compressed(pack_vertices(octahedral, 3), R"("mode": "ATTRIBUTES", "filter": "OCTAHEDRAL")",
                                      3, 8, R"("componentType": 5122, "type": "VEC3", "normalized": true)");
    const std::pair<int, int> forms[] = {
        {plain, compressed(triangles, R"("mode": "TRIANGLES")", 3, 2, R"("componentType": 5123, "type": "SCALAR")")},
        {filtered, compressed(sequence, R"("mode": "INDICES")", 3, 4, R"("componentType": 5125, "type": "SCALAR")")}};
    for (const auto& [points, indices] : forms) {
        const Geometry geometry =
            read(R"({"attributes": {"POSITION": $, "NORMAL": $}, "indices": $})", points, directions, indices);
        EXPECT_EQ(geometry.positions, positions);
        EXPECT_EQ(geometry.indices, order);
        for (int i = 0; i < 3; ++i) EXPECT_TRUE(near(geometry.normals.at(i), DVec3(normals[i]), 1e-3));
    }
    EXPECT_TRUE(refuses([&] { positions_of(compressed(sequence, R"("mode": "ATTRIBUTES")", 3, 12, floats)); },
                        {"meshopt", "damaged"}));
}

TEST_F(GltfGeometry, AMorphOfUvsIsNamedAsLeftOut) {
    const Warnings warnings;
    gltf.square("", compose(R"(, "targets": [{"TEXCOORD_0": $}])", gltf.accessor("VEC2", std::vector<float>(8))));
    gltf.load();
    EXPECT_TRUE(mentions(warnings.text(), {"morph targets", "TEXCOORD_0"}));
}

TEST_F(GltfGeometry, ANormalMapGetsTangentsUnlessTheFileHasThem) {
    const int texture = gltf.texture(Png{.samples = {128, 128, 255, 255}}.bytes());
    const std::string material = compose(R"({"normalTexture": {"index": $}})", texture);
    GltfBuilder plain = gltf;
    plain.square();
    EXPECT_TRUE(first_geometry(plain.load()).tangents.empty());

    GltfBuilder generated = gltf;
    generated.square_of(material);
    EXPECT_TRUE(near(first_geometry(generated.load()).tangents.at(0), {1, 0, 0, 1}));

    gltf.square_of(material, compose(R"(, "TANGENT": $)", gltf.accessor("VEC4", std::vector<float>(16, -1.0f))));
    EXPECT_EQ(first_geometry(gltf.load()).tangents.at(0), Vec4(-1.0f));
}

}  // namespace
}  // namespace lambent::test
