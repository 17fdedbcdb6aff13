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
    for (Rgba8& pixel : image.pixels) pixel = Rgba8(255 - ((255 - glm::ivec3(pixel)) * int{pixel.a} + 127) / 255, 255);
    return image;
}

Asset<Image> load_image(const std::filesystem::path& file) {
    return load(file, decode_image);
}

Asset<HdrImage> load_hdr_image(const std::filesystem::path& file) {
    return load(file, decode_hdr_image);
}

void save_image(const Image& image, const std::filesystem::path& file) {
    within(file.string(), [&] {
        if (image.pixels.empty()) fail("the image has no pixels");
        const std::string extension = extension_of(file);
        if (extension == ".png") return write_file(file, encode_png(image));
        if (extension == ".jpg" || extension == ".jpeg") return write_file(file, encode_jpeg(image));
        if (extension == ".webp") return write_file(file, encode_webp(image));
        fail("an 8-bit image is saved as .png, .jpg or .webp");
    });
}

void save_image(const PqImage& image, const std::filesystem::path& file) {
    within(file.string(), [&] {
        if (image.pixels.empty()) fail("the image has no pixels");
        if (extension_of(file) != ".png") fail("an HDR10 image is saved as .png");
        write_file(file, encode_png(image));
    });
}

void save_image(const HdrImage& image, const std::filesystem::path& file) {
    within(file.string(), [&] {
        if (image.pixels.empty()) fail("the image has no pixels");
        if (extension_of(file) != ".exr") fail("a linear image is saved as .exr");
        write_file(file, encode_exr(image));
    });
}

}  // namespace lambent
