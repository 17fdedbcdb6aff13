// Mirrors and probes.
#include <gtest/gtest.h>

#include "support/checks.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

constexpr Size size{96, 64};
const Shape marble{.kind = ShapeKind::sphere, .radius = 0.2f};

std::size_t extra_views(Scene& scene, const Viewpoint& view, bool in_motion = false) {
    return renderer().render(scene, {.size = {16, 16}, .viewpoint = view, .in_motion = in_motion}).stats.extra_views;
}

// It passes only red and the marble is yellow, so red less green is the reflection alone.
Scene marble_over_mirror(const DVec3& place) {
    Scene scene = dark_scene();
    scene.add("mirror", square_of(6), flat({1, 0, 0}), Mirror{});
    scene.add("marble", marble, flat({1, 1, 0}), Transform{place});
    return scene;
}

HdrImage reflection_in(HdrImage image) {
    for (Vec4& pixel : image.pixels) pixel.r -= pixel.g;
    return image;
}

TEST(Mirror, ShowsAnObjectWhereGeometryPutsIt) {
    const DVec3 place(0.7, 0.6, -0.4);
    for (const Camera& camera : {Camera{}, Camera{.projection = Projection::orthographic, .height = 3}}) {
        for (const float scale : {1.0f, 0.5f}) {
            Scene scene = marble_over_mirror(place);
            scene.edit<Mirror>(scene.find("mirror")).resolution_scale = scale;
            const Viewpoint view = view_from({-1, 2, 4}, {0.2, 0, 0}, camera);
            EXPECT_TRUE(near(centroid_of(reflection_in(radiance_of(scene, view, size)), 0),
                             glm::dvec2(pixel_of(place * DVec3(1, -1, 1), view, size)), 0.5));
        }
    }
}

TEST(Mirror, ShowsNeitherItselfNorWhatIsBehindIt) {
    Scene scene = marble_over_mirror({0, -0.3, 0});
    scene.settings.sky = {.source = SkySource::color, .color = Vec3(0.5f)};
    const HdrImage image = radiance_of(scene, view_from({0, 2, 2}, DVec3(0.0), {.fov = 30}));
    for (const Vec4& pixel : image.pixels) ASSERT_TRUE(near(Vec3(pixel), {0.5, 0, 0}, 5e-3));
}

TEST(Mirror, ThatIsLitReflectsAsFresnelSays) {
    Scene scene = dark_scene();
    scene.add("pond", square_of(4), Material{.base_color = Vec3(0), .roughness = 0}, Mirror{});
    scene.add("ceiling", Shape{.size = {4, 0.1f, 4}}, flat(Vec3(1)), Transform{{0, 3, 0}});
    EXPECT_NEAR(radiance_of(scene, view_from({0, 2, 0.1}, DVec3(0.0))).at(16, 16).r, 0.04f, 0.004f);
}

TEST(Mirror, CostsNothingWhenUnseen) {
    Scene scene = marble_over_mirror({0, 1, 0});
    EXPECT_EQ(extra_views(scene, view_from({0, 2, 4}, DVec3(0.0))), 1u);
    EXPECT_EQ(extra_views(scene, view_from({0, 2, 4}, {0, 2, 9})), 0u);
    EXPECT_EQ(extra_views(scene, view_from({0, -2, 4}, DVec3(0.0))), 0u);
}

// A black room of 6 by 3 by 6 metres with a chrome floor, and a red patch on its far wall.
Scene room_with_probe(const DVec3& patch, ReflectionProbe probe = {}) {
    Scene scene = dark_scene();
    scene.add("floor", square_of(6), chrome);
    scene.add("patch", square_of(0.6f), flat({1, 1, 0}), upright_at(patch));
    probe.size = {6, 3, 6};
    probe.resolution = 64;
    scene.add("probe", probe, Transform{{0, 1.5, 0}});
    return scene;
}

TEST(Probe, ShowsAnObjectInTheFloorWhereGeometryPutsIt) {
    const DVec3 patch(1.2, 1.0, -3);
    Scene scene = room_with_probe(patch);
    const DVec3 image = patch * DVec3(1, -1, 1);
    for (const DVec3& eye : {DVec3(-2, 1.5, 2), DVec3(2, 2.5, 1)}) {
        const Viewpoint view = view_from(eye, image + DVec3(0.3, -0.1, 0), {.fov = 22});
        EXPECT_TRUE(near(centroid_of(radiance_of(scene, view, size), 0), glm::dvec2(pixel_of(image, view, size)), 1.0));
    }
}

TEST(Probe, CapturesOneFaceAFrameAndOnlyWhenDue) {
    const Viewpoint view = view_from({0, 1, 2}, DVec3(0.0));
    const auto faces_after = [&](ProbeUpdate update, const std::function<void(Scene&, Entity)>& change) {
        Scene scene = room_with_probe({0, 1, -3}, {.update = update});
        EXPECT_EQ(extra_views(scene, view), update == ProbeUpdate::manual ? 0u : 6u);
        change(scene, scene.find("probe"));
        int faces = 0;
        for (int frame = 0; frame < 7; ++frame) faces += extra_views(scene, view, true) == 1;
        return faces;
    };
    const auto move = [](Scene& scene, Entity probe) { scene.edit<Transform>(probe).translation.x += 1; };
    EXPECT_EQ(faces_after(ProbeUpdate::on_load, move), 0);
    EXPECT_EQ(faces_after(ProbeUpdate::on_move, move), 6);
    EXPECT_EQ(faces_after(ProbeUpdate::interval, [](Scene& scene, Entity) { scene.advance(0.5); }), 0);
    EXPECT_EQ(faces_after(ProbeUpdate::interval, [](Scene& scene, Entity) { scene.advance(1.5); }), 6);
    EXPECT_EQ(faces_after(ProbeUpdate::manual,
                          [](Scene& scene, Entity probe) { scene.edit<ReflectionProbe>(probe).refresh(); }),
              6);
}

TEST(Probe, BlendsByPriorityAndFadesToTheSky) {
    const auto painted = [](const Vec3& color) { return make_asset(HdrImage({8, 4}, Vec4(color, 1.0f))); };
    Scene scene = dark_scene();
    scene.settings.sky = {.source = SkySource::color, .color = {0, 0, 1}};
    scene.add("floor", square_of(20), chrome);
    scene.add("inner", ReflectionProbe{.size = Vec3(2), .priority = 1, .intensity = 2, .panorama = painted({1, 0, 0})});
    scene.add("outer", ReflectionProbe{.size = Vec3(8), .blend_distance = 2, .panorama = painted({0, 1, 0})});
    const HdrImage image = radiance_of(scene, view_from_above(16.5f), {33, 33});  // two pixels a metre
    const auto at = [&](double x) { return Vec3(image.at(16 + static_cast<int>(2 * x), 16)); };
    EXPECT_TRUE(near(at(0.5), {2, 0, 0}, 0.03));
    EXPECT_TRUE(near(at(1.5), {1, 0.5, 0}, 0.03));
    EXPECT_TRUE(near(at(3), {0, 1, 0}, 0.03));
    EXPECT_TRUE(near(at(5), {0, 0.5, 0.5}, 0.03));
    EXPECT_TRUE(near(at(7), {0, 0, 1}, 0.03));
}

TEST(Probe, WithoutASizeIsRefusedByName) {
    Scene scene;
    scene.add("cellar", ReflectionProbe{});
    EXPECT_TRUE(refuses([&] { scene.update(); }, {"cellar", "size"}));
}

}  // namespace
}  // namespace lambent::test
