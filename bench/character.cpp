#include <glm/gtc/constants.hpp>

#include "scenes.h"
#include "support/gltf_builder.h"

namespace lambent::bench {
namespace {

// An upright ellipsoid that hangs from one joint, and bends at a second in its middle.
struct Limb {
    Vec3 center;
    Vec3 radii;
    float swing;  // radians each way, about X
    float bend;   // radians at most
    float phase;  // turns
};

constexpr Limb limbs[] = {
    {{0.0f, 1.66f, 0.0f}, {0.11f, 0.14f, 0.12f}, 0.05f, 0.1f, 0.0f},  // the head
    {{0.0f, 1.18f, 0.0f}, {0.2f, 0.38f, 0.13f}, 0.05f, 0.1f, 0.25f},  // the trunk
    {{-0.23f, 1.12f, 0.0f}, {0.06f, 0.36f, 0.06f}, 0.5f, -0.9f, 0.5f},
    {{0.23f, 1.12f, 0.0f}, {0.06f, 0.36f, 0.06f}, 0.5f, -0.9f, 0.0f},
    {{-0.1f, 0.5f, 0.0f}, {0.09f, 0.5f, 0.09f}, 0.5f, 0.9f, 0.0f},
    {{0.1f, 0.5f, 0.0f}, {0.09f, 0.5f, 0.09f}, 0.5f, 0.9f, 0.5f},
};

constexpr int keys = 17;  // in one second

void append(std::vector<float>& numbers, const auto& vector) {
    for (int i = 0; i < vector.length(); ++i) numbers.push_back(vector[i]);
}

int add_mesh(test::GltfBuilder& gltf) {
    const Geometry ball = make_geometry({.kind = ShapeKind::sphere, .radius = 1.0f, .segments = 20});
    std::vector<float> positions, normals, weights;
    std::vector<std::uint8_t> joints;
    std::vector<std::uint16_t> indices;
    for (std::uint8_t joint = 0; const Limb& limb : limbs) {
        for (const std::uint32_t index : ball.indices) indices.push_back(positions.size() / 3 + index);
        for (const Vec3& point : ball.positions) {
            const float upper = glm::smoothstep(-0.4f, 0.4f, point.y);
            append(positions, limb.center + limb.radii * point);
            append(normals, normalize(point / limb.radii));
            append(weights, Vec4(upper, 1.0f - upper, 0.0f, 0.0f));
            joints.append_range(std::array{+joint, joint + 1, 0, 0});
        }
        joint += 2;
    }
    return gltf.add(
        "meshes",
        R"({"primitives": [{"attributes": {"POSITION": $, "NORMAL": $, "JOINTS_0": $, "WEIGHTS_0": $},
                            "indices": $, "material": $}]})",
        gltf.accessor("VEC3", positions), gltf.accessor("VEC3", normals), gltf.accessor("VEC4", joints),
        gltf.accessor("VEC4", weights), gltf.accessor("SCALAR", indices),
        gltf.add("materials",
                 R"({"pbrMetallicRoughness": {"baseColorFactor": [0.8, 0.3, 0.1, 1], "metallicFactor": 0}})"));
}

// The joints are the file's first nodes.
int add_skeleton(test::GltfBuilder& gltf) {
    std::vector<float> inverse_binds;
    std::string joints;
    for (int node = 0; const Limb& limb : limbs) {
        const Vec3 top = limb.center + Vec3(0.0f, limb.radii.y, 0.0f);
        gltf.add("nodes", R"({"translation": [$, $, $], "children": [$]})", top.x, top.y, top.z, node + 1);
        gltf.add("nodes", R"({"translation": [0, $, 0]})", -limb.radii.y);
        for (const Vec3& place : {top, limb.center}) {
            const Mat4 inverse_bind = translate(Mat4(1.0f), -place);
            for (int column = 0; column < 4; ++column) append(inverse_binds, inverse_bind[column]);
            joints += test::compose(node == 0 ? "$" : ", $", node);
            ++node;
        }
    }
    return gltf.add("skins", R"({"joints": [$], "inverseBindMatrices": $})", joints,
                    gltf.accessor("MAT4", inverse_binds));
}

void add_walk(test::GltfBuilder& gltf) {
    std::vector<float> times(keys);
    for (int key = 0; key < keys; ++key) times[key] = static_cast<float>(key) / (keys - 1);
    const int input = gltf.accessor("SCALAR", times);

    std::string samplers, channels;
    for (std::size_t node = 0; node < 2 * std::size(limbs); ++node) {
        const Limb& limb = limbs[node / 2];
        std::vector<float> rotations;
        for (const float time : times) {
            const float cycle = glm::two_pi<float>() * (time + limb.phase);
            const float angle =
                node % 2 == 0 ? limb.swing * std::cos(cycle) : limb.bend * (0.5f + 0.5f * std::sin(cycle));
            append(rotations, Vec4(std::sin(angle / 2), 0.0f, 0.0f, std::cos(angle / 2)));
        }
        const char* comma = node == 0 ? "" : ", ";
        samplers += test::compose(R"(${"input": $, "output": $})", comma, input, gltf.accessor("VEC4", rotations));
        channels += test::compose(R"(${"sampler": $, "target": {"node": $, "path": "rotation"}})", comma, node, node);
    }
    gltf.add("animations", R"({"samplers": [$], "channels": [$]})", samplers, channels);
}

}  // namespace

Asset<Model> walking_character() {
    test::GltfBuilder gltf;
    const int skin = add_skeleton(gltf);
    gltf.add("nodes", R"({"mesh": $, "skin": $})", add_mesh(gltf), skin);
    add_walk(gltf);
    return load_model(test::Folder().write("character.glb", gltf.glb()));
}

}  // namespace lambent::bench
