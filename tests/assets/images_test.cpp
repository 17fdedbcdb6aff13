#include <turbojpeg.h>

#include <random>

#include "assets/images/codecs.h"
#include "assets/images/mipmaps.h"
#include "support/checks.h"
#include "support/folder.h"
#include "support/png_writer.h"

namespace lambent::test {
namespace {

using Row = std::vector<Rgba8>;

const Rgba8 red(255, 0, 0, 255);
const Rgba8 green(0, 255, 0, 255);
const Rgba8 blue(0, 0, 255, 255);
const Rgba8 white(255);

Rgba8 grey(int level, int alpha = 255) {
    return {level, level, level, alpha};
}

Row pixels_of(const Png& png) {
    return decode_image(png.bytes()).pixels;
}

// Smooth, so that lossy formats keep it nearly as it is.
Image gradient() {
    Image image({19, 11});
    for (int y = 0; y < 11; ++y) {
        for (int x = 0; x < 19; ++x) image.at(x, y) = {100 + 2 * x, 200 - 2 * y, 50, 255};
    }
    return image;
}

int greatest_difference(const Image& a, const Image& b) {
    int greatest = a.size == b.size ? 0 : 256;
    for (std::size_t i = 0; i < 4 * a.pixels.size() && greatest < 256; ++i) {
        greatest = std::max(greatest, std::abs(bytes_of(a.pixels)[i] - bytes_of(b.pixels)[i]));
    }
    return greatest;
}

TEST(Png, GreyOfEveryDepthSpansBlackToWhite) {
    for (const int bits : {1, 2, 4, 8, 16}) {
        const auto top = static_cast<std::uint16_t>((1 << bits) - 1);
        const auto third = static_cast<std::uint16_t>(top / 3);
        EXPECT_EQ(pixels_of({.kind = Png::grey, .bits = bits, .samples = {0, third, top}}),
                  (Row{grey(0), grey(bits == 1 ? 0 : 85), white}));
    }
}

TEST(Png, EveryKindOfColourAndAlphaBecomesRgba) {
    EXPECT_EQ(pixels_of({.kind = Png::grey_alpha, .samples = {10, 20}}), Row{grey(10, 20)});
    EXPECT_EQ(pixels_of({.kind = Png::grey, .samples = {7, 8}, .clear_grey = 7}), (Row{grey(7, 0), grey(8)}));
    EXPECT_EQ(pixels_of({.kind = Png::rgb, .samples = {1, 2, 3}}), Row{Rgba8(1, 2, 3, 255)});
    EXPECT_EQ(pixels_of({.bits = 16, .samples = {0x00FF, 0xFF00, 0x8080, 0x4040}}), Row{Rgba8(1, 254, 128, 64)});
    for (const int bits : {1, 2, 4, 8}) {
        EXPECT_EQ(pixels_of({.kind = Png::indexed, .bits = bits, .samples = {1, 0}, .palette = {red, grey(9, 99)}}),
                  (Row{grey(9, 99), red}));
    }
}

TEST(Png, InterlacingAndGammaChangeNothing) {
    const Image image = gradient();
    const Png png{.height = 11, .samples = {std::from_range, bytes_of(image.pixels)}, .gamma = 1.0, .interlaced = true};
    EXPECT_EQ(pixels_of(png), image.pixels);
}

Bytes jpeg_of(const Image& image, TJPF layout, std::initializer_list<std::pair<TJPARAM, int>> parameters) {
    const std::unique_ptr<void, void (*)(void*)> coder(tj3Init(TJINIT_COMPRESS), tj3Destroy);
    tj3Set(coder.get(), TJPARAM_QUALITY, 98);
    tj3Set(coder.get(), TJPARAM_SUBSAMP, TJSAMP_444);
    for (const auto& [parameter, value] : parameters) tj3Set(coder.get(), parameter, value);
    std::uint8_t* data = nullptr;
    std::size_t size = 0;
    EXPECT_EQ(
        tj3Compress8(coder.get(), &image.pixels[0].r, image.size.width, 0, image.size.height, layout, &data, &size), 0);
    Bytes bytes(data, data + size);
    tj3Free(data);
    return bytes;
}

TEST(Jpeg, EveryCodingGivesThePicture) {
    const std::pair<TJPARAM, int> codings[] = {{TJPARAM_SUBSAMP, TJSAMP_420}, {TJPARAM_SUBSAMP, TJSAMP_422},
                                               {TJPARAM_PROGRESSIVE, 1},      {TJPARAM_ARITHMETIC, 1},
                                               {TJPARAM_RESTARTBLOCKS, 1},    {TJPARAM_COLORSPACE, TJCS_RGB},
                                               {TJPARAM_LOSSLESS, 1}};
    for (const auto& coding : codings) {
        EXPECT_LE(greatest_difference(decode_image(jpeg_of(gradient(), TJPF_RGBA, {coding})), gradient()), 4)
            << coding.first;
    }
    const Image dim({8, 8}, grey(90));
    EXPECT_EQ(decode_image(jpeg_of(dim, TJPF_RGBA, {{TJPARAM_SUBSAMP, TJSAMP_GRAY}})).pixels, dim.pixels);
}

// Full cyan and half black, stored inverted, leave half of green and blue.
TEST(Jpeg, InksBecomeLight) {
    for (const TJCS space : {TJCS_CMYK, TJCS_YCCK}) {
        const Bytes bytes = jpeg_of(Image({8, 8}, {0, 255, 255, 128}), TJPF_CMYK, {{TJPARAM_COLORSPACE, space}});
        EXPECT_LE(greatest_difference(decode_image(bytes), Image({8, 8}, {0, 128, 128, 255})), 2);
    }
}

Bytes tga(std::uint8_t type, std::uint8_t bits, std::uint8_t flags, const Bytes& data, std::uint8_t palette = 0) {
    Bytes file{0, palette > 0, type, 0, 0, palette, 0, 24, 0, 0, 0, 0, 2, 0, 2, 0, bits, flags};
    file.append_range(data);
    return file;
}

TEST(Tga, EveryKindGivesThePicture) {
    const Row picture{red, green, blue, white};
    const auto pixels = [](const Bytes& file) { return decode_image(file).pixels; };
    EXPECT_EQ(pixels(tga(2, 24, 0, {255, 0, 0, 255, 255, 255, 0, 0, 255, 0, 255, 0})), picture);
    EXPECT_EQ(pixels(tga(2, 16, 0x30, {0xE0, 0x03, 0x00, 0x7C, 0xFF, 0x7F, 0x1F, 0x00})), picture);
    EXPECT_EQ(pixels(tga(1, 8, 0x20, {0, 0, 255, 0, 255, 0, 1, 0, 0, 1}, 2)), (Row{green, red, red, green}));
    EXPECT_EQ(pixels(tga(11, 8, 0x20, {0x82, 9, 0x00, 5})), (Row{grey(9), grey(9), grey(9), grey(5)}));
    EXPECT_EQ(pixels(tga(10, 32, 8, {0x83, 3, 2, 1, 77})), Row(4, Rgba8(1, 2, 3, 77)));
    EXPECT_EQ(pixels(tga(10, 32, 0, {0x83, 3, 2, 1, 0})), Row(4, Rgba8(1, 2, 3, 255)));
    EXPECT_TRUE(refuses([&] { pixels(tga(2, 24, 0, {1, 2, 3})); }, {"TGA", "truncated"}));
}

// Two pixels wide. The table is a palette, or with method 3 the channels' masks.
Bytes bmp(int height, int bits, int method, const std::vector<int>& table, const Bytes& rows) {
    const int entries = static_cast<int>(table.size());
    Bytes file{'B', 'M'};
    file.append_range(bytes_of(
        std::array{0, 0, 54 + 4 * entries, 40, 2, height, 1 | bits << 16, method, 0, 0, 0, method ? 0 : entries, 0}));
    file.append_range(bytes_of(table));
    file.append_range(rows);
    return file;
}

TEST(Bmp, EveryKindGivesThePicture) {
    const auto pixels = [](const Bytes& file) { return decode_image(file).pixels; };
    EXPECT_EQ(pixels(bmp(2, 24, 0, {}, {255, 0, 0, 255, 255, 255, 9, 9, 0, 0, 255, 0, 255, 0, 9, 9})),
              (Row{red, green, blue, white}));
    EXPECT_EQ(pixels(bmp(-2, 1, 0, {0xFF0000, 0xFF}, {0x40, 0, 0, 0, 0xC0, 0, 0, 0})), (Row{red, blue, blue, blue}));
    EXPECT_EQ(pixels(bmp(1, 4, 0, {0xFF0000, 0xFF}, {0x10, 0, 0, 0})), (Row{blue, red}));
    EXPECT_EQ(pixels(bmp(1, 16, 3, {0xF800, 0x7E0, 0x1F}, {0xE0, 0x07, 0x00, 0xF8})), (Row{green, red}));
    EXPECT_EQ(pixels(bmp(1, 32, 0, {}, {0, 0, 255, 0, 255, 0, 0, 0})), (Row{red, blue}));
    EXPECT_TRUE(refuses([&] { pixels(bmp(1, 8, 1, {0}, {2, 0, 0, 1})); }, {"BMP", "compressed"}));
}

TEST(ImageFiles, WhatIsSavedLoadsAgainAndHalfOfItDoesNot) {
    const Folder folder;
    for (const auto& [name, tolerance] : {std::pair{"a.png", 0}, {"a.JPG", 4}, {"a.webp", 6}}) {
        save_image(gradient(), folder / name);
        EXPECT_LE(greatest_difference(*load_image(folder / name), gradient()), tolerance) << name;
        const std::string whole = folder.read(name);
        const auto half = folder.write("half", whole.substr(0, whole.size() * 2 / 3));
        EXPECT_TRUE(refuses([&] { load_image(half); }, {"half", "truncated"})) << name;
    }
    EXPECT_TRUE(refuses([&] { save_image(gradient(), folder / "a.gif"); }, {"a.gif", ".png"}));
    EXPECT_TRUE(
        refuses([&] { load_image(folder.write("b.png", "<html>Not Found</html>")); }, {"b.png", "not an image"}));
}

TEST(ImageFiles, AlphaIsKeptOrLaidOverWhite) {
    const Image veil({8, 8}, grey(0, 51));
    EXPECT_EQ(decode_image(encode_png(veil)).at(0, 0), grey(0, 51));
    EXPECT_EQ(decode_image(encode_webp(veil)).at(0, 0).a, 51);
    EXPECT_EQ(decode_image(encode_jpeg(veil)).at(0, 0), grey(231));  // four fifths of the light, as sRGB
}

TEST(ImageFiles, ExrKeepsEveryBitOfASun) {
    const Folder folder;
    HdrImage image({3, 2}, Vec4(0.1f, 0.2f, 0.3f, 0.5f));
    image.at(2, 0) = {1e9f, 1e-9f, 0, 1};
    save_image(image, folder / "a.exr");
    EXPECT_EQ(load_hdr_image(folder / "a.exr")->pixels, image.pixels);
    const auto half = folder.write("b.exr", folder.read("a.exr").substr(0, 200));
    EXPECT_TRUE(refuses([&] { load_hdr_image(half); }, {"b.exr", "truncated"}));
}

TEST(ImageFiles, AnOrdinaryImageIsAnSrgbSky) {
    const auto sky = load_hdr_image(Folder().write("sky.png", Png{.samples = {0, 188, 255, 255}}.bytes()));
    EXPECT_TRUE(near(sky->at(0, 0), {0, 0.5029, 1, 1}, 1e-4));
}

// A channel is its byte times 2^(exponent - 136). Here only red is used.
std::vector<float> reds_of(const std::string& header, const Bytes& data) {
    const HdrImage image = decode_radiance(bytes_of(header + std::string(as_text(data))));
    std::vector<float> reds;
    reds.reserve(image.pixels.size());
    for (const Vec4& pixel : image.pixels) reds.push_back(pixel.r);
    return reds;
}

TEST(Radiance, RowsMayBeFlatOrInEitherKindOfRun) {
    const std::string header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n";
    const std::vector<float> row{1, 1, 1, 1, 1, 1, 1.5f, 131072};
    EXPECT_EQ(reds_of(header, {128, 0, 0, 129, 1, 1, 1, 5, 192, 0, 0, 129, 128, 0, 0, 146}), row);
    EXPECT_EQ(reds_of(header, {2, 2, 0, 8, 134, 128, 2, 192, 128, 136, 0, 136, 0, 135, 129, 1, 146}), row);
    EXPECT_TRUE(refuses([&] { reds_of(header, {2, 2, 0, 8, 137, 0}); }, {"damaged"}));
    EXPECT_TRUE(refuses([&] { reds_of(header, {2, 2, 0, 8, 136, 0}); }, {"truncated"}));
}

TEST(Radiance, TheHeaderGivesOrientationAndExposure) {
    const Bytes data{1, 0, 0, 136, 2, 0, 0, 136, 3, 0, 0, 136, 4, 0, 0, 136};
    using Reds = std::vector<float>;
    EXPECT_EQ(reds_of("#?RGBE\r\n# a remark\r\n\r\n-Y 2 +X 2\r\n", data), (Reds{1, 2, 3, 4}));
    EXPECT_EQ(reds_of("#?RGBE\n\n+Y 2 +X 2\n", data), (Reds{3, 4, 1, 2}));
    EXPECT_EQ(reds_of("#?RGBE\n\n-Y 2 -X 2\n", data), (Reds{2, 1, 4, 3}));
    EXPECT_EQ(reds_of("#?RGBE\nEXPOSURE= 0.25\nEXPOSURE=2\n\n+Y 2 -X 2\n", data), (Reds{8, 6, 4, 2}));
    EXPECT_TRUE(refuses([&] { reds_of("#?RGBE\nFORMAT=32-bit_rle_xyze\n\n-Y 2 +X 2\n", data); }, {"xyze"}));
    EXPECT_TRUE(refuses([&] { reds_of("#?RGBE\n\n-Y 2 +X 99999\n", data); }, {"99999x2"}));
}

TEST(Mipmaps, AverageLightAndDropNoTexel) {
    const auto smallest = [](const Row& row, bool is_srgb) {
        Image image({static_cast<std::uint32_t>(row.size()), 1});
        image.pixels = row;
        Row levels(row.size() + 1);
        write_mipmaps(image, {is_srgb}, levels);
        return levels.back();
    };
    EXPECT_TRUE(near(smallest({grey(0, 0), white}, true), {187.5, 187.5, 187.5, 127.5}, 0.5));
    EXPECT_TRUE(near(smallest({red, green, blue}, false), {85, 85, 85, 255}, 1.0));
}

TEST(Jpeg, LostDataIsAnErrorWhateverOddityComesBeforeIt) {
    Image noise({64, 64});
    std::mt19937 random(1);
    for (Rgba8& pixel : noise.pixels) pixel = Rgba8(random(), random(), random(), 255);
    const std::string sound(as_text(jpeg_of(noise, TJPF_RGBA, {})));
    const auto decode = [](const std::string& bytes) { return decode_image(bytes_of(bytes)).pixels; };
    const std::size_t tables = sound.find("\xFF\xDB");
    const std::size_t scan = sound.find("\xFF\xDA");
    for (const std::size_t padding : {0, 2}) {
        const auto odd = [&](std::string bytes) { return bytes.insert(tables, padding, '\0'); };
        EXPECT_EQ(decode(odd(sound)), decode(sound));
        EXPECT_EQ(decode(odd(sound.substr(0, sound.size() - 2) + std::string(99, '\0') + "\xFF\xD9")), decode(sound));
        EXPECT_TRUE(refuses([&] { decode(odd(sound.substr(0, scan + 100))); }, {"truncated"}));
        EXPECT_TRUE(refuses([&] { decode(odd(sound.substr(0, scan + 100) + "\xFF\xD9")); }, {"damaged"}));
        EXPECT_TRUE(
            refuses([&] { decode(odd(sound.substr(0, scan + 100) + sound.substr(scan + 3000))); }, {"damaged"}));
        EXPECT_TRUE(
            refuses([&] { decode(odd(sound.substr(0, tables) + sound.substr(sound.find("\xFF\xC0")))); }, {"JPEG"}));
    }
}

TEST(Encoding, Gamma22IsNamedInEveryFormat) {
    Image image({4, 4}, grey(128));
    for (const bool is_gamma : {false, true}) {
        image.encoding = is_gamma ? Encoding::gamma22 : Encoding::srgb;
        // 45455 hundred-thousandths in a PNG, and 563/256 as an ICC curve of one entry.
        EXPECT_EQ(as_text(encode_png(image)).contains(std::string("gAMA\0\0\xB1\x8F", 8)), is_gamma);
        for (const Bytes& bytes : {encode_jpeg(image), encode_webp(image)}) {
            EXPECT_EQ(as_text(bytes).contains(std::string("curv\0\0\0\0\0\0\0\1\2\x33", 14)), is_gamma);
            EXPECT_NEAR(decode_image(bytes).at(1, 1).g, 128, 2);
        }
    }
}

}  // namespace
}  // namespace lambent::test
