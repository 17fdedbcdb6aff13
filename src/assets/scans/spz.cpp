// Niantic's SPZ, versions 2 to 4: a column of bytes for each attribute. Up to 3 it is one gzip stream, and in 4 each
// column is a Zstandard frame.
#include <zlib.h>
#include <zstd.h>

#include <numbers>

#include "assets/budget.h"
#include "assets/formats.h"
#include "assets/scans/splats.h"
#include "core/byte_reader.h"

namespace lambent {
namespace {

constexpr std::size_t header_bytes = 16;

struct Header {
    explicit Header(ByteSpan bytes) {
        ByteReader reader(bytes, "SPZ");
        if (as_text(reader.take(4)) != "NGSP") fail("not an SPZ file");
        version = reader.number(4);
        count = reader.number(4);
        degree = reader.number(1);
        fractional_bits = reader.number(1);
        is_antialiased = reader.number(1) & 1;
        streams = reader.number(1);
        if (version < 2 || version > 4) fail("this is SPZ version {}; 2 to 4 are read", version);
        if (degree > 4 || fractional_bits > 24) fail("the SPZ file's header is damaged");
    }

    std::size_t rotation_bytes() const { return version == 2 ? 3 : 4; }
    std::size_t coefficients() const { return (degree + 1) * (degree + 1) - 1; }
    std::size_t column_bytes() const { return count * (16 + rotation_bytes() + 3 * coefficients()); }

    std::uint32_t version;
    std::size_t count;
    std::uint32_t degree;
    std::uint32_t fractional_bits;
    bool is_antialiased;
    std::uint32_t streams;
};

// The first so many bytes.
Bytes gunzip(ByteSpan packed, std::size_t size) {
    constexpr std::size_t step = 1 << 30;  // zlib counts in 32 bits
    Bytes bytes(size + 1);                 // so that it reads on to the checksum
    z_stream stream{.next_in = const_cast<Bytef*>(packed.data()), .next_out = bytes.data()};
    int status = inflateInit2(&stream, 16 + MAX_WBITS);
    while (status == Z_OK && stream.total_out <= size) {
        stream.avail_in = std::min(packed.size() - stream.total_in, step);
        stream.avail_out = std::min(bytes.size() - stream.total_out, step);
        status = inflate(&stream, Z_NO_FLUSH);
    }
    inflateEnd(&stream);
    if (status == Z_DATA_ERROR) fail("the SPZ file's compressed data is damaged");
    if (stream.total_out < size) fail("the SPZ file is truncated");
    bytes.pop_back();
    return bytes;
}

Bytes unpack_streams(ByteSpan file, const Header& header) {
    ByteReader reader(file, "SPZ");
    reader.take(ByteReader(file.subspan(header_bytes), "SPZ").number(4));
    ByteReader table(reader.take(16uz * header.streams), "SPZ");
    Bytes columns(header.column_bytes());
    std::size_t filled = 0;
    while (!table.rest().empty()) {
        const ByteSpan frame = reader.take(table.number<std::uint64_t>(8));
        const auto size = table.number<std::uint64_t>(8);
        if (size > columns.size() - filled ||
            ZSTD_decompress(columns.data() + filled, size, frame.data(), frame.size()) != size)
            fail("the SPZ file's compressed data is damaged");
        filled += size;
    }
    if (filled < columns.size()) fail("the SPZ file is truncated");
    return columns;
}

Vec3 vector_in(ByteReader& column) {
    const ByteSpan bytes = column.take(3);
    return {bytes[0], bytes[1], bytes[2]};
}

// Version 2 has x, y and z. Later ones have the index of the largest part, and the others as a sign and a size.
Quat rotation_in(ByteReader& column, std::uint32_t version) {
    Vec4 parts(0.0f);
    int largest = 3;
    if (version == 2) {
        parts = {vector_in(column) / 127.5f - 1.0f, 0.0f};
    } else {
        const std::uint32_t bits = column.number(4);
        largest = static_cast<int>(bits >> 30);
        for (int i = 0; i < 3; ++i) {
            const std::uint32_t own = bits >> (20 - 10 * i);
            parts[i + (i >= largest)] =
                static_cast<float>(own & 511) / (own & 512 ? -511.0f : 511.0f) / std::numbers::sqrt2_v<float>;
        }
    }
    parts[largest] = std::sqrt(std::max(1.0f - dot(parts, parts), 0.0f));
    return {parts.w, parts.x, parts.y, parts.z};
}

SplatList splats_in(ByteSpan bytes, const Header& header) {
    constexpr float color_scale = 0.15f;
    ByteReader all(bytes, "SPZ");
    const auto column = [&](std::size_t width) { return ByteReader(all.take(width * header.count), "SPZ"); };
    ByteReader positions = column(9);
    ByteReader opacities = column(1);
    ByteReader colors = column(3);
    ByteReader scales = column(3);
    ByteReader rotations = column(header.rotation_bytes());

    SplatList list(header.count, header.degree);
    list.splats.is_antialiased = header.is_antialiased;
    std::vector<Vec3> coefficients(header.coefficients());
    for (std::size_t i = 0; i < header.count; ++i) {
        Vec3 position;
        for (int axis = 0; axis < 3; ++axis)
            position[axis] = static_cast<float>(static_cast<std::int32_t>(positions.number(3) << 8) >> 8);
        for (Vec3& coefficient : coefficients) coefficient = vector_in(all) / 128.0f - 1.0f;
        list.add(position / static_cast<float>(1 << header.fractional_bits),
                 {exp(vector_in(scales) / 16.0f - 10.0f), rotation_in(rotations, header.version),
                  0.5f + constant_harmonic / color_scale * (vector_in(colors) / 255.0f - 0.5f),
                  static_cast<float>(opacities.number(1)) / 255.0f},
                 coefficients);
    }
    return list;
}

}  // namespace

Model read_spz(const std::filesystem::path& file) {
    const Bytes bytes = read_file(file);
    const bool is_gzip = as_text(bytes).starts_with("\x1f\x8b");
    const Header header(is_gzip ? gunzip(bytes, header_bytes) : bytes);
    Budget budget;
    budget.allow_for(bytes.size(), 256);
    budget.spend(header.column_bytes());
    if (!is_gzip && header.version == 4) return splats_in(unpack_streams(bytes, header), header).finish(file);
    const Bytes whole = is_gzip ? gunzip(bytes, header_bytes + header.column_bytes()) : bytes;
    return splats_in(std::span(whole).subspan(header_bytes), header).finish(file);
}

}  // namespace lambent
