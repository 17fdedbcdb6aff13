#include "assets/images/ktx2/supercompression.h"

#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <climits>
#include <memory>
#include <new>

#include "core/text.h"

namespace lambent::ktx2 {
namespace {

constexpr std::uint64_t best_deflate_ratio = 1032;
constexpr std::uint64_t best_zstandard_ratio = 32768;  // a run of 128 KiB takes 4 bytes

// How far a stream went before it ended, or its input or the room for its output did.
struct Progress {
    std::size_t length;
    bool has_ended;
};

Progress inflate_zstandard(ByteSpan stored, std::span<std::uint8_t> room) {
    const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_inBuffer in{stored.data(), stored.size(), 0};
    ZSTD_outBuffer out{room.data(), room.size(), 0};
    // Each call stops at the end of a frame, and a level may have several.
    while (true) {
        const std::size_t status = ZSTD_decompressStream(context.get(), &out, &in);
        if (ZSTD_isError(status)) fail("bad Zstandard data in the KTX2 file: {}", ZSTD_getErrorName(status));
        if (status != 0 || in.pos == in.size || out.pos == out.size) return {out.pos, status == 0};
    }
}

Progress inflate_zlib(ByteSpan stored, std::span<std::uint8_t> room) {
    z_stream stream{.next_in = const_cast<Bytef*>(stored.data()),
                    .avail_in = static_cast<uInt>(std::min<std::size_t>(stored.size(), UINT_MAX)),
                    .next_out = room.data(),
                    .avail_out = static_cast<uInt>(room.size())};
    if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> ending(&stream, inflateEnd);
    const int status = inflate(&stream, Z_FINISH);
    if (status != Z_STREAM_END && status != Z_BUF_ERROR)
        fail("bad zlib data in the KTX2 file: {}", stream.msg ? stream.msg : zError(status));
    return {stream.total_out, status == Z_STREAM_END};
}

}  // namespace

Image decode_first_image(const Container& container, const TexelFormat& format) {
    const auto [width, height] = container.size;
    const ByteSpan stored = container.top_level;
    const bool is_plain = container.supercompression == Supercompression::none;
    const std::uint64_t length = format.length_of(container.size);
    const std::uint64_t claimed = is_plain ? stored.size() : container.inflated_length;
    if (claimed % length != 0 || claimed / length != container.top_level_images) {
        fail("the KTX2 file's top level has {} bytes, but should have {} of {} bytes for {}x{} pixels", claimed,
             container.top_level_images == 1 ? "one image" : text("{} images", container.top_level_images), length,
             width, height);
    }
    if (is_plain) return decode_texels(format, container.size, stored);

    const bool is_zlib = container.supercompression == Supercompression::zlib;
    if (stored.size() < claimed / (is_zlib ? best_deflate_ratio : best_zstandard_ratio))
        fail("the KTX2 file is truncated: it is too short for {}x{} pixels", width, height);
    // Its pages take no memory until there is something to write in them.
    const auto inflated = std::make_unique_for_overwrite<std::uint8_t[]>(length);
    const std::span room(inflated.get(), length);
    const Progress progress = is_zlib ? inflate_zlib(stored, room) : inflate_zstandard(stored, room);
    if (progress.length < length)
        fail("the KTX2 file's top level is truncated: it inflates to {} of {} bytes", progress.length, claimed);
    if (claimed == length && !progress.has_ended)
        fail("the KTX2 file's top level does not end after the {} bytes that it claims", claimed);
    return decode_texels(format, container.size, room);
}

}  // namespace lambent::ktx2
