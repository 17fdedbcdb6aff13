#include "assets/images/codecs.h"
#include "core/math.h"
#include "core/text.h"

namespace lambent {
namespace {

using namespace std::string_view_literals;

HdrImage decode_hdr_image(ByteSpan bytes) {
    if (as_text(bytes).starts_with("#?")) return decode_radiance(bytes);
    if (as_text(bytes).starts_with("\x76\x2f\x31\x01")) return decode_exr(bytes);
    const Image image = decode_image(bytes);
    HdrImage linear(image.size);
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        const Vec4 pixel = Vec4(image.pixels[i]) / 255.0f;
        linear.pixels[i] =
            pixel.a * Vec4(linear_from_srgb(pixel.r), linear_from_srgb(pixel.g), linear_from_srgb(pixel.b), 1);
    }
    return linear;
}

template <class T>
Asset<T> load(const std::filesystem::path& file, T (*decode)(ByteSpan)) {
    Asset<T> asset = within(file.string(), [&] { return make_asset(decode(read_file(file))); });
    asset.file = std::filesystem::absolute(file);
    return asset;
}

// `encode` is given the file's extension.
void save(std::size_t pixels, const std::filesystem::path& file, const SaveOptions& options,
          const std::function<Bytes(const std::string&)>& encode) {
    within(file.string(), [&] {
        if (pixels == 0) fail("the image has no pixels");
        if (options.quality < 1 || options.quality > 100) fail("the quality must be from 1 to 100");
        if (options.dpi != 0.0 && !(options.dpi >= 1.0 && options.dpi <= 65535.0))
            fail("the dpi must be from 1 to 65535");
        write_file(file, encode(extension_of(file)));
    });
}

}  // namespace

Size checked_image_size(std::int64_t width, std::int64_t height) {
    constexpr std::int64_t longest = 65535;
    constexpr std::int64_t square = 16384;
    if (std::min(width, height) < 1 || std::max(width, height) > longest || width * height > square * square) {
        fail("the image is {0}x{1}; each side must be 1 to {2} pixels, and it may have as many as {3}x{3}", width,
             height, longest, square);
    }
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

Image decode_image(ByteSpan bytes) {
    const std::string_view start = as_text(bytes);
    if (start.starts_with("\x89PNG")) return decode_png(bytes);
    if (start.starts_with("\xFF\xD8")) return decode_jpeg(bytes);
    if (start.starts_with("RIFF")) return decode_webp(bytes);
    if (start.starts_with("\xABKTX")) return decode_ktx2(bytes);
    if (start.starts_with("DDS ")) return decode_dds(bytes);
    if (start.starts_with("BM")) return decode_bmp(bytes);
    if (std::ranges::contains(std::array{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}, start.substr(0, 4)))
        return decode_tiff(bytes);
    if (is_tga(bytes)) return decode_tga(bytes);
    fail(
        "not an image in a format that Lambent reads: PNG, JPEG, WebP, KTX2, DDS, TIFF, TGA or BMP, and for a sky HDR "
        "or EXR");
}

void divide_by_alpha(Image& image) {
    for (Rgba8& pixel : image.pixels) {
        if (pixel.a > 0) pixel = Rgba8(min((255 * glm::ivec3(pixel) + pixel.a / 2) / int{pixel.a}, 255), pixel.a);
    }
}

Image over_white(Image image) {
    for (Rgba8& pixel : image.pixels) {
        if (pixel.a == 0) pixel = Rgba8(255);
        if (pixel.a == 255) continue;
        const Vec4 own = Vec4(pixel) / 255.0f;
        for (int i = 0; i < 3; ++i)
            pixel[i] = std::lround(255.0f * srgb_from_linear(std::lerp(1.0f, linear_from_srgb(own[i]), own.a)));
        pixel.a = 255;
    }
    return image;
}

Asset<Image> load_image(const std::filesystem::path& file) {
    return load(file, decode_image);
}

Asset<HdrImage> load_hdr_image(const std::filesystem::path& file) {
    return load(file, decode_hdr_image);
}

void save_image(const Image& image, const std::filesystem::path& file, const SaveOptions& options) {
    save(image.pixels.size(), file, options, [&](const std::string& extension) {
        if (extension == ".png") return encode_png(image, options);
        if (extension == ".jpg" || extension == ".jpeg") return encode_jpeg(image, options);
        if (extension == ".webp") return encode_webp(image, options);
        if (extension == ".tif" || extension == ".tiff") return encode_tiff(image, options);
        fail("an 8-bit image is saved as .png, .jpg, .webp or .tif");
    });
}

void save_image(const Image16& image, const std::filesystem::path& file, const SaveOptions& options) {
    save(image.pixels.size(), file, options, [&](const std::string& extension) {
        if (extension == ".png") return encode_png(image, options);
        if (extension == ".tif" || extension == ".tiff") return encode_tiff(image, options);
        fail("a 16-bit image is saved as .png or .tif");
    });
}

void save_image(const PqImage& image, const std::filesystem::path& file, const SaveOptions& options) {
    save(image.pixels.size(), file, options, [&](const std::string& extension) {
        if (extension != ".png") fail("an HDR10 image is saved as .png");
        return encode_png(image, options);
    });
}

void save_image(const HdrImage& image, const std::filesystem::path& file) {
    save(image.pixels.size(), file, {}, [&](const std::string& extension) {
        if (extension != ".exr") fail("a linear image is saved as .exr");
        return encode_exr(image);
    });
}

}  // namespace lambent
