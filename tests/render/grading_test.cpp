// Colour grading, and .cube files.
#include <random>

#include "core/math.h"
#include "core/text.h"
#include "support/checks.h"
#include "support/folder.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

class Grading : public testing::Test {
protected:
    Grading() {
        scene.settings.tonemap = Tonemap::none;
        scene.settings.background.mode = BackgroundMode::color;
    }

    Image picture(const Vec3& light, Size size = {8, 8}) {
        scene.set(wall, flat(light));
        return picture_of(scene, view_from_above(1.0f), size);
    }
    // As it is encoded, from 0 to 1.
    Vec3 shown(const Vec3& light) { return Vec3(picture(light).at(4, 4)) / 255.0f; }
    static Vec3 decoded(const Vec3& value) {
        return {linear_from_srgb(value.r), linear_from_srgb(value.g), linear_from_srgb(value.b)};
    }

    // A table of a function, with red changing fastest.
    static std::string rows_of(int size, const std::function<Vec3(const Vec3&)>& look) {
        std::string rows;
        for (int index = 0; index < size * size * size; ++index) {
            const Vec3 value = look(Vec3(glm::ivec3(index % size, index / size % size, index / size / size)) /
                                    static_cast<float>(size - 1));
            rows += text("{} {} {}\n", value.r, value.g, value.b);
        }
        return rows;
    }
    Asset<ColorTable> table(const std::string& contents) const {
        return load_color_table(folder.write("a.cube", contents));
    }

    Folder folder;
    Scene scene = dark_scene();
    Entity wall = scene.add("wall", square_of(100.0f));
    GradingSettings& grading = scene.settings.grading;
};

// CIE illuminant A is a black body of 2856 K, at x = 0.44757, y = 0.40745. One of 6500 K is at x = 0.3135, y = 0.3237.
TEST_F(Grading, WhiteBalanceTakesTungstenToDaylight) {
    grading.temperature = 2856.0f;
    EXPECT_TRUE(
        near(decoded(shown(0.5f * Vec3(1.8451f, 0.8262f, 0.2333f))), 0.5 * DVec3(1.0433, 0.9837, 1.0346), 0.008));

    for (const float kelvin : {2000.0f, 6500.0f, 15000.0f}) {
        grading = {.temperature = kelvin};
        const Vec3 plain = shown(Vec3(0.05f));
        grading.tint = 1.0f;
        const Vec3 tinted = shown(Vec3(0.05f));
        // At 2000 K grey turns so blue that it has no red left.
        if (kelvin > 2000.0f) {
            EXPECT_GT(tinted.r / tinted.g, plain.r / plain.g) << kelvin;
        }
        EXPECT_GT(tinted.b / tinted.g, plain.b / plain.g) << kelvin;
    }
}

TEST_F(Grading, ContrastTurnsAboutMiddleGrey) {
    grading.contrast = 2.0f;
    EXPECT_TRUE(near(decoded(shown({0.09f, 0.18f, 0.36f})), {0.045, 0.18, 0.72}, 0.006));
}

TEST_F(Grading, NoSaturationLeavesTheLuminance) {
    grading.saturation = 0.0f;
    EXPECT_TRUE(near(decoded(shown({1, 0, 0})), DVec3(0.2126), 0.003));
}

TEST_F(Grading, AVignetteSpansAllTiles) {
    grading.vignette = 0.8f;
    scene.settings.tile_size = 64;
    const Image image = picture(Vec3(1.0f), {200, 100});
    for (const glm::uvec2 pixel : {glm::uvec2(0, 0), {100, 50}, {199, 50}, {130, 90}}) {
        const Vec2 offset = 2.0f * (Vec2(pixel) + 0.5f) / Vec2(200, 100) - 1.0f;
        EXPECT_NEAR(decoded(Vec3(image.at(pixel.x, pixel.y)) / 255.0f).g, 1.0f - 0.4f * dot(offset, offset), 0.008f);
    }
}

// Tetrahedral interpolation is exact for an affine function, and for the greatest of the three channels.
TEST_F(Grading, ATableIsInterpolatedBetweenItsEntries) {
    const auto look = [](const Vec3& in) {
        return Vec3(in.b, 0.9f - 0.5f * in.r - 0.25f * in.g, std::max({in.r, in.g, in.b}));
    };
    grading.table = table("LUT_3D_SIZE 3\n" + rows_of(3, look));
    std::mt19937 random(1);
    std::uniform_real_distribution<float> any(0.0f, 1.0f);
    for (int round = 0; round < 12; ++round) {
        const Vec3 value{any(random), any(random), any(random)};
        EXPECT_TRUE(near(shown(decoded(value)), DVec3(look(value)), 0.004));
    }
}

TEST_F(Grading, CurvesComeBeforeTheCube) {
    grading.table =
        table("LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 0.5\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 2\n0 0 0\n1 2 0.5\n" +
              rows_of(2, [](const Vec3& in) { return Vec3(in.g, in.b, in.r); }));
    EXPECT_TRUE(near(shown(decoded(Vec3(0.4f))), {0.8, 0.2, 0.4}, 0.004));
}

TEST_F(Grading, ATableMayWorkInVideoRange) {
    grading.table = table("LUT_IN_VIDEO_RANGE\nLUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
    EXPECT_TRUE(near(shown({0, 1, 0}), DVec3(64, 940, 64) / 1023.0, 0.004));
    grading.table = table("LUT_IN_VIDEO_RANGE\nLUT_OUT_VIDEO_RANGE\nLUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
    EXPECT_TRUE(near(shown(decoded({0, 1, 0.3f})), {0, 1, 0.3}, 0.004));
}

TEST_F(Grading, ATableThatChangesNothingLeavesToneMappingAndAlphaAlone) {
    scene.settings.tonemap = Tonemap::aces;
    scene.settings.background.mode = BackgroundMode::transparent;
    scene.set(wall,
              Material{.base_color = {0.9f, 0.4f, 0.1f}, .alpha = 0.5f, .alpha_mode = AlphaMode::blend, .unlit = true});
    const Vec4 plain = picture_of(scene, view_from_above(1.0f)).at(4, 4);
    grading.table = table("LUT_3D_SIZE 2\n" + rows_of(2, std::identity()));
    EXPECT_TRUE(near(Vec4(picture_of(scene, view_from_above(1.0f)).at(4, 4)), DVec4(plain), 1.0));
}

TEST_F(Grading, LeavesLinearOutputAlone) {
    grading = {.saturation = 0.0f, .vignette = 1.0f};
    scene.set(wall, flat({1, 0.5f, 0}));
    EXPECT_TRUE(near(mean_of(radiance_of(scene, view_from_above(1.0f))), {1, 0.5, 0}, 1e-3));
}

TEST_F(Grading, ACubeFileMayBeSavedInManyWays) {
    const Asset<ColorTable> read = table(
        "\xEF\xBB\xBF# made by hand\r\nTITLE \"Warm #2\"\r\n\r\nlut_1d_size\t2 \r\nDOMAIN_MAX 1 2 4\r\n"
        "  0 -.5 1e-1 # black\r\n1,0\t0,5\t+2");
    EXPECT_EQ(read->curves.entries, (std::vector<Vec3>{{0, -0.5f, 0.1f}, {1, 0.5f, 2}}));
    EXPECT_EQ(read->curves.domain_max, Vec3(1, 2, 4));
    EXPECT_EQ(read->cube.size, 0);
}

TEST_F(Grading, ABrokenCubeFileIsRefusedWithItsCause) {
    const std::pair<const char*, const char*> files[] = {{"TITLE \"a\"", "LUT_3D_SIZE"},
                                                         {"LUT_3D_SIZE 2\n0 0 0\n", "1 of its 8"},
                                                         {"LUT_3D_SIZE 4000\n", "256"},
                                                         {"LUT_1D_SIZE 2\n0 0 0\n1 1 1\n1 1 1\n", "line 4"},
                                                         {"LUT_1D_SIZE 2\n0 0 0\n1 nan 1\n", "out of range"},
                                                         {"LUT_1D_SIZE 2\nDOMAIN_MIN 1 1 1\n0 0 0\n1 1 1\n", "domain"},
                                                         {"LUT_1D_SIZE 2\n0 0 0\n255 255 255\n", "white is 1"},
                                                         {"0 0 0\n", "before"}};
    for (const auto& [contents, cause] : files) EXPECT_TRUE(refuses([&] { table(contents); }, {"a.cube", cause}));

    grading.table = make_asset(ColorTable{.cube = {.size = 2}});
    EXPECT_TRUE(refuses([&] { picture(Vec3(0.5f)); }, {"grading.table"}));
}

}  // namespace
}  // namespace lambent::test
