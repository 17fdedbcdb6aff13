// Image formats, to and from bytes. Errors give the cause; the caller adds the file.
#pragma once

#include <algorithm>
#include <ranges>

#include "core/files.h"
#include "lambent/image.h"

namespace lambent {

// Throws for one that is larger than is read.
Size checked_image_size(std::int64_t width, std::int64_t height);

// Tells the format from the first bytes.
Image decode_image(ByteSpan bytes);
// TGA has no signature, only a header that few other files would fit.
bool is_tga(ByteSpan bytes);

Image decode_png(ByteSpan bytes);
Image decode_jpeg(ByteSpan bytes);
Image decode_webp(ByteSpan bytes);
Image decode_bmp(ByteSpan bytes);
Image decode_tiff(ByteSpan bytes);
Image decode_tga(ByteSpan bytes);
// These two give the top mip level of the first layer or face.
Image decode_ktx2(ByteSpan bytes);
Image decode_dds(ByteSpan bytes);
HdrImage decode_radiance(ByteSpan bytes);
HdrImage decode_exr(ByteSpan bytes);

// For files whose colours are premultiplied.
void divide_by_alpha(Image& image);
// For formats that have no alpha. It mixes in linear light, as a white background would.
Image over_white(Image image);

// Each is tagged with its encoding.
Bytes encode_png(const Image& image, const SaveOptions& options = {});
Bytes encode_png(const Image16& image, const SaveOptions& options = {});
Bytes encode_png(const PqImage& image, const SaveOptions& options = {});
Bytes encode_jpeg(const Image& image, const SaveOptions& options = {});
Bytes encode_webp(const Image& image, const SaveOptions& options = {});
Bytes encode_tiff(const Image& image, const SaveOptions& options = {});
Bytes encode_tiff(const Image16& image, const SaveOptions& options = {});
Bytes encode_exr(const HdrImage& image);

// Data of one to four numbers for each pixel.
template <class Number>
struct Samples {
    Size size;
    std::span<const Number> numbers;

    std::size_t depth() const { return numbers.size() / size.area(); }
    // Whether it has an alpha, which is nowhere below the greatest number.
    bool has_idle_alpha() const {
        return depth() == 4 &&
               std::ranges::all_of(numbers | std::views::drop(3) | std::views::stride(4),
                                   [](Number alpha) { return alpha == std::numeric_limits<Number>::max(); });
    }
};

template <class Number>
Samples<Number> samples_of(const Pixels<glm::vec<4, Number>>& image) {
    return {image.size, {&image.pixels[0].r, 4 * image.pixels.size()}};
}

// One is grey, and three are a colour.
Bytes encode_png(const Samples<std::uint8_t>& samples);
Bytes encode_png(const Samples<std::uint16_t>& samples);
// These take floats and 32-bit unsigned integers. In an EXR one is Y, and two have a B of zero.
template <class Number>
Bytes encode_exr(const Samples<Number>& samples);
template <class Number>
Bytes encode_npy(const Samples<Number>& samples);

}  // namespace lambent
