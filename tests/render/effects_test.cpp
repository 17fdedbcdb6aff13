// Occlusion, screen-space reflections, bloom, depth of field, metering and HDR10.
#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "support/checks.h"
#include "support/folder.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

const Camera parallel{.projection = Projection::orthographic, .height = 3};

Vec4 sum_of(const HdrImage& image) {
    return std::ranges::fold_left(image.pixels, Vec4(0.0f), std::plus());
}

// So dark that bounces count for nothing. In the open its radiance is 1.
const Material soot{.base_color = Vec3(0.02f), .specular = 0};

Scene occluding_floor() {
    Scene scene = dark_scene();
    scene.settings.ambient = Vec3(50);
    scene.settings.ssao = {.radius = 5};
    scene.add("floor", square_of(40), soot);
    return scene;
}

TEST(Ssao, LeavesAnOpenPlaneAlone) {
    Scene scene = occluding_floor();
    for (const Camera& camera : {Camera{}, parallel}) {
        for (const double height : {0.4, 9.0}) {
            for (const Vec4& pixel : radiance_of(scene, view_from({1, height, 3}, DVec3(0.0), camera), {63, 47}).pixels)
                ASSERT_NEAR(pixel.r, pixel.a, 0.005);
        }
    }
}

// At the foot of a wall that leans back from upright by an angle, the floor sees (1 + its sine) / 2 of the sky.
TEST(Ssao, DarkensACornerByItsAnalyticAmount) {
    for (const Shading shading : {Shading::forward, Shading::deferred}) {
        for (const auto& [lean, camera] : {std::pair{0.0, Camera{}}, {0.0, parallel}, {30.0, Camera{}}}) {
            Scene scene = occluding_floor();
            scene.settings.shading = shading;
            scene.add("wall", square_of(40), soot,
                      Transform{.rotation = glm::angleAxis(glm::radians(90 - lean), DVec3(1, 0, 0))});
            const HdrImage image = radiance_of(scene, view_from({0, 3, 3}, DVec3(0.0), camera), {160, 240});
            EXPECT_NEAR(image.at(80, 124).r, (1 + std::sin(glm::radians(lean))) / 2, 0.13) << lean;
            EXPECT_GT(image.at(80, 230).r, 0.98f);
        }
    }
}

TEST(Ssao, SparesDirectLightUnlessAsked) {
    Scene scene = occluding_floor();
    scene.settings.ambient = Vec3(0);
    scene.add("wall", square_of(40), soot, upright_at(DVec3(0.0)));
    scene.add("sun", Light{.intensity = 50 * std::numbers::pi_v<float>, .casts_shadows = false},
              shining_along({0, -1, 0}));
    const auto in_corner = [&] { return radiance_of(scene, view_from({0, 3, 3}, DVec3(0.0)), {64, 128}).at(32, 66).r; };
    EXPECT_NEAR(in_corner(), 1.0f, 0.005f);
    scene.settings.ssao.direct = 1;
    EXPECT_LT(in_corner(), 0.75f);
}

TEST(Ssao, SparesAMirrorsPicture) {
    Scene scene = furnace_scene(1);
    scene.add("floor", square_of(9), chrome, Mirror{});
    scene.add("wall", square_of(9), flat(Vec3(1)), upright_at(DVec3(0.0)));
    scene.settings.ssao = {.radius = 2};
    EXPECT_NEAR(radiance_of(scene, view_from({0, 1, 4}, DVec3(0.0)), {64, 64}).at(32, 35).r, 1.0f, 0.01f);
}

TEST(Ssr, MatchesAMirrorAndIsNoBrighter) {
    for (const auto& [shading, camera] :
         {std::pair{Shading::forward, Camera{}}, {Shading::forward, parallel}, {Shading::deferred, Camera{}}}) {
        Scene scene = furnace_scene(0.5f);
        scene.settings.shading = shading;
        const Entity floor = scene.add("floor", square_of(6), chrome);
        scene.add("sign", square_of(0.8f), flat({1, 0, 0}), upright_at({0.3, 0.5, 0}));
        const Viewpoint view = view_from({0, 1.5, 4}, DVec3(0.0), camera);
        scene.settings.reflections.mode = ReflectionMode::screen;
        const HdrImage traced = radiance_of(scene, view, {96, 96});
        scene.settings.reflections.mode = ReflectionMode::off;
        scene.set(floor, Mirror{});
        const HdrImage mirrored = radiance_of(scene, view, {96, 96});

        int differing = 0;
        for (std::size_t i = 0; i < traced.pixels.size(); ++i) {
            differing += distance(traced.pixels[i], mirrored.pixels[i]) > 0.03f;
            ASSERT_LE(traced.pixels[i].r, 1.01f);
            ASSERT_EQ(traced.pixels[i].a, mirrored.pixels[i].a);
        }
        const Vec2 middle = pixel_of({0.3, -0.5, 0}, view, {96, 96});
        EXPECT_TRUE(near(Vec3(traced.at(std::lround(middle.x), std::lround(middle.y))), {1, 0, 0}, 0.01));
        EXPECT_LT(differing, 110);  // its outline
    }
}

Scene spark_at(const DVec3& place, float side, float radiance) {
    Scene scene = dark_scene();
    scene.add("spark", square_of(side), upright_at(place),
              Material{.base_color = Vec3(0), .emissive = Vec3(radiance), .specular = 0});
    return scene;
}

TEST(Bloom, KeepsTheSumOfRadianceWhereverALightIs) {
    for (const Size size : {Size{128, 128}, Size{171, 117}}) {
        for (const double x : {0.0, 0.03, 0.07, 0.4}) {
            Scene scene = spark_at({x, x / 2, 0}, 0.06f, 100);
            const Viewpoint view = view_from({0, 0, 1}, DVec3(0.0), parallel);
            const HdrImage plain = radiance_of(scene, view, size);
            scene.settings.bloom = {.enabled = true, .intensity = 0.5f};
            const HdrImage glowing = radiance_of(scene, view, size);
            EXPECT_NEAR(sum_of(glowing).r / sum_of(plain).r, 1.0f, 0.02f);
            const Vec2 middle = centroid_of(plain, 0);
            EXPECT_GT(glowing.at(std::lround(middle.x) + 10, std::lround(middle.y)).r, 0.01f);
            EXPECT_EQ(std::ranges::max(glowing.pixels, {}, [](const Vec4& pixel) { return pixel.a; }).a, 1.0f);
            EXPECT_LT(glowing.at(0, 0).a, 0.002f);
        }
    }
}

// The lens, seen through the point, covers a disc of the plane in focus.
TEST(DepthOfField, BlursAPointToTheThinLensCircle) {
    for (const double depth : {2.0, 12.0}) {
        const Viewpoint view = view_from(DVec3(0.0), {0, 0, -1}, {.fov = 20});
        const double pixel = 2 * std::tan(glm::radians(10.0)) / 128;  // at one metre
        Scene scene = spark_at({0, 0, -depth}, static_cast<float>(4 * pixel * depth), 10);
        scene.add("backdrop", square_of(9), flat(Vec3(0)), upright_at({0, 0, -1.01 * depth}));
        scene.settings.depth_of_field = {true, 4, 0.3f};
        const HdrImage image = radiance_of(scene, view, {128, 128});
        const double diameter = 0.3 * std::abs(depth - 4) / depth / (4 * pixel);
        const auto lit =
            std::ranges::count_if(image.pixels, [&](const Vec4& one) { return one.r > 0.5f * image.at(64, 64).r; });
        EXPECT_NEAR(2 * std::sqrt(static_cast<double>(lit) / std::numbers::pi), diameter, 0.08 * diameter);
        EXPECT_NEAR(sum_of(image).r, 160, 16);
    }
}

TEST(DepthOfField, LeavesWhatIsInFocusSharpAndWithoutAHalo) {
    Scene scene = spark_at({0.013, 0.02, -4}, 0.5f, 10);
    scene.add("wall", square_of(99), flat({0, 1, 0}), upright_at({0, 0, -40}));
    const Viewpoint view = view_from(DVec3(0.0), {0, 0, -1}, {.fov = 20});
    const HdrImage sharp = radiance_of(scene, view, {64, 64});
    scene.settings.depth_of_field = {true, 4, 0.3f};
    const HdrImage image = radiance_of(scene, view, {64, 64});
    for (std::size_t i = 0; i < image.pixels.size(); ++i)
        ASSERT_TRUE(near(image.pixels[i], DVec4(sharp.pixels[i]), 0.05)) << i;
}

TEST(Metering, AdaptsOverTimeUnlessTheViewIsCut) {
    Scene scene = spark_at(DVec3(0.0), 9, 1);
    scene.settings.exposure = {.mode = ExposureMode::automatic, .adaptation = 1};
    RenderOptions options{.size = {8, 8}, .viewpoint = view_from({0, 0, 1}, DVec3(0.0)), .in_motion = true};
    const float before = renderer().render(scene, options).ev;
    scene.edit<Material>(scene.find("spark")).emissive_strength = 16;
    for (int frame = 0; frame < 5; ++frame) {
        scene.advance(0.25);
        EXPECT_NEAR(renderer().render(scene, options).ev, before - 4 * (1 - std::exp(-0.25 * frame)), 0.02);
    }
    options.cut = true;
    EXPECT_NEAR(renderer().render(scene, options).ev, before - 4, 0.05);
}

double st2084(double nits) {
    const double y = std::pow(nits / 10000, 2610.0 / 16384);
    return 65535 * std::pow((3424.0 / 4096 + 2413.0 / 128 * y) / (1 + 2392.0 / 128 * y), 2523.0 / 32);
}

TEST(Hdr10, HasTheCodesOfSt2084InRec2020) {
    const auto picture_of_light = [](const Vec3& radiance, Tonemap tonemap) {
        Scene scene = spark_at(DVec3(0.0), 9, 1);
        scene.edit<Material>(scene.find("spark")).emissive = radiance;
        scene.settings.encoding = Encoding::pq;
        scene.settings.tonemap = tonemap;
        return renderer().render(scene, {.size = {2, 2}, .viewpoint = view_from({0, 0, 1}, DVec3(0.0))}).pq;
    };
    const auto expect = [&](const Vec3& radiance, Tonemap tonemap, const DVec3& nits) {
        EXPECT_TRUE(near(Vec3(picture_of_light(radiance, tonemap).at(0, 0)),
                         {st2084(nits.r), st2084(nits.g), st2084(nits.b)}, 12));
    };
    expect(Vec3(0.25f), Tonemap::neutral, DVec3(203.0 / 4));
    expect({1, 0, 0}, Tonemap::neutral, 203.0 * DVec3(0.6274, 0.0691, 0.0164));
    expect(Vec3(4), Tonemap::none, DVec3(812));
    expect(Vec3(9), Tonemap::none, DVec3(1000));
    expect(Vec3(50000), Tonemap::neutral, DVec3(1000));

    const Folder folder;
    save_image(picture_of_light(Vec3(1), Tonemap::none), folder / "a.png");
    const std::string file = folder.read("a.png");
    EXPECT_EQ(file[24], 16);  // bits
    EXPECT_LT(file.find(std::string_view("cICP\x09\x10\x00\x01", 8)), file.find("IDAT"));
    EXPECT_NEAR(load_image(folder / "a.png")->at(0, 0).r, st2084(203) / 257, 1);
}

}  // namespace
}  // namespace lambent::test
