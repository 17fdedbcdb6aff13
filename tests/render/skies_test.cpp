#include <gtest/gtest.h>

#include <algorithm>

#include "support/checks.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

constexpr DVec3 face_directions[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, -1}, {0, 0, 1}};

Vec3 sky_towards(Scene& scene, const DVec3& direction) {
    scene.settings.background.mode = BackgroundMode::sky;
    return radiance_of(scene, view_from(DVec3(0.0), direction, {.fov = 0.01f}), {3, 3}).at(1, 1);
}

// Red is one more than the face's index. Green marks its top, and blue its right.
Vec4 face_texel(int face, int x, int y) {
    return {face + 1, y < 8, x >= 8, 1};
}

CubeFaces marked_faces() {
    CubeFaces faces;
    for (int face = 0; face < 6; ++face) {
        HdrImage image({16, 16});
        for (int i = 0; i < 256; ++i) image.pixels[i] = face_texel(face, i % 16, i / 16);
        faces.push_back(make_asset(std::move(image)));
    }
    return faces;
}

void expect_marked_cube(Scene& scene) {
    for (int face = 0; face < 6; ++face) {
        // One who faces the front and tips their head back has the back above.
        const DVec3 forward = face_directions[face];
        const DVec3 up = forward.y == 0 ? DVec3(0, 1, 0) : DVec3(0, 0, forward.y);
        const DVec3 right = cross(forward, up);
        EXPECT_TRUE(near(sky_towards(scene, forward + 0.5 * (up - right)), {face + 1, 1, 0}, 0.03));
        EXPECT_TRUE(near(sky_towards(scene, forward - 0.5 * (up - right)), {face + 1, 0, 1}, 0.03));
    }
}

TEST(Sky, OfSixFacesHasEachWhereItBelongs) {
    Scene scene = dark_scene();
    scene.settings.sky = {.faces = marked_faces()};
    expect_marked_cube(scene);
}

TEST(Sky, OfACrossHasEachFaceWhereItBelongs) {
    constexpr glm::ivec2 cells[] = {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}};
    HdrImage cross({64, 48});
    for (int i = 0; i < 6 * 256; ++i) {
        const glm::ivec2 texel(i % 16, i / 16 % 16);
        const glm::ivec2 place = 16 * cells[i / 256] + texel;
        cross.at(place.x, place.y) = face_texel(i / 256, texel.x, texel.y);
    }
    Scene scene = dark_scene();
    scene.settings.sky = {.panorama = make_asset(std::move(cross))};
    expect_marked_cube(scene);
}

TEST(Sky, TurnsInTheBackgroundAndInReflectionsAlike) {
    Scene scene = dark_scene();
    scene.settings.sky = {.intensity = 2, .reflection_intensity = 0.25f, .rotation = 90, .faces = marked_faces()};
    // A quarter turn about +Y carries +X, the first face, to -Z.
    EXPECT_NEAR(sky_towards(scene, {0, 0, -1}).r, 2.0f, 0.02f);
    scene.add("ball", Shape{.kind = ShapeKind::sphere}, chrome, Transform{{0, 0, 3}});
    EXPECT_NEAR(sky_towards(scene, {0, 0, 1}).r, 0.5f, 0.02f);
}

TEST(Sky, OfFacesThatDifferInSizeIsRefused) {
    CubeFaces faces = marked_faces();
    faces[3] = make_asset(HdrImage({8, 8}));
    Scene scene = dark_scene();
    scene.settings.sky.faces = faces;
    EXPECT_TRUE(refuses([&] { sky_towards(scene, {1, 0, 0}); }, {"sky", "faces", "8x8"}));

    Scene room;
    room.add("hall", ReflectionProbe{.size = Vec3(1), .faces = faces});
    EXPECT_TRUE(refuses([&] { room.update(); }, {"hall", "faces", "8x8"}));
}

TEST(Sky, OfOneColourLightsWhileItIsHidden) {
    Scene scene = dark_scene();
    scene.settings.sky = {.source = SkySource::color, .color = {0.2f, 0.4f, 3.0f}};
    scene.add("floor", square_of(1), matte);
    const HdrImage image = radiance_of(scene, view_from_above(2));
    EXPECT_TRUE(near(image.at(16, 16), {0.2, 0.4, 3.0, 1.0}, 0.02));
    EXPECT_EQ(image.at(0, 0), Vec4(0.0f));
}

// Air scatters blue most, so that is what a long path loses.
TEST(Sky, OfAirIsBlueAtNoonAndRedTowardsASettingSun) {
    Scene scene = dark_scene();
    scene.settings.sky.source = SkySource::procedural;
    const Entity sun = scene.add("sun", Light{}, shining_along({0.5, -1, 0}));
    const Vec3 noon = sky_towards(scene, {1, 1, 0});
    EXPECT_GT(noon.b, 2 * noon.r);
    scene.set(sun, shining_along({-1, -0.02, 0}));
    const Vec3 dusk = sky_towards(scene, {1, 0.05, 0.05});
    EXPECT_GT(dusk.r, 2 * dusk.b);
    EXPECT_GT(dusk.r, sky_towards(scene, {-1, 0.05, 0.05}).r);
}

TEST(Hemisphere, LightsAPlaneByItsShareOfEachHalf) {
    for (const double tilt : {0.0, 60.0, 90.0, 180.0}) {
        Scene scene = dark_scene();
        scene.settings.hemisphere = {.sky = {1, 0, 0}, .ground = {0, 1, 0}};
        const DQuat turn = glm::angleAxis(glm::radians(tilt), DVec3(1, 0, 0));
        scene.add("plane", square_of(1), matte, Transform{.rotation = turn});
        const double above = (1 + std::cos(glm::radians(tilt))) / 2;
        const HdrImage image = radiance_of(scene, view_from(turn * DVec3(0.5, 2, 0), DVec3(0.0)));
        EXPECT_TRUE(near(Vec3(image.at(16, 16)), {above, 1 - above, 0}, 2e-3));
    }
}

}  // namespace
}  // namespace lambent::test
