// Geometry paths, occlusion, the depth prepass and levels of detail change what a picture costs, not what it shows.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <ranges>

#include "support/pictures.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

// Odd, so that the depth pyramid has partial tiles.
constexpr Size size{157, 101};

Frame draw(Scene& scene, const Viewpoint& viewpoint, bool in_motion = false) {
    return renderer().render(scene, {.size = size, .viewpoint = viewpoint, .in_motion = in_motion});
}

Scene sunlit_ground(float side) {
    Scene scene = dark_scene();
    scene.settings.ambient = Vec3(0.2f);
    scene.settings.geometry.lod = false;
    scene.add("sun", shining_along({0.6, -1.0, -0.5}), Light{.intensity = 2.0f});
    scene.add("ground", Shape{.kind = ShapeKind::plane, .size = Vec3(side)});
    return scene;
}

Texture chequer() {
    Image image({8, 8});
    for (std::size_t i = 0; i < 64; ++i) image.pixels[i] = (i + i / 8) % 2 ? Rgba8(255) : Rgba8(90, 140, 200, 0);
    return {.image = make_asset(std::move(image)), .magnify = Filter::nearest};
}

Geometry ball(int segments) {
    return make_geometry({.kind = ShapeKind::sphere, .segments = segments});
}

// A ball whose top is pulled sideways and turned over, so that the normal cones of its rest pose are wrong.
void add_skinned(Scene& scene, const DVec3& place) {
    Geometry geometry = ball(32);
    for (const Vec3& position : geometry.positions) {
        geometry.joint_weights.append_range(
            std::array{JointWeight{0, 0.5f - position.y}, JointWeight{1, 0.5f + position.y}});
    }
    const Entity foot = scene.add("foot", Transform{.translation = place});
    const Entity head = scene.add("head", Transform{place + DVec3(0.3, 0.4, 0), DQuat(DVec3(0.0, 2.0, 0.4))});
    scene.add("skinned", mesh_of(std::move(geometry)), Skin{{foot, head}, {Mat4(1.0f), Mat4(1.0f)}});
}

// One of each kind of thing that is drawn in its own way.
Scene menagerie() {
    Scene scene = sunlit_ground(9.0f);
    const auto at = [](double x, double z, const DVec3& scale = DVec3(1.0)) {
        return Transform{{x, 0.8, z}, DQuat(DVec3(0.7, 0.2, 0.3)), scale};
    };
    const Shape ring{.kind = ShapeKind::torus};
    const Material lace{.alpha_mode = AlphaMode::mask, .double_sided = true, .base_color_texture = chequer()};
    scene.add("masked", at(-3, 1), mesh_of(ball(48)), lace);
    scene.add("mirrored", at(-1.5, 1, {-1, 1, 1}), ring, Material{.base_color = {1, 0.2f, 0.2f}});
    scene.add("squashed", at(0, 1, {1.6, 0.3, 0.8}), mesh_of(ball(64)), Material{.base_color = {0.2f, 1, 0.2f}});
    add_skinned(scene, {1.5, 0.7, 1});

    Geometry bowl = ball(48);
    bowl.indices.erase(bowl.indices.begin(), bowl.indices.begin() + std::ssize(bowl.indices) / 6 * 3);
    scene.add("double-sided", at(3, 1), mesh_of(bowl), Material{.base_color = {1, 0.8f, 0.2f}, .double_sided = true});
    scene.add("blended", at(0.7, 2.5), ring, Material{.alpha = 0.5f, .alpha_mode = AlphaMode::blend});

    Instances copies;
    for (int i = 0; i < 70; ++i) {
        copies.items.push_back({.translation = {i % 14 * 0.6 - 4.0, 0.3, -1.0 - 0.6 * (i / 14.0)},
                                .rotation = Quat(Vec3(i, 2 * i, 0)),
                                .scale = {i % 3 == 0 ? -0.35f : 0.35f, 0.35f, 0.35f},
                                .color = {0.2f, 0.014f * static_cast<float>(i), 1.0f, 1.0f}});
    }
    scene.add("instanced", Shape{.kind = ShapeKind::torus, .segments = 16}, std::move(copies));

    for (const Topology topology : {Topology::lines, Topology::points}) {
        Geometry sketch{.topology = topology, .indices = ball(8).indices, .positions = ball(8).positions};
        const bool is_lines = topology == Topology::lines;
        scene.add(is_lines ? "lines" : "points", at(is_lines ? -2 : 2.4, 2.7), mesh_of(std::move(sketch)),
                  Material{.base_color = {1, 0, 1}});
    }
    return scene;
}

const Viewpoint over_menagerie = view_from({0.5, 4.5, 8.0}, {0.0, 0.3, 0.5});

TEST(GeometryPaths, EveryThingInTheMenagerieShows) {
    Scene scene = menagerie();
    const Image whole = draw(scene, over_menagerie).image;
    for (const Entity entity : scene.all<Mesh>()) {
        scene.set(entity, Visibility{false});
        EXPECT_GT(differing_pixels(draw(scene, over_menagerie).image, whole), 30) << scene.name(entity);
        scene.set(entity, Visibility{true});
    }
    scene.settings.shadows.enabled = false;
    EXPECT_GT(differing_pixels(draw(scene, over_menagerie).image, whole), 300);
}

TEST(GeometryPaths, AllGiveOnePictureWithOrWithoutADepthPrepass) {
    Scene scene = menagerie();
    const Viewpoint from_within = view_from({-0.7, 0.9, 1.9}, {1.0, 0.5, -1.0}, {.fov = 100.0f});
    for (const Viewpoint& viewpoint : {over_menagerie, from_within, view_from_above(7.0f)}) {
        std::optional<Image> first;
        for (const GeometryPath path : geometry_paths()) {
            for (const bool prepass : {false, true}) {
                scene.settings.geometry.path = path;
                scene.settings.geometry.depth_prepass = prepass;
                const Image image = draw(scene, viewpoint).image;
                if (!first) first = image;
                EXPECT_EQ(differing_pixels(image, *first), 0)
                    << "path " << std::to_underlying(path) << ", prepass " << prepass << ", eye at height "
                    << viewpoint.pose.translation.y;
            }
        }
    }
}

// Walls, some of them lace, among many small things. One wall moves.
class Maze {
public:
    Maze(unsigned seed, GeometryPath path, bool occlusion) : random_(seed) {
        scene.settings.geometry.path = path;
        scene.settings.geometry.occlusion = occlusion;
        scene.settings.shadows.resolution = 32;  // few enough texels that occlusion pays for the cascades too
        const Shape wall{.size = {7.0f, 5.0f, 0.3f}};
        scene.add("walls", wall, scatter(20));
        scene.add("lace", wall, scatter(4),
                  Material{.alpha_mode = AlphaMode::mask, .double_sided = true, .base_color_texture = chequer()});
        scene.add("things", Shape{.kind = ShapeKind::capsule, .radius = 0.3f, .segments = 12}, scatter(400));
        door_ = scene.add("door", wall);
    }

    // Walks and turns fast, and every fourth step jumps to somewhere else.
    Viewpoint step() {
        heading_ += 0.2;
        if (steps_++ % 4 == 0) {
            eye_ = {between(-12, 12), between(0.5, 2.0), between(-12, 12)};
            heading_ = std::atan2(-eye_.x, -eye_.z) + between(-1.0, 0.5);  // into the maze, not out of it
        }
        const DVec3 ahead(std::sin(heading_), 0.0, std::cos(heading_));
        eye_ += 0.5 * ahead;
        scene.set(door_, Transform{.translation = eye_ + between(2, 12) * ahead});
        return view_from(eye_, eye_ + ahead, {.fov = 60.0f});
    }

    Scene scene = sunlit_ground(40.0f);

private:
    double between(double low, double high) { return std::uniform_real_distribution(low, high)(random_); }

    Instances scatter(int count) {
        Instances copies;
        for (int i = 0; i < count; ++i) {
            copies.items.push_back({.translation = {between(-18, 18), between(0.5, 2.0), between(-18, 18)},
                                    .rotation = Quat(Vec3{between(-0.2, 0.2), between(0, 6), 0.0}),
                                    .color = {between(0, 1), between(0, 1), between(0, 1), 1.0}});
        }
        return copies;
    }

    std::mt19937 random_;
    Entity door_;
    DVec3 eye_{0.0};
    double heading_ = 0.0;
    int steps_ = 0;
};

std::vector<Frame> walk(Maze maze, bool in_motion) {
    std::vector<Frame> frames(in_motion ? 8 : 3);
    for (Frame& frame : frames) frame = draw(maze.scene, maze.step(), in_motion);
    return frames;
}

TEST(Occlusion, ChangesNoPixelOfAFirstFrameAWalkOrAJump) {
    for (unsigned seed = 0; const GeometryPath path : geometry_paths()) {
        for (const bool in_motion : {false, true}) {
            SCOPED_TRACE(testing::Message() << "path " << std::to_underlying(path) << ", seed " << ++seed);
            const std::vector<Frame> plain = walk({seed, path, false}, in_motion);
            const std::vector<Frame> culled = walk({seed, path, true}, in_motion);
            std::size_t saved = 0;
            for (std::size_t i = 0; i < plain.size(); ++i) {
                EXPECT_EQ(differing_pixels(culled[i].image, plain[i].image), 0) << "frame " << i;
                ASSERT_LE(culled[i].stats.objects.in_view, plain[i].stats.objects.in_view);
                saved += plain[i].stats.objects.in_view - culled[i].stats.objects.in_view;
            }
            EXPECT_GT(saved, 10 * plain.size());
        }
    }
}

TEST(Occlusion, DrawsNothingBehindAWallUntilTheWallMoves) {
    for (const GeometryPath path : geometry_paths()) {
        SCOPED_TRACE(std::to_underlying(path));
        Scene scene = sunlit_ground(40.0f);
        scene.settings.geometry.path = path;
        Instances crowd;
        for (int i = 0; i < 100; ++i) crowd.items.push_back({.translation = {i % 10 - 4.5, 0.5, -10.0 - 0.1 * i}});
        scene.add("crowd", mesh_of(ball(12)), std::move(crowd));
        const Entity wall = scene.add("wall", Shape{.size = {30.0f, 20.0f, 0.2f}});
        const auto objects_drawn = [&] {
            return draw(scene, view_from({0, 2, 5}, {0, 2, 0}), true).stats.objects.in_view;
        };

        EXPECT_EQ(objects_drawn(), 2) << "the wall and the ground, on the very first frame";
        EXPECT_EQ(objects_drawn(), 2);
        scene.set(wall, Transform{.translation = {0, 0, -30}});
        EXPECT_EQ(objects_drawn(), 102);
        scene.set(wall, Transform{});
        objects_drawn();  // which still draws what the last frame saw
        EXPECT_EQ(objects_drawn(), 2);
    }
}

TEST(LevelOfDetail, DrawsFarFewerTrianglesForUnderOneDeltaE) {
    Scene scene = sunlit_ground(80.0f);
    const Material tiled{.roughness = 0.7f, .base_color_texture = chequer()};
    const Material glossy{.base_color = {0.8f, 0.3f, 0.1f}, .roughness = 0.4f};
    for (int kind = 0; kind < 2; ++kind) {
        Instances copies;
        for (int i = kind; i < 24; i += 2) {
            const double distance = 2.0 * std::pow(1.12, i);
            copies.items.push_back({{0.45 * distance * std::sin(2.4 * i), 0.7, -distance}, Quat(Vec3(i, 2 * i, 0))});
        }
        scene.add("things", Shape{.kind = kind ? ShapeKind::torus : ShapeKind::sphere, .segments = 96},
                  kind ? glossy : tiled, std::move(copies));
    }
    const RenderOptions options{
        .size = {480, 270}, .viewpoint = view_from({0, 2.2, 1.5}, {0, 0, -6}), .in_motion = true};
    for (const GeometryPath path : geometry_paths()) {
        SCOPED_TRACE(std::to_underlying(path));
        scene.settings.geometry.path = path;
        scene.settings.geometry.lod = false;
        const Frame full = renderer().render(scene, options);
        scene.settings.geometry.lod = true;
        const Frame simple = renderer().render(scene, options);
        EXPECT_LT(simple.stats.triangles.in_view, full.stats.triangles.in_view / 3);
        EXPECT_LT(mean_delta_e(simple.image, full.image), 1.0);
    }
}

}  // namespace
}  // namespace lambent::test
