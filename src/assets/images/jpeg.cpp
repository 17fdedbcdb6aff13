// clang-format off: each of these takes those before it for granted, and the warnings' numbers depend on that
#include <cstdio>
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include <algorithm>
#include <memory>

#include "assets/images/codecs.h"
#include "assets/images/icc.h"
#include "core/text.h"

namespace lambent {
namespace {

std::string message_of(j_common_ptr coder) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    coder->err->format_message(coder, message.data());
    return message.data();
}

[[noreturn]] void throw_error(j_common_ptr coder) {
    fail("bad JPEG: {}", message_of(coder));
}

// libjpeg only warns of data that is lost, and fills in grey. It also warns of the oddities that cameras leave.
struct Decoder : jpeg_decompress_struct {
    explicit Decoder(ByteSpan source) : jpeg_decompress_struct{}, bytes(source) {
        err = jpeg_std_error(&errors);
        errors.error_exit = [](j_common_ptr coder) {
            if (of(coder).has_ended) fail("the JPEG is truncated");
            throw_error(coder);
        };
        errors.emit_message = [](j_common_ptr coder, int level) {
            if (level < 0 && of(coder).has_lost_data())
                of(coder).has_ended ? fail("the JPEG is truncated")
                                    : fail("the JPEG is damaged: {}", message_of(coder));
        };
        jpeg_create_decompress(this);
        jpeg_mem_src(this, bytes.data(), bytes.size());
    }
    Decoder(const Decoder&) = delete;
    ~Decoder() { jpeg_destroy_decompress(this); }

    static Decoder& of(j_common_ptr coder) { return static_cast<Decoder&>(*reinterpret_cast<j_decompress_ptr>(coder)); }

    bool has_lost_data() {
        switch (errors.msg_code) {
            case JWRN_JPEG_EOF:
                // One Huffman-coded scan may lack just the end marker: it warns again if it lacks more.
                has_ended = true;
                return input_scan_number == 0 || progressive_mode || arith_code;
            case JWRN_EXTRANEOUS_DATA: return input_scan_number > 0 && !is_padding(errors.msg_parm.i[0]);
            case JWRN_ARITH_BAD_CODE:
            case JWRN_BOGUS_PROGRESSION:
            case JWRN_HIT_MARKER:
            case JWRN_HUFF_BAD_CODE:
            case JWRN_MUST_RESYNC: return true;
            default: return false;
        }
    }

    // Of the bytes before the marker that was just read. Others are data that a damaged scan ended short of.
    bool is_padding(std::size_t count) const {
        constexpr std::size_t few = 16;
        const ByteSpan read = bytes.first(has_ended ? bytes.size() : bytes.size() - src->bytes_in_buffer - 2);
        const ByteSpan skipped = read.last(std::min(count, read.size()));
        return std::ranges::count_if(skipped, [](std::uint8_t byte) { return byte != 0 && byte != 0xFF; }) <=
               std::ptrdiff_t{few};
    }

    ByteSpan bytes;
    jpeg_error_mgr errors{};
    bool has_ended = false;
};

}  // namespace

Image decode_jpeg(ByteSpan bytes) {
    Decoder decoder(bytes);
    jpeg_read_header(&decoder, TRUE);
    const Size size = checked_image_size(decoder.image_width, decoder.image_height);
    // Huffman codes take a bit for each block of 8x8. Arithmetic ones take less for a blank, which few large images
    // are.
    if (size.area() > 1 << 24 && bytes.size() < size.area() / 512)
        fail("the JPEG is truncated: it is too short for {}x{} pixels", size.width, size.height);
    const bool inks = decoder.jpeg_color_space == JCS_CMYK || decoder.jpeg_color_space == JCS_YCCK;
    decoder.out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(&decoder);
    Image image(size);
    while (decoder.output_scanline < size.height) {
        JSAMPROW row = &image.at(0, decoder.output_scanline).r;
        jpeg_read_scanlines(&decoder, &row, 1);
    }
    if (decoder.input_scan_number < decoder.num_components && decoder.comps_in_scan < decoder.num_components &&
        !decoder.progressive_mode)
        fail("the JPEG is truncated: it lacks a colour");
    jpeg_finish_decompress(&decoder);
    if (inks) {  // stored inverted, as Adobe does
        for (Rgba8& pixel : image.pixels) pixel = Rgba8((glm::ivec3(pixel) * int{pixel.a} + 127) / 255, 255);
    }
    return image;
}

Bytes encode_jpeg(const Image& image, const SaveOptions& options) {
    Image flat = over_white(image);
    jpeg_error_mgr errors{};
    jpeg_compress_struct coder{.err = jpeg_std_error(&errors)};
    errors.error_exit = throw_error;
    jpeg_create_compress(&coder);
    unsigned char* out = nullptr;
    unsigned long size = 0;
    const std::unique_ptr<jpeg_compress_struct, void (*)(j_compress_ptr)> owner(&coder, jpeg_destroy_compress);
    coder.image_width = image.size.width;
    coder.image_height = image.size.height;
    coder.input_components = 4;
    coder.in_color_space = JCS_EXT_RGBA;
    jpeg_set_defaults(&coder);
    jpeg_set_quality(&coder, options.quality, TRUE);
    if (options.dpi > 0.0) {
        coder.density_unit = 1;  // inches
        coder.X_density = coder.Y_density = std::lround(options.dpi);
    }
    coder.comp_info[0].h_samp_factor = coder.comp_info[0].v_samp_factor = 1;  // colour at full resolution
    jpeg_mem_dest(&coder, &out, &size);
    jpeg_start_compress(&coder, TRUE);
    const Bytes profile = icc_profile(image.encoding);
    jpeg_write_icc_profile(&coder, profile.data(), profile.size());
    while (coder.next_scanline < coder.image_height) {
        JSAMPROW row = &flat.at(0, coder.next_scanline).r;
        jpeg_write_scanlines(&coder, &row, 1);
    }
    jpeg_finish_compress(&coder);
    const std::unique_ptr<unsigned char, void (*)(void*)> written(out, std::free);
    return {out, out + size};
}

}  // namespace lambent
