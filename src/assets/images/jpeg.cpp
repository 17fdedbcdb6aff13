#include <turbojpeg.h>

#include <memory>

#include "assets/images/codecs.h"
#include "core/text.h"

namespace lambent {
namespace {

struct Coder {
    std::unique_ptr<void, void (*)(void*)> owner;

    explicit Coder(int role) : owner(tj3Init(role), tj3Destroy) {}
    void* get() const { return owner.get(); }

    // Cameras and editors leave harmless oddities, which libjpeg reports as warnings. An early end is not harmless.
    void check(int status) const {
        if (status == 0) return;
        const std::string_view message = tj3GetErrorStr(get());
        if (message.contains("Premature end")) fail("the JPEG is truncated");
        if (tj3GetErrorCode(get()) == TJERR_FATAL) fail("bad JPEG: {}", message);
    }
};

}  // namespace

Image decode_jpeg(ByteSpan bytes) {
    const Coder coder(TJINIT_DECOMPRESS);
    coder.check(tj3DecompressHeader(coder.get(), bytes.data(), bytes.size()));
    if (tj3Get(coder.get(), TJPARAM_JPEGWIDTH) < 0) fail("the JPEG is truncated");
    const Size size =
        checked_image_size(tj3Get(coder.get(), TJPARAM_JPEGWIDTH), tj3Get(coder.get(), TJPARAM_JPEGHEIGHT));
    // Huffman codes take a bit for each block of 8x8. Arithmetic ones take less for a blank, which few large images
    // are.
    if (size.area() > 1 << 24 && bytes.size() < size.area() / 512)
        fail("the JPEG is truncated: it is too short for {}x{} pixels", size.width, size.height);
    Image image(size);
    const int space = tj3Get(coder.get(), TJPARAM_COLORSPACE);
    const bool inks = space == TJCS_CMYK || space == TJCS_YCCK;
    coder.check(
        tj3Decompress8(coder.get(), bytes.data(), bytes.size(), &image.pixels[0].r, 0, inks ? TJPF_CMYK : TJPF_RGBA));
    if (inks) {  // stored inverted, as Adobe does
        for (Rgba8& pixel : image.pixels) pixel = Rgba8((glm::ivec3(pixel) * int{pixel.a} + 127) / 255, 255);
    }
    return image;
}

Bytes encode_jpeg(const Image& image) {
    const Image flat = over_white(image);
    const Coder coder(TJINIT_COMPRESS);
    tj3Set(coder.get(), TJPARAM_QUALITY, 92);
    tj3Set(coder.get(), TJPARAM_SUBSAMP, TJSAMP_444);
    tj3Set(coder.get(), TJPARAM_NOREALLOC, 1);
    const auto width = static_cast<int>(image.size.width);
    const auto height = static_cast<int>(image.size.height);
    std::size_t size = tj3JPEGBufSize(width, height, TJSAMP_444);
    Bytes bytes(size);
    std::uint8_t* out = bytes.data();
    coder.check(tj3Compress8(coder.get(), &flat.pixels[0].r, width, 0, height, TJPF_RGBA, &out, &size));
    bytes.resize(size);
    return bytes;
}

}  // namespace lambent
