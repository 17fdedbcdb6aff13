// Files for print, and the options of cameras.
#include <png.h>
#include <tiffio.h>

#include <algorithm>

#include "cli/command_line.h"
#include "lambent/image.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

class Print : public CommandLine {
protected:
    // A card whose light lies between two steps of 8 bits.
    Print() {
        folder.write("card.scene.json", R"({"format": 1, "settings": {"tonemap": "none"}, "entities": [
            {"shape": {"size": 9}, "material": {"unlit": true, "base_color": 0.2}},
            {"camera": {}, "transform": {"translation": [0, 0, 6]}}]})");
    }

    const double expected = 65535.0 * (1.055 * std::pow(0.2, 1.0 / 2.4) - 0.055);
};

TEST_F(Print, ATiffHas16BitsItsResolutionAndAProfile) {
    ASSERT_EQ(run("render card.scene.json --size 8x4 --bits 16 --dpi 300 -o card.tif"), 0) << err();
    const std::unique_ptr<TIFF, void (*)(TIFF*)> file(TIFFOpen((folder / "card.tif").c_str(), "r"), TIFFClose);
    ASSERT_TRUE(file);
    std::array<std::uint16_t, 24> row{};
    ASSERT_EQ(TIFFScanlineSize(file.get()), sizeof row);
    TIFFReadScanline(file.get(), row.data(), 0, 0);
    // With no 32-bit blending the light is held as half floats, twice rounded, and each step of those is 9 here.
    EXPECT_NEAR(row[13], expected, std::ranges::contains(renderer().device().features, "32-bit blending") ? 8.0 : 18.0);
    float dpi = 0.0f;
    TIFFGetField(file.get(), TIFFTAG_XRESOLUTION, &dpi);
    EXPECT_EQ(dpi, 300.0f);
    std::uint32_t length = 0;
    const char* profile = nullptr;
    ASSERT_TRUE(TIFFGetField(file.get(), TIFFTAG_ICCPROFILE, &length, &profile));
    EXPECT_TRUE(mentions({profile, length}, {"acsp", "sRGB"}));
}

TEST_F(Print, APngHas16BitsAndItsTags) {
    ASSERT_EQ(run("render card.scene.json --size 8x4 --bits 16 --dpi 254 -o card.png --sheet sheet.jpg"), 0) << err();
    using namespace std::string_view_literals;
    EXPECT_TRUE(mentions(folder.read("card.png"), {"sRGB", "pHYs\0\0\x27\x10\0\0\x27\x10\1"sv}));
    png_image png{.version = PNG_IMAGE_VERSION};
    ASSERT_TRUE(png_image_begin_read_from_file(&png, (folder / "card.png").c_str()));
    EXPECT_EQ(png.format, PNG_FORMAT_LINEAR_RGB) << "it has 16 bits";
    png_image_free(&png);
    EXPECT_EQ(load_image(folder / "card.png")->at(4, 2).g, std::lround(expected / 257));
    EXPECT_EQ(run("render card.scene.json --bits 16 -o card.jpg"), 2);
    EXPECT_TRUE(mentions(err(), {"card.jpg", ".png or .tif"}));
}

TEST_F(Print, QualityTradesSizeAndWebpIsLosslessAtItsBest) {
    Image noise({32, 32});
    for (std::size_t i = 0; i < noise.pixels.size(); ++i)
        noise.pixels[i] = Rgba8(i * i * 7, i * 31, i * i * i, i % 5 ? 255 : 90);
    for (const std::string name : {"a.jpg", "a.webp"}) {
        save_image(noise, folder / name, {.quality = 20});
        const std::size_t small = folder.read(name).size();
        save_image(noise, folder / name, {.quality = 95});
        EXPECT_GT(folder.read(name).size(), small);
        EXPECT_TRUE(mentions(folder.read(name), {"acsp", "sRGB"}));
    }
    for (const std::string name : {"b.webp", "b.tif"}) {
        save_image(noise, folder / name, {.quality = 100});
        EXPECT_TRUE(load_image(folder / name)->pixels == noise.pixels) << name;
    }
    EXPECT_TRUE(refuses([&] { save_image(noise, folder / "c.jpg", {.quality = 0}); }, {"c.jpg", "1 to 100"}));
}

TEST_F(CommandLine, AStereoPairIsSideBySideWithTheLeftEyeFirst) {
    ASSERT_EQ(
        run("render model.glb --size 32x32 --eye 0,0,8 --target 0,0,0 --stereo 2 --background transparent -o a.png"), 0)
        << err();
    const Asset<Image> pair = load_image(folder / "a.png");
    ASSERT_EQ(pair->size, (Size{64, 32}));
    glm::dvec2 sums[2]{};
    for (std::size_t i = 0; i < pair->pixels.size(); ++i)
        sums[i % 64 / 32] += static_cast<double>(pair->pixels[i].a) * glm::dvec2(i % 32, 1);
    EXPECT_NEAR(sums[0].x / sums[0].y - sums[1].x / sums[1].y, 2.0 / 8 * 16 / std::tan(glm::radians(20.0)), 0.2);
}

// The square slides 4 metres in a second. Over a quarter of one, its middle moves on by half a metre.
TEST_F(CommandLine, AShutterBlursWhatAClipMoves) {
    const auto middle_with = [&](const std::string& shutter) {
        EXPECT_EQ(run("render model.glb --size 64x32 --eye 0,0,10 --target 0,0,0 --fov 22.62 --time 0 --background "
                      "transparent -o a.png --shutter " +
                      shutter),
                  0)
            << err();
        glm::dvec2 sum(0.0);
        const Asset<Image> image = load_image(folder / "a.png");
        for (std::size_t i = 0; i < image->pixels.size(); ++i)
            sum += static_cast<double>(image->pixels[i].a) * glm::dvec2(i % 64, 1);
        return sum.x / sum.y;
    };
    EXPECT_NEAR(middle_with("1/4") - middle_with("0"), 0.5 * 8, 0.1);
}

}  // namespace
}  // namespace lambent::test
