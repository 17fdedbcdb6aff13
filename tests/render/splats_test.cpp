// Gaussian splats and point clouds.
#include <algorithm>
#include <numbers>
#include <numeric>

#include "support/checks.h"
#include "support/gltf_builder.h"
#include "support/rendering.h"
#include "support/scan_specimens.h"

namespace lambent::test {
namespace {

Mesh mesh_of(std::span<const Splat> splats, std::uint32_t degree = 0) {
    Geometry geometry{.topology = Topology::points};
    Splats own{degree};
    for (const Splat& splat : splats) {
        geometry.indices.push_back(geometry.positions.size());
        geometry.positions.push_back(splat.position);
        own.add(splat.gaussian, splat.coefficients);
    }
    geometry.splats = std::make_shared<const Splats>(std::move(own));
    return test::mesh_of(std::move(geometry));
}

// Enough of them in one place to let nothing through.
Mesh blob(const Vec3& color, float scale = 0.3f) {
    return mesh_of(std::vector(4, Splat{.gaussian = {.scale = Vec3(scale), .color = color}}));
}

// With the default settings, but for the background.
Scene plain_scene() {
    Scene scene;
    scene.settings.background.mode = BackgroundMode::transparent;
    return scene;
}

// Kerbl et al. 2023, equations 3 and 5, in doubles and with the Jacobian by differences. It is premultiplied.
DVec4 sum_at(std::vector<Splat> splats, const Viewpoint& viewpoint, Size size, const glm::dvec2& pixel) {
    const DVec3 forward = viewpoint.pose.rotation * DVec3(0, 0, -1);
    std::ranges::stable_sort(splats, {}, [&](const Splat& splat) { return dot(DVec3(splat.position), forward); });
    DVec4 sum(0.0);
    for (const auto& [position, gaussian, coefficients] : splats) {
        glm::dmat2 covariance(0.3);
        for (int axis = 0; axis < 3; ++axis) {
            const DVec3 step = 0.05f * gaussian.scale[axis] * mat3_cast(gaussian.rotation)[axis];
            const glm::dvec2 along = 10.0f * (pixel_of(DVec3(position) + step, viewpoint, size) -
                                              pixel_of(DVec3(position) - step, viewpoint, size));
            covariance += outerProduct(along, along);
        }
        const glm::dvec2 offset = pixel - glm::dvec2(pixel_of(position, viewpoint, size));
        const double alpha = gaussian.opacity * std::exp(-0.5 * dot(offset, inverse(covariance) * offset));
        if (alpha > 1.0 / 255.0) sum += (1.0 - sum.a) * std::min(alpha, 0.99) * DVec4(gaussian.color, 1.0);
    }
    return sum;
}

DVec4 premultiplied(const Rgba8& pixel) {
    return DVec4(DVec3(pixel), 255.0) * static_cast<double>(pixel.a) / (255.0 * 255.0);
}

TEST(Splats, OneHasItsClosedFormOutlineAndColour) {
    const Gaussian gaussian{
        {0.5f, 1.0f, 0.2f}, glm::angleAxis(glm::radians(90.0f), Vec3(0, 1, 0)), {0.8f, 0.4f, 0.2f}, 0.9f};
    Scene scene = plain_scene();
    scene.add("splat", mesh_of(std::vector{Splat{.gaussian = gaussian}}));
    // Eight pixels to a metre, with its third axis across the picture and its first down.
    const Image image = picture_of(scene, view_from_above(4.0f));
    const glm::dvec2 variance = glm::dvec2(1.6 * 1.6, 4.0 * 4.0) + 0.3;
    for (std::uint32_t y = 0; y < 32; ++y) {
        for (std::uint32_t x = 0; x < 32; ++x) {
            const glm::dvec2 offset = glm::dvec2(x, y) - 15.5;
            const double alpha = 0.9 * std::exp(-0.5 * dot(offset, offset / variance));
            ASSERT_NEAR(image.at(x, y).a, 255.0 * alpha, 1.1) << x << ", " << y;
            if (alpha < 0.05) continue;
            ASSERT_TRUE(near(DVec3(image.at(x, y)), {204, 102, 51}, 1.0)) << x << ", " << y;
        }
    }
}

// The larger cloud has several chunks of the sort, and bins larger than tiles.
TEST(Splats, ThatOverlapEqualASumSortedOnTheCpu) {
    constexpr Size size{45, 29};
    const Viewpoint viewpoint = view_from({1, 2, 5}, {0, 0, 0});
    for (const std::size_t count : {12, 700}) {
        std::vector<Splat> splats = random_splats(count, 0, count);
        for (Splat& splat : splats) splat.gaussian.opacity *= count > 100 ? 0.2f : 1.0f;
        Scene scene = plain_scene();
        scene.add("cloud", mesh_of(splats));
        const Image image = picture_of(scene, viewpoint, size);
        for (std::size_t i = 0; i < size.area(); i += count > 100 ? 17 : 1) {
            const glm::dvec2 pixel = glm::dvec2(i % size.width, i / size.width) + 0.5;
            ASSERT_TRUE(near(premultiplied(image.pixels[i]), sum_at(splats, viewpoint, size, pixel), 0.01)) << i;
        }
    }
}

// The standard library's are complex, and have the Condon-Shortley phase.
double real_harmonic(int band, int order, const DVec3& direction) {
    const double azimuth = std::abs(order) * std::atan2(direction.y, direction.x);
    const double size = std::sph_legendre(band, std::abs(order), std::acos(direction.z));
    return order == 0 ? size : std::numbers::sqrt2 * size * (order > 0 ? std::cos(azimuth) : std::sin(azimuth));
}

TEST(Splats, TurnTheirHarmonicsWithTheViewAndWithTheirEntity) {
    const DQuat turn(DVec3(0.3, 1.1, -0.6));
    for (std::uint32_t degree = 1; degree <= 3; ++degree) {
        const Splat splat{.gaussian = {.scale = Vec3(1.0f)}, .coefficients = random_splats(1, degree)[0].coefficients};
        Scene scene = plain_scene();
        scene.add("splat", mesh_of({&splat, 1}, degree), Transform{.rotation = turn});
        for (const DVec3 eye : {DVec3(0, 0, 4), DVec3(3, 2, -1), DVec3(-2, -3, 1)}) {
            DVec3 color(0.5);
            for (int band = 1; band <= static_cast<int>(degree); ++band) {
                for (int order = -band; order <= band; ++order) {
                    color += real_harmonic(band, order, inverse(turn) * normalize(-eye)) *
                             DVec3(splat.coefficients[band * band + band + order - 1]);
                }
            }
            const Rgba8 shown = picture_of(scene, view_from(eye, DVec3(0.0)), {9, 9}).at(4, 4);
            EXPECT_TRUE(near(DVec3(shown), 255.0 * color, 1.5)) << degree;
        }
    }
}

TEST(Splats, HideMeshesAndAreHiddenByThemAndKeepTheirColourAtEveryQuality) {
    for (const Quality quality : qualities) {
        SCOPED_TRACE(std::to_underlying(quality));
        Scene scene = plain_scene();
        apply_quality(scene.settings, quality);
        scene.settings.samples = 2;
        scene.add("blob", blob({0.8f, 0.4f, 0.2f}, 1.5f));
        scene.add("below", square_of(8), Transform{{0, -1, 0}}, flat({0, 0, 1}));
        scene.add("above", square_of(4), Transform{{2.25, 1, 0}}, flat({0, 1, 0}));
        const Image image = picture_of(scene, view_from_above(4));
        EXPECT_TRUE(near(DVec4(image.at(15, 16)), {204, 102, 51, 255}, 2.0));
        EXPECT_LT(image.at(20, 16).r, 90);
        EXPECT_GT(image.at(20, 16).g, 200);
        EXPECT_GT(image.at(2, 2).b, 130);
    }
}

TEST(Splats, TakeInstancesAndGiveEachItsDepthAndId) {
    Scene scene = plain_scene();
    const Entity cloud = scene.add("blob", blob(Vec3(1.0f)), Transform{{0, 1, 0}},
                                   Instances{{{.translation = {-1, 0, 0}}, {.translation = {1, 2, 0}}}});
    scene.add("floor", square_of(3));
    const Channels seen =
        renderer()
            .render(scene,
                    {.size = {32, 32}, .viewpoint = view_from_above(4), .channels = {Channel::depth, Channel::id}})
            .channels;
    for (const auto& [x, copy, depth] : {std::tuple(8u, 0uz, 39.0f), {24u, 1uz, 37.0f}}) {
        EXPECT_NEAR(seen.depth.at(x, 16), depth, 1e-3f);
        const SeenObject& object = seen.objects.at(seen.id.at(x, 16) - 1);
        EXPECT_EQ(object.entity, cloud);
        EXPECT_EQ(object.copy, copy);
    }
    EXPECT_NEAR(seen.depth.at(16, 8), 40.0f, 1e-3f);
    EXPECT_EQ(seen.id.at(0, 0), 0u);
}

TEST(Splats, ShowInAMirrorAndInACameraTexture) {
    const Viewpoint viewpoint = view_from({0, 1, 4}, {0, 0, 0});
    Scene mirrored = dark_scene();
    mirrored.add("blob", blob({1, 0, 0}), Transform{{0, 1, 0}});
    mirrored.add("floor", square_of(20), chrome, Mirror{});
    const Vec2 place = pixel_of({0, -1, 0}, viewpoint, {32, 32});
    EXPECT_TRUE(near(radiance_of(mirrored, viewpoint).at(place.x, place.y), {1, 0, 0, 1}, 0.05));

    Scene watched = dark_scene();
    watched.add("blob", blob({0, 1, 0}, 2.0f), Transform{{100, 0, 0}});
    const Entity camera =
        watched.add("watcher", Camera{.texture_width = 8, .texture_height = 8}, Transform{{100, 0, 4}});
    watched.add("screen", square_of(2), upright_at({0, 0, 0}),
                Material{.unlit = true, .base_color_texture = {.camera = camera}});
    EXPECT_TRUE(near(radiance_of(watched, viewpoint).at(16, 16), {0, 1, 0, 1}, 0.05));
}

TEST(Splats, FollowEditsOfTheScene) {
    Scene scene = plain_scene();
    const Entity cloud = scene.add("blob", blob({1, 0, 0}));
    const auto middle = [&] { return picture_of(scene, view_from_above(4)).at(16, 16); };
    EXPECT_EQ(middle(), Rgba8(255, 0, 0, 255));
    scene.set(cloud, blob({0, 0, 1}));
    EXPECT_EQ(middle(), Rgba8(0, 0, 255, 255));
    scene.set(cloud, Visibility{false});
    EXPECT_EQ(middle().a, 0);
    scene.set(cloud, Visibility{true});
    EXPECT_EQ(middle().a, 255);
    scene.set(cloud, Transform{{1.8, 0, 0}});
    EXPECT_EQ(middle().a, 0);
    scene.destroy(cloud);
    const Warnings of_an_empty_picture;
    EXPECT_EQ(middle().a, 0);
}

// Of a square of side 2 with a point every 5 cm, whose right half is raised.
Scene stepped_cloud(const Folder& folder, std::string_view more_columns = "") {
    std::string rows = more_columns.empty() ? "" : "x y z nx ny nz\n";
    for (int z = -20; z <= 20; ++z) {
        for (int x = -20; x <= 20; ++x) rows += compose("$ $ $$\n", x / 20.0, x > 0 ? 1 : 0, z / 20.0, more_columns);
    }
    Scene scene = load_scene(folder.write("cloud.xyz", rows));
    scene.settings = dark_scene().settings;
    return scene;
}

TEST(PointClouds, CloseTheirGapsShowTheirStepsAndHaveAPlaceInTheChannels) {
    const Folder folder;
    Scene scene = stepped_cloud(folder);
    const Frame frame =
        renderer().render(scene, {.size = {64, 64}, .viewpoint = view_from_above(0.5f), .channels = {Channel::depth}});
    for (const Rgba8& pixel : frame.image.pixels) ASSERT_EQ(pixel.a, 255);
    EXPECT_NEAR(frame.channels.depth.at(5, 30), 5.0f, 1e-3f);
    EXPECT_NEAR(frame.channels.depth.at(60, 30), 4.0f, 1e-3f);
    // Eye-dome shading leaves what is level alone, and darkens the foot of the step.
    EXPECT_EQ(frame.image.at(5, 30), frame.image.at(60, 30));
    const auto row = std::span(frame.image.pixels).subspan(30uz * 64, 64);
    EXPECT_LT(std::ranges::min(row, {}, [](const Rgba8& pixel) { return pixel.g; }).g, 0.7 * row[5].g);
}

TEST(PointClouds, WithNormalsAreLitByThem) {
    const Folder folder;
    const auto brightness = [&](const DVec3& direction) {
        Scene scene = stepped_cloud(folder, " 0 1 0");
        scene.add("sun", Light{.intensity = 1, .casts_shadows = false}, shining_along(direction));
        const HdrImage image = radiance_of(scene, view_from_above(0.5f));
        for (const Vec4& pixel : image.pixels) EXPECT_EQ(pixel.a, 1.0f);
        return mean_of(image).g;
    };
    EXPECT_NEAR(brightness({0.954, -0.3, 0}) / brightness({0.8, -0.6, 0}), 0.5, 0.03);
}

}  // namespace
}  // namespace lambent::test
