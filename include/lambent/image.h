#pragma once

#include <filesystem>
#include <vector>

#include "lambent/asset.h"
#include "lambent/math.h"

namespace lambent {

// Rows run from the top.
template <class Pixel>
struct Pixels {
    Size size;
    std::vector<Pixel> pixels;

    Pixels() = default;
    explicit Pixels(Size extent, Pixel fill = Pixel(0)) : size(extent), pixels(extent.area(), fill) {}

    Pixel& at(std::size_t x, std::size_t y) { return pixels[y * size.width + x]; }
    const Pixel& at(std::size_t x, std::size_t y) const { return pixels[y * size.width + x]; }
};

// The transfer function from light to a picture's values.
enum class Encoding { srgb, gamma22, pq };

using Rgba8 = glm::u8vec4;

// Encoded values, with straight alpha.
struct Image : Pixels<Rgba8> {
    using Pixels::Pixels;
    Image(Pixels<Rgba8> values) : Pixels(std::move(values)) {}

    Encoding encoding = Encoding::srgb;  // a file or a video that it is saved in is tagged with this
    bool is_compressible = false;        // its file was block-compressed, so a GPU may hold it that way too
};

// The same with 16 bits a channel, for print and for retouching.
struct Image16 : Pixels<glm::u16vec4> {
    using Pixels::Pixels;

    Encoding encoding = Encoding::srgb;
};

using HdrImage = Pixels<Vec4>;         // linear light, premultiplied alpha
using PqImage = Pixels<glm::u16vec4>;  // HDR10: Rec. 2020 and ST 2084, straight alpha
// None, or six squares of one size as seen from inside: right (+X), left, top (+Y), bottom, front (-Z) and back.
using CubeFaces = std::vector<Asset<HdrImage>>;

// Reads any format of texture, whatever the file's name. Colour profiles are ignored, as glTF asks.
Asset<Image> load_image(const std::filesystem::path& file);
// Reads Radiance .hdr or OpenEXR, or else any image as sRGB.
Asset<HdrImage> load_hdr_image(const std::filesystem::path& file);

struct SaveOptions {
    double dpi = 0.0;  // pixels in an inch of a print; 0 says nothing. WebP and OpenEXR do not take it.
    int quality = 92;  // of JPEG and WebP, from 1 to 100. At 100, WebP is lossless.
};

// The file is written whole or not at all. Its extension is .png, .jpg, .webp or .tif; JPEG lays the image over white.
void save_image(const Image& image, const std::filesystem::path& file, const SaveOptions& options = {});
// The extension is .png or .tif.
void save_image(const Image16& image, const std::filesystem::path& file, const SaveOptions& options = {});
// The extension is .png.
void save_image(const PqImage& image, const std::filesystem::path& file, const SaveOptions& options = {});
// The extension is .exr.
void save_image(const HdrImage& image, const std::filesystem::path& file);

}  // namespace lambent
