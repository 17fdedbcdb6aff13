#include <webp/decode.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <memory>

#include "assets/images/codecs.h"
#include "assets/images/icc.h"
#include "core/text.h"

namespace lambent {

Image decode_webp(ByteSpan bytes) {
    int width = 0;
    int height = 0;
    if (!WebPGetInfo(bytes.data(), bytes.size(), &width, &height)) fail("bad WebP header");
    Image image;
    image.size = checked_image_size(width, height);
    // A few bytes can fill any size. The library's own memory is touched only as far as they really do.
    const std::unique_ptr<std::uint8_t, void (*)(void*)> pixels(
        WebPDecodeRGBA(bytes.data(), bytes.size(), &width, &height), WebPFree);
    if (!pixels) fail("the WebP is truncated, damaged or animated");
    image.pixels.assign_range(std::span(reinterpret_cast<const Rgba8*>(pixels.get()), image.size.area()));
    return image;
}

Bytes encode_webp(const Image& image, const SaveOptions& options) {
    const auto width = static_cast<int>(image.size.width);
    std::uint8_t* out = nullptr;
    const auto height = static_cast<int>(image.size.height);
    const std::size_t size =
        options.quality == 100
            ? WebPEncodeLosslessRGBA(&image.pixels[0].r, width, height, 4 * width, &out)
            : WebPEncodeRGBA(&image.pixels[0].r, width, height, 4 * width, static_cast<float>(options.quality), &out);
    if (size == 0) fail("WebP holds at most {} pixels a side", WEBP_MAX_DIMENSION);
    const std::unique_ptr<std::uint8_t, void (*)(void*)> plain(out, WebPFree);

    const Bytes profile = icc_profile(image.encoding);
    const WebPData picture{out, size};
    const WebPData tag{profile.data(), profile.size()};
    WebPData joined{};
    const std::unique_ptr<WebPMux, void (*)(WebPMux*)> mux(WebPMuxCreate(&picture, 0), WebPMuxDelete);
    if (WebPMuxSetChunk(mux.get(), "ICCP", &tag, 0) != WEBP_MUX_OK ||
        WebPMuxAssemble(mux.get(), &joined) != WEBP_MUX_OK)
        fail("the WebP cannot take its colour profile");
    Bytes bytes(joined.bytes, joined.bytes + joined.size);
    WebPDataClear(&joined);
    return bytes;
}

}  // namespace lambent
