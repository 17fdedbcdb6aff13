// A cut solid must be seen where stepping along each ray, and asking every shape, finds it.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numbers>
#include <random>
#include <ranges>

#include "assets/geometry.h"
#include "support/checks.h"
#include "support/folder.h"
#include "support/pictures.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

constexpr Size size{48, 48};
const Viewpoint from_a_corner = view_from({2.2, 2.0, 3.0}, {0, 0, 0});

using Solid = std::function<bool(const DVec3&)>;

bool is_in_cube(const DVec3& p) {
    return all(lessThan(abs(p), DVec3(1.0)));
}

// The custom shape of these tests is an octahedron.
bool holds(const Cutter& cutter, const DVec3& p) {
    switch (cutter.shape) {
        case CutterShape::plane: return p.y > 0.0;
        case CutterShape::box: return is_in_cube(2.0 * p / DVec3(cutter.size));
        case CutterShape::sphere: return length(p) < cutter.radius;
        case CutterShape::capsule:
            return std::hypot(p.x, std::max(std::abs(p.y) - cutter.height / 2, 0.0), p.z) < cutter.radius;
        case CutterShape::cylinder: return std::hypot(p.x, p.z) < cutter.radius && std::abs(p.y) < cutter.height / 2;
        default: return dot(abs(p), DVec3(1.0)) < std::get<float>(cutter.parameters.at("Reach"));
    }
}

// The depth of the first surface that faces the eye, or 0.
double step_along(const Solid& solid, const DVec3& eye, const DVec3& direction) {
    bool was_inside = solid(eye);
    for (int step = 1; step < 1500; ++step) {
        const double depth = 0.004 * step;
        if (!std::exchange(was_inside, solid(eye + depth * direction)) && was_inside) return depth - 0.002;
    }
    return 0.0;
}

class Csg : public testing::Test {
protected:
    Csg() {
        scene.settings.shaders.mesh = load_shader(folder.write("depth.wshader",
                                                               "void surface(in SurfaceInput i, inout SurfaceOutput o) "
                                                               "{ o.unlit = true; o.albedo = vec3(i.viewDepth); }"));
    }

    Cutter octahedron(float reach) const {
        const auto file =
            folder.write("shape.wshader",
                         "uniform float Reach;\nfloat shape(vec3 p) { return 0.57 * (dot(abs(p), vec3(1)) - Reach); }");
        return {.shape = CutterShape::custom,
                .size = Vec3(2.1f * reach),
                .shader = load_shader(file),
                .parameters = {{"Reach", reach}}};
    }

    Entity add_cube() { return scene.add("cube", Shape{.size = Vec3(2.0f)}, Receiver{}); }

    // Those that graze an edge may fall either way.
    std::size_t wrong_pixels(const Solid& whole, const Viewpoint& viewpoint = from_a_corner) {
        const HdrImage image = radiance_of(scene, viewpoint, size);
        std::vector<std::pair<Cutter, DMat4>> cutters;
        for (const Entity entity : scene.all<Cutter>())
            cutters.emplace_back(*scene.get<Cutter>(entity), inverse(scene.world_from_local(entity)));
        const Solid cut = [&](const DVec3& p) {
            return whole(p) && std::ranges::none_of(cutters, [&](const auto& placed) {
                       return holds(placed.first, placed.second * DVec4(p, 1.0)) ==
                              (placed.first.operation == CutOperation::subtract);
                   });
        };
        const double pixel = 2.0 * std::tan(glm::radians(viewpoint.camera.fov / 2.0)) / size.height;
        std::size_t wrong = 0;
        for (std::uint32_t i = 0; i < size.area(); ++i) {
            const glm::dvec2 place = pixel * (glm::dvec2(i % size.width, i / size.width) + 0.5 - 0.5 * size.width);
            const double depth =
                step_along(cut, viewpoint.pose.translation, viewpoint.pose.rotation * DVec3(place.x, -place.y, -1.0));
            wrong += std::abs(image.pixels[i].r - depth) > 0.02;
        }
        return wrong;
    }

    static constexpr std::size_t few = size.width * size.height / 100;
    Folder folder;
    Scene scene = dark_scene();
};

TEST_F(Csg, RandomOverlappingCuttersLeaveTheAnalyticSolid) {
    std::mt19937 engine(1);
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(engine); };
    const auto within = [&](float low, float high) {
        return Vec3(between(low, high), between(low, high), between(low, high));
    };
    add_cube();
    const Entity cutters[] = {scene.create(), scene.create(), scene.create()};
    for (int round = 0; round < 10; ++round) {
        for (const auto& [index, entity] : std::views::enumerate(cutters)) {
            const bool intersects = index == 0 && round >= 5;
            scene.set(entity, Cutter{.shape = static_cast<CutterShape>((round + 2 * index) % 5),
                                     .operation = intersects ? CutOperation::intersect : CutOperation::subtract,
                                     .size = within(0.8f, 1.6f),
                                     .radius = between(0.4f, 0.7f),
                                     .height = between(0.5f, 2.0f)});
            scene.set(entity, Transform{within(-0.2f, 0.9f), DQuat(DVec3(within(-1.0f, 1.0f))),
                                        (intersects ? 2.0f : 1.0f) * within(0.7f, 1.3f)});
        }
        EXPECT_LE(wrong_pixels(is_in_cube), few) << "round " << round;
    }
}

TEST_F(Csg, AUsersShapeSubtractsAndIntersects) {
    add_cube();
    const Entity cutter = scene.add("cutter", octahedron(1.2f), Transform{{0.6, 0.7, 0.8}});
    scene.add("drill", Cutter{.shape = CutterShape::cylinder, .radius = 0.3f, .height = 4.0f},
              Transform{{0.5, 0, 0.5}});
    EXPECT_LE(wrong_pixels(is_in_cube), few);
    scene.edit<Cutter>(cutter).operation = CutOperation::intersect;
    scene.assign("cutter.cutter.parameters.Reach", "1.05");
    EXPECT_LE(wrong_pixels(is_in_cube), few);
    scene.edit<Cutter>(cutter).shader = {};
    EXPECT_TRUE(refuses([&] { wrong_pixels(is_in_cube); }, {"cutter", "needs a shader"}));
}

TEST_F(Csg, ConcaveMirroredAndRepeatedSolidsAreCappedOnEveryPath) {
    scene.add("rings", Shape{.kind = ShapeKind::torus, .radius = 0.8f, .tube_radius = 0.35f, .segments = 200},
              Receiver{},
              Instances{{{.translation = {0, 0.4, 0}}, {.translation = {0, -0.4, 0}, .scale = {-1, 1, 1}}}});
    scene.add("plane", Cutter{}, upright_at({0, 0, 0.2}));
    const Solid rings = [](const DVec3& p) {
        return std::hypot(std::hypot(p.x, p.z) - 0.8, std::abs(p.y) - 0.4) < 0.35;
    };
    for (const auto& [key, value] : {std::pair{"geometry.path", "mesh"},
                                     {"geometry.path", "compute"},
                                     {"geometry.path", "indexed"},
                                     {"geometry.depth_prepass", "true"},
                                     {"shading", "deferred"}}) {
        if (value == std::string_view("mesh") && !device_has("mesh shaders")) continue;
        scene.assign(key, value);
        EXPECT_LE(wrong_pixels(rings), few) << value;
    }
}

TEST_F(Csg, ASkinnedSolidIsCutAsItIsPosed) {
    Geometry cube = make_geometry({.size = Vec3(1.0f)});
    cube.joint_weights.assign(cube.positions.size(), {0, 1.0f});
    const Entity joint = scene.add("joint", Transform{.scale = Vec3(2.0f)});
    scene.add("cube", mesh_of(cube), Skin{{joint}, {Mat4(1.0f)}}, Receiver{});
    scene.add("ball", Cutter{.shape = CutterShape::sphere, .radius = 1.0f}, Transform{{1, 1, 1}});
    EXPECT_LE(wrong_pixels(is_in_cube), few);
    scene.edit<Transform>(joint).translation = {0.3, 0, 0};
    EXPECT_LE(wrong_pixels([](const DVec3& p) { return is_in_cube(p - DVec3(0.3, 0, 0)); }), few);
}

TEST_F(Csg, TheCameraMayBeInsideTheSolid) {
    add_cube();
    scene.add("cave", Cutter{.shape = CutterShape::sphere, .radius = 0.6f});
    scene.add("tunnel", Cutter{.shape = CutterShape::box, .size = {0.3f, 0.3f, 3.0f}});
    EXPECT_LE(wrong_pixels(is_in_cube, view_from({0.1, 0.2, 0.3}, {0, 0, -1}, {.fov = 90.0f})), few);
    EXPECT_LE(wrong_pixels(is_in_cube, view_from({0.6, 0.5, 0.7}, {0, 0, 0}, {.fov = 90.0f})), few);
}

TEST_F(Csg, OnlyClosedMeshesGetCaps) {
    Geometry open = make_geometry({.size = Vec3(2.0f)});
    Geometry lid = open;
    open.indices.resize(30);
    lid.indices.erase(lid.indices.begin(), lid.indices.begin() + 30);
    const Entity mesh = scene.add("mesh", mesh_of(open), Receiver{});
    scene.add("plane", Cutter{});
    const auto middle = [&] { return radiance_of(scene, view_from({0, 5, 0.01}, {0, 0, 0}), {9, 9}).at(4, 4); };
    EXPECT_EQ(middle().a, 0.0f);
    scene.edit<Mesh>(mesh).parts.push_back(std::make_shared<const Geometry>(lid));
    EXPECT_NEAR(middle().r, 5.0f, 0.01f);
    scene.edit<Receiver>(mesh).capped = false;
    EXPECT_EQ(middle().a, 0.0f);

    for (const ShapeKind kind : {ShapeKind::box, ShapeKind::sphere, ShapeKind::plane, ShapeKind::cylinder,
                                 ShapeKind::capsule, ShapeKind::torus}) {
        const Geometry shape = make_geometry({.kind = kind, .divisions = 3});
        EXPECT_EQ(find_closed({{&shape}})[0], kind != ShapeKind::plane) << std::to_underlying(kind);
    }
}

TEST_F(Csg, GroupsSayWhatIsCutAndAReceiverCoversThoseBelowIt) {
    const Entity parent = scene.add("parent", Receiver{.groups = {"saw", "drill"}});
    scene.set(scene.create("cube", parent), Shape{.size = Vec3(2.0f)});
    const Entity plane = scene.add("plane", Cutter{});
    const auto depth = [&] { return radiance_of(scene, view_from({0, 5, 0.01}, {0, 0, 0}), {9, 9}).at(4, 4).r; };
    EXPECT_NEAR(depth(), 4.0f, 0.02f);
    scene.edit<Cutter>(plane).group = "drill";
    EXPECT_NEAR(depth(), 5.0f, 0.02f);
    scene.set(plane, Visibility{false});
    EXPECT_NEAR(depth(), 4.0f, 0.02f);
    scene.remove<Visibility>(plane);
    scene.remove<Receiver>(parent);
    EXPECT_NEAR(depth(), 4.0f, 0.02f);
}

// The case's cap needs its floor, which lies behind all the plates. At the greater size their faces take more memory
// than a view may have.
TEST_F(Csg, ACapIsFoundHoweverManyFacesLieBehindIt) {
    Instances stack;
    for (int i = 1; i <= 50; ++i) stack.items.push_back({.translation = {0, -0.02 * i, 0}});
    scene.add("plates", Shape{.size = {8, 0.01f, 8}}, Receiver{}, stack);
    scene.add("case", Shape{.size = {9, 3, 9}}, Receiver{});
    scene.add("plane", Cutter{});
    for (const std::uint32_t side : {8, 420}) {
        const Frame frame = renderer().render(
            scene, {.size = {side, side}, .viewpoint = view_from_above(1.0f), .output = Output::linear});
        EXPECT_EQ(frame.stats.csg_overflows, 0);
        const auto is_cap = [](const Vec4& pixel) { return std::abs(pixel.r - 10.0f) < 0.005f; };
        EXPECT_TRUE(std::ranges::all_of(frame.radiance.pixels, is_cap)) << side;
    }
}

TEST(Caps, AreLitWithTheirOwnMaterialAndTheCuttersNormal) {
    Scene scene = dark_scene();
    const Entity paint = scene.add("paint", Material{.base_color = {1, 0.5f, 0}, .specular = 0});
    scene.add("ball", Shape{.kind = ShapeKind::sphere, .radius = 2}, flat({0, 0, 1}), Receiver{.cap_material = paint});
    scene.add("plane", Cutter{}, Transform{.rotation = angleAxis(0.5, DVec3(0, 0, 1))});
    scene.add("sun", Light{.intensity = std::numbers::pi_v<float>}, shining_along({0, -1, 0}));
    EXPECT_TRUE(
        near(radiance_of(scene, view_from_above(1.0f)).at(16, 16), DVec4(std::cos(0.5) * DVec3(1, 0.5, 0), 1), 0.01));
    scene.edit<Material>(paint) = {
        .base_color = {0, 1, 0}, .alpha = 0.5f, .alpha_mode = AlphaMode::blend, .unlit = true};
    EXPECT_TRUE(near(radiance_of(scene, view_from_above(1.0f)).at(16, 16), {0, 0.5, 0, 0.5}, 0.01));
}

TEST(Caps, OfATransparentSolidAreEachALayer) {
    for (const bool double_sided : {false, true}) {
        Scene scene = dark_scene();
        scene.add(
            "column", Shape{.size = {2, 6, 2}}, Receiver{},
            Material{.alpha = 0.25f, .alpha_mode = AlphaMode::blend, .double_sided = double_sided, .unlit = true});
        for (const double height : {-1.0, 1.0})
            scene.add("slot", Cutter{.shape = CutterShape::box, .size = {3, 1, 3}}, Transform{{0, height, 0}});
        EXPECT_NEAR(radiance_of(scene, view_from_above(1.0f)).at(16, 16).a, 1.0 - std::pow(0.75, double_sided ? 6 : 3),
                    0.005);
    }
}

// The eye looks at the floor under the roof. What is left of the roof in the last case has no face of its own.
TEST(Caps, LightFallsThroughACutHoleAndACapAloneCastsAShadow) {
    for (const LightKind kind : {LightKind::sun, LightKind::point}) {
        Scene scene = dark_scene();
        scene.add("floor", square_of(8), matte);
        scene.add("roof", Shape{.size = {6, 2, 6}}, Transform{{0, 3, 0}}, Receiver{});
        scene.add("light",
                  Light{.kind = kind, .intensity = std::numbers::pi_v<float> * (kind == LightKind::sun ? 1.0f : 64.0f)},
                  look_at({0, 8, 0}, {0, 0, 0}));
        const Entity drill =
            scene.add("drill", Cutter{.shape = CutterShape::cylinder, .height = 3.0f}, Transform{{2, 3, 0}});
        const auto floor = [&] {
            return renderer()
                .render(scene, {.size = {33, 33},
                                .viewpoint = view_from({0, 1.5, 2}, {0, 0, 0}),
                                .output = Output::linear,
                                .in_motion = true})
                .radiance.at(16, 16)
                .r;
        };
        EXPECT_NEAR(floor(), 0.0f, 0.01f);
        scene.edit<Transform>(drill).translation.x = 0.0;
        EXPECT_NEAR(floor(), 1.0f, 0.01f);
        scene.set(drill, Cutter{.shape = CutterShape::sphere, .operation = CutOperation::intersect});
        EXPECT_NEAR(floor(), 0.0f, 0.01f);
    }
}

TEST(Caps, OcclusionSeesTheCutShapeAsItWouldTheMesh) {
    const auto picture = [](bool is_cut) {
        Scene scene = furnace_scene(1.0f);
        scene.settings.ssao = {.radius = 1.0f};
        scene.add("block", Shape{.size = {2, is_cut ? 2 : 1, 2}}, Transform{{0, is_cut ? 0 : -0.5, 0}}, Receiver{});
        if (is_cut) scene.add("notch", Cutter{.shape = CutterShape::box, .size = {2, 1, 1}}, Transform{{0, 0.5, 0.5}});
        if (!is_cut) scene.add("step", Shape{.size = {2, 1, 1}}, Transform{{0, 0.5, -0.5}});
        return picture_of(scene, from_a_corner, {64, 64});
    };
    EXPECT_LT(mean_delta_e(picture(true), picture(false)), 0.3);
}

TEST(CustomCutter, SurvivesSavingAndFollowsItsFile) {
    const Folder folder;
    auto written = std::filesystem::file_time_type::clock::now();
    const auto save_shape = [&](const std::string& body) {
        const std::filesystem::path file =
            folder.write("hole.wshader", "uniform float Radius = 0.1;\nfloat shape(vec3 p) { " + body + " }\n");
        last_write_time(file, written += std::chrono::seconds(2));
        return file;
    };
    Scene made = dark_scene();
    const Entity paint = made.add("paint", flat({1, 0, 0}));
    made.add("block", Shape{}, flat({0, 1, 0}), Receiver{.groups = {"a", "b"}, .cap_material = paint});
    made.add("hole", Transform{{0, 0.5, 0}},
             Cutter{.shape = CutterShape::custom,
                    .group = "b",
                    .shader = load_shader(save_shape("return length(p) - Radius;")),
                    .parameters = {{"Radius", 0.3f}}});
    save_scene(made, folder / "cut.scene.json");

    Scene scene = load_scene(folder / "cut.scene.json");
    FileWatcher watcher;
    // At 0.19 m from the middle.
    const auto is_cut = [&] {
        watcher.reload(scene);
        Frame frame;
        do {
            frame = renderer().render(
                scene, {.size = {8, 8}, .viewpoint = view_from_above(1), .output = Output::linear, .live = true});
        } while (frame.stats.shaders_building > 0);
        return frame.radiance.at(5, 4).r > 0.5f;
    };
    EXPECT_TRUE(is_cut());
    {
        const Warnings warnings;
        save_shape("return missing;");
        EXPECT_TRUE(is_cut()) << "the last good build stays";
        EXPECT_TRUE(mentions(warnings.text(), {"hole.wshader", "missing"}));
    }
    save_shape("return length(p) - 0.5 * Radius;");
    EXPECT_FALSE(is_cut());
}

}  // namespace
}  // namespace lambent::test
