#include <algorithm>
#include <random>
#include <set>

#include "support/checks.h"
#include "support/folder.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

using DVec2 = glm::dvec2;

const Size size{48, 36};
const Camera calibrated{.intrinsics = {52.0f, 47.0f, 21.3f, 19.1f}};
const Camera distorting{.intrinsics = calibrated.intrinsics,
                        .distortion = {-0.28f, 0.09f, 0.004f, -0.006f, -0.01f, 0.05f, 0.01f, 0.002f}};

Channels channels_of(Scene& scene, const Viewpoint& viewpoint, std::vector<Channel> wanted) {
    return renderer().render(scene, {size, viewpoint, Output::none, std::move(wanted)}).channels;
}

// As the documentation of cv::projectPoints has it.
DVec2 project(const DVec3& point, const Viewpoint& viewpoint) {
    const DVec3 seen = inverse(viewpoint.pose.rotation) * (point - viewpoint.pose.translation);
    const double x = seen.x / -seen.z;
    const double y = seen.y / seen.z;
    std::vector<float> k = viewpoint.camera.distortion;
    k.resize(8);
    const double r = x * x + y * y;
    const double radial =
        (1 + k[0] * r + k[1] * r * r + k[4] * r * r * r) / (1 + k[5] * r + k[6] * r * r + k[7] * r * r * r);
    const DVec4 f(viewpoint.camera.intrinsics);
    return {f.x * (x * radial + 2 * k[2] * x * y + k[3] * (r + 2 * x * x)) + f.z,
            f.y * (y * radial + k[2] * (r + 2 * y * y) + 2 * k[3] * x * y) + f.w};
}

void for_each_pixel(const std::function<void(std::uint32_t, std::uint32_t)>& visit) {
    for (std::uint32_t i = 0; i < size.area() && !testing::Test::HasFailure(); ++i)
        visit(i % size.width, i / size.width);
}

struct Crossing {
    double depth = 0.0;
    DVec3 normal{0.0};
    double inset = 1.0;  // how far from an edge, of any triangle
};

Crossing cast_at(const Geometry& geometry, const DMat4& world, const DVec3& origin, const DVec3& direction) {
    Crossing nearest;
    for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
        const auto corner = [&](int j) {
            return DVec3(world * DVec4(geometry.positions[geometry.indices[i + j]], 1.0));
        };
        const DMat3 system(corner(1) - corner(0), corner(2) - corner(0), -direction);
        const DVec3 found = inverse(system) * (origin - corner(0));
        const double inset = std::min({found.x, found.y, 1.0 - found.x - found.y});
        nearest.inset = std::min(nearest.inset, std::abs(inset));
        if (inset < 0.0 || found.z <= 0.0 || (nearest.depth > 0.0 && nearest.depth < found.z)) continue;
        const DVec3 face = normalize(cross(system[0], system[1]));
        nearest = {found.z, dot(face, direction) < 0.0 ? face : -face, nearest.inset};
    }
    return nearest;
}

TEST(Channels, DepthAndNormalsAreThoseOfARayAgainstTheTriangles) {
    std::mt19937 random(5);
    std::uniform_real_distribution<float> between(-1.0f, 1.0f);
    Geometry soup;
    for (std::uint32_t i = 0; i < 36; ++i) {
        soup.positions.push_back({between(random), between(random), between(random)});
        soup.indices.push_back(i);
    }
    Scene scene = dark_scene();
    // None of these may touch a channel.
    scene.settings.antialiasing = Antialiasing::taa;
    scene.settings.geometry.lod_error = 16.0f;
    const Transform place{{4e5, 20.0, -3e5}, DQuat(DVec3(0.3, 0.5, 0.1)), {1.0, 0.7, 1.4}};
    scene.add("soup", place, mesh_of(soup), Material{.double_sided = true});
    const Viewpoint view = view_from(place.translation + DVec3(1, 1, 2.5), place.translation, calibrated);
    const Channels channels = channels_of(scene, view, {Channel::depth, Channel::normal});

    int hits = 0;
    for_each_pixel([&](std::uint32_t x, std::uint32_t y) {
        const DVec4 f(calibrated.intrinsics);
        const DVec3 direction = view.pose.rotation * DVec3((x - f.z) / f.x, (f.w - y) / f.y, -1.0);
        const Crossing expected = cast_at(soup, place.matrix(), view.pose.translation, direction);
        if (expected.inset < 1e-4) return;
        hits += expected.depth > 0.0;
        EXPECT_NEAR(channels.depth.at(x, y), expected.depth, 1e-4 * expected.depth);
        EXPECT_TRUE(near(channels.normal.at(x, y), expected.normal, 1e-4));
    });
    EXPECT_GT(hits, 200);
    EXPECT_TRUE(channels.albedo.pixels.empty());
}

TEST(Channels, EachPositionProjectsToTheCentreOfItsPixel) {
    Scene scene = dark_scene();
    scene.add("wall", upright_at({0, 0, 0}), square_of(40.0f));
    for (const Camera& camera : {calibrated, distorting}) {
        const Viewpoint view = view_from({0.5, 0.3, 2}, {0, 0, 0}, camera);
        const Channels channels = channels_of(scene, view, {Channel::position, Channel::uv});
        for_each_pixel([&](std::uint32_t x, std::uint32_t y) {
            const DVec3 point(channels.position.at(x, y));
            EXPECT_TRUE(near(project(point, view), DVec2(x, y), 0.005));
            EXPECT_TRUE(near(channels.uv.at(x, y), DVec2(0.5 + point.x / 40, 0.5 - point.y / 40)));
        });
    }
}

TEST(Calibration, APointIsDrawnWhereTheIntrinsicsPutIt) {
    for (const bool traces_paths : {false, true}) {
        for (const Camera& camera : {calibrated, distorting}) {
            for (const DVec3& point : {DVec3(0.1, -0.2, 0.0), DVec3(0.75, 0.5, 0.0)}) {
                Scene scene = dark_scene();
                scene.settings.antialiasing = Antialiasing::automatic;
                scene.settings.samples = 64;
                scene.settings.path_tracing = {.enabled = traces_paths, .noise = 0.0f};
                scene.add("dot", upright_at(point), square_of(0.12f), flat({1, 0, 0}));
                const Viewpoint view = view_from({0, 0, 2}, {0, 0, 0}, camera);
                EXPECT_TRUE(near(centroid_of(radiance_of(scene, view, size), 0), project(point, view) + 0.5, 0.05));
            }
        }
    }
}

TEST(Calibration, PixelsThatAFoldedLensNeverReachesAreEmpty) {
    Scene scene = dark_scene();
    scene.add("wall", upright_at({0, 0, 0}), square_of(40.0f), flat({1, 1, 1}));
    // r (1 - r^2) is at most 0.385, which is 20 pixels here.
    const Viewpoint view = view_from({0, 0, 2}, {0, 0, 0}, {.intrinsics = {52, 52, 24, 18}, .distortion = {-1.0f}});
    const Frame frame = renderer().render(scene, {size, view, Output::linear, {Channel::depth}});
    EXPECT_NEAR(frame.channels.depth.at(42, 18), 2.0f, 1e-4f);
    EXPECT_EQ(frame.radiance.at(42, 18).a, 1.0f);
    EXPECT_EQ(frame.channels.depth.at(46, 18), 0.0f);
    EXPECT_EQ(frame.radiance.at(46, 18).a, 0.0f);
    EXPECT_TRUE(refuses([&] { channels_of(scene, {.camera = {.intrinsics = {0, 5, 1, 1}}}, {}); }, {"fx and fy"}));
}

TEST(Channels, MotionWarpsOneFrameOntoTheOther) {
    Geometry sheet = make_geometry({.kind = ShapeKind::plane, .size = Vec3(2.0f)});
    sheet.morph_targets.push_back({{sheet.positions.size(), Vec3(0.0f)}});
    for (std::size_t i = 0; i < sheet.positions.size(); ++i)
        sheet.morph_targets[0].positions[i].x = sheet.positions[i].x;
    Scene scene = dark_scene();
    const Entity entity = scene.add("sheet", mesh_of(sheet));
    const auto pose = [&](double t) {
        scene.set(entity, Transform{{0.2 * t, 0.0, 0.1 * t}, DQuat(DVec3(0.0, 0.2 * t, 0.0))});
        scene.edit<Mesh>(entity).morph_weights = {static_cast<float>(0.1 + 0.2 * t)};
        return view_from({0.3 * t, 3.0, 1.0}, {0, 0, 0}, distorting);
    };
    const Viewpoint other_view = pose(1.0);
    const Channels other = channels_of(scene, other_view, {Channel::uv, Channel::depth});
    const DMat4 other_world = scene.world_from_local(entity);
    const Channels own = channels_of(scene, pose(0.0), {Channel::motion, Channel::uv, Channel::depth});

    int warped = 0;
    for_each_pixel([&](std::uint32_t x, std::uint32_t y) {
        if (own.depth.at(x, y) == 0.0f) return;
        const DVec2 uv(own.uv.at(x, y));
        const DVec2 there = DVec2(x, y) + DVec2(own.motion.at(x, y));
        EXPECT_TRUE(
            near(there, project(other_world * DVec4(1.3 * (2 * uv.x - 1), 0.0, 2 * uv.y - 1, 1.0), other_view), 0.01));
        const glm::uvec2 nearest(clamp(round(there), DVec2(0.0), DVec2(size.width - 1, size.height - 1)));
        if (other.depth.at(nearest.x, nearest.y) == 0.0f || distance(DVec2(nearest), there) > 0.71) return;
        EXPECT_TRUE(near(other.uv.at(nearest.x, nearest.y), uv, 0.03));
        ++warped;
    });
    EXPECT_GT(warped, 500);
    const Channels again = channels_of(scene, pose(0.0), {Channel::motion});
    EXPECT_TRUE(std::ranges::all_of(again.motion.pixels, [](const Vec2& motion) { return length(motion) < 1e-4f; }));
}

TEST(Channels, EveryInstanceHasItsIdAndEdgesAreNoMix) {
    Scene scene = dark_scene();
    scene.settings.antialiasing = Antialiasing::automatic;
    scene.add("hidden", square_of(1.0f), Visibility{false});
    scene.add("tile", square_of(1.0f), flat({0.2f, 0.4f, 0.6f}),
              Instances{{{{-1.5, 0, 0}}, {{50, 0, 0}}, {{-0.5, 0, 0}}}});
    const Entity chair = scene.add("chair", Transform{.translation = {1.0, 0.0, 0.0}}, Annotation{"furniture"});
    for (const double z : {-0.5, 0.5})
        scene.set_parent(scene.add("part", Transform{.translation = {0, 0, z}}, square_of(0.5f)), chair);

    // Twelve pixels to the metre.
    const Channels channels =
        renderer()
            .render(scene,
                    {size, view_from_above(3.0f), Output::display, {Channel::id, Channel::material, Channel::albedo}})
            .channels;
    EXPECT_EQ(std::set(std::from_range, channels.id.pixels), (std::set<std::uint32_t>{0, 2, 4, 5}));
    EXPECT_EQ(channels.id.at(11, 18), 2);
    EXPECT_EQ(channels.id.at(12, 18), 4);
    EXPECT_EQ(channels.materials.at(channels.material.at(12, 18) - 1), "tile");
    EXPECT_EQ(channels.materials.at(channels.material.at(36, 12) - 1), "default");
    EXPECT_TRUE(near(channels.albedo.at(12, 18), {0.2, 0.4, 0.6}));

    ASSERT_EQ(channels.objects.size(), 5);
    EXPECT_EQ(channels.objects[2].pixels, 0);
    const SeenObject& tile = channels.objects[3];
    EXPECT_EQ(std::tuple(tile.name, tile.copy, tile.pixels, tile.corner, tile.size),
              std::tuple("tile", 2, 144, glm::uvec2(12, 12), Size{12, 12}));
    EXPECT_TRUE(near(tile.world_from_object[3], {-0.5, 0, 0, 1}));
    const SeenObject& both = channels.objects[4];
    EXPECT_EQ(std::tuple(both.category, both.pixels, both.corner, both.size),
              std::tuple("furniture", 72, glm::uvec2(33, 9), Size{6, 18}));
}

TEST(Channels, SeeCutsAndGlassButNotWhatIsFaintOrFacesAway) {
    Scene scene = dark_scene();
    scene.add("box", Shape{}, Receiver{});
    scene.add("cut", Transform{.translation = {0.0, 0.2, 0.0}}, Cutter{});
    const Entity cover = scene.add("cover", Transform{.translation = {0.0, 1.0, 0.0}}, square_of(2.0f));
    const auto height_seen = [&](const Material& material) {
        scene.set(cover, material);
        return channels_of(scene, view_from_above(3.0f), {Channel::position}).position.at(22, 17).y;
    };
    const double tolerance = 1e-4 * view_from_above(3.0f).pose.translation.y;
    EXPECT_NEAR(height_seen({.transmission = 1.0f}), 1.0f, tolerance);
    EXPECT_NEAR(height_seen({.alpha = 0.6f, .alpha_mode = AlphaMode::blend}), 1.0f, tolerance);
    EXPECT_NEAR(height_seen({.alpha = 0.4f, .alpha_mode = AlphaMode::blend}), 0.2f, tolerance);
    scene.edit<Transform>(cover).rotation = DQuat(0.0, 1.0, 0.0, 0.0);
    EXPECT_NEAR(height_seen({}), 0.2f, tolerance);
    EXPECT_EQ(channels_of(scene, view_from_above(3.0f), {Channel::id}).id.at(22, 17), 1);
}

TEST(MotionChannel, FollowsAShadersDisplacement) {
    const Folder folder;
    Scene scene = dark_scene();
    scene.add("floor", square_of(9), load_material(folder.write("slide.wshader", R"(const float displaceBound = 1.0;
        void displace(in VertexInput i, inout VertexOutput o) { o.offset.x = time; }
        void surface(in SurfaceInput i, inout SurfaceOutput o) {})")));
    const RenderOptions options{
        .size = {8, 8}, .viewpoint = view_from_above(4), .output = Output::none, .channels = {Channel::motion}};
    renderer().render(scene, options);
    scene.advance(0.5);
    EXPECT_TRUE(near(renderer().render(scene, options).channels.motion.at(3, 3), {-1, 0}, 1e-3));
}

}  // namespace
}  // namespace lambent::test
