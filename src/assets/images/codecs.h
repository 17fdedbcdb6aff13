// Image formats, to and from bytes. Errors give the cause; the caller adds the file.
#pragma once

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
// For formats that have no alpha.
Image over_white(Image image);

Bytes encode_png(const Image& image);
Bytes encode_png(const PqImage& image);
Bytes encode_jpeg(const Image& image);
Bytes encode_webp(const Image& image);
Bytes encode_exr(const HdrImage& image);

// Data of one to four numbers for each pixel.
template <class Number>
struct Samples {
    Size size;
    std::span<const Number> numbers;

    std::size_t depth() const { return numbers.size() / size.area(); }
};

// One is grey, and three are a colour.
Bytes encode_png(const Samples<std::uint16_t>& samples);
// These take floats and 32-bit unsigned integers. In an EXR one is Y, and two have a B of zero.
template <class Number>
Bytes encode_exr(const Samples<Number>& samples);
template <class Number>
Bytes encode_npy(const Samples<Number>& samples);

}  // namespace lambent
