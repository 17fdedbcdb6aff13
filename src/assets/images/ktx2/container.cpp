#include "assets/images/ktx2/container.h"

#include <algorithm>
#include <bit>

#include "assets/images/codecs.h"
#include "core/byte_reader.h"

namespace lambent::ktx2 {
namespace {

// Reads an offset and a length, each of that many bytes.
ByteSpan read_part(ByteReader& reader, std::size_t width, ByteSpan file, std::string_view name) {
    const auto offset = reader.number<std::uint64_t>(width);
    const auto length = reader.number<std::uint64_t>(width);
    if (length == 0) return {};
    if (offset > file.size() || length > file.size() - offset)
        fail("the KTX2 file is truncated: its {} runs past the end", name);
    return file.subspan(offset, length);
}

Descriptor read_descriptor(ByteSpan bytes) {
    constexpr std::size_t fixed_length = 24;
    constexpr std::size_t sample_length = 16;
    if (bytes.size() < 4 + fixed_length + sample_length) fail("the KTX2 data format descriptor is too short");
    ByteReader reader(bytes.subspan(4), "KTX2");
    if (reader.number(4) != 0) fail("the KTX2 data format descriptor does not start with the basic block");
    reader.take(2);  // the version
    const std::size_t length = reader.number(2);
    if (length < fixed_length + sample_length || length > bytes.size() - 4)
        fail("the KTX2 data format descriptor has {} bytes, but its first block claims {}", bytes.size(), length);
    Descriptor descriptor{.color_model = reader.number(1)};
    reader.take(2);  // primaries and transfer function: a material's slot decides those, as for other images
    descriptor.is_premultiplied = reader.number(1) & 1;
    reader.take(12);  // the size of a block, which the format implies
    for (std::size_t i = 0; i < (length - fixed_length) / sample_length; ++i)
        descriptor.channel_ids.push_back(reader.take(sample_length)[3] & 0xF);
    return descriptor;
}

void read_metadata(ByteSpan bytes, Container& container) {
    const auto up_to_nul = [](std::string_view words) { return words.substr(0, words.find('\0')); };
    for (ByteReader reader(bytes, "KTX2"); reader.rest().size() >= 4;) {
        const std::size_t length = reader.number(4);
        if (length > reader.rest().size()) fail("a KTX2 metadata entry runs past the end of the metadata");
        const std::string_view entry = as_text(reader.take(length));
        reader.take(std::min(-length % 4, reader.rest().size()));
        const std::string_view key = up_to_nul(entry);
        const std::string_view value = up_to_nul(entry.substr(std::min(key.size() + 1, length)));
        if (key == "KTXorientation") container.orientation = value;
        if (key == "KTXswizzle") container.swizzle = value;
    }
    const auto is_one_of = [](std::string_view letters, std::string_view allowed) {
        return letters.find_first_not_of(allowed) == std::string_view::npos;
    };
    const std::string_view axes = container.orientation;
    if (!axes.empty() && !(is_one_of(axes.substr(0, 1), "rl") && is_one_of(axes.substr(1, 1), "du")))
        fail("KTXorientation must be r or l, and then d or u");
    if (!container.swizzle.empty() && (container.swizzle.size() != 4 || !is_one_of(container.swizzle, "rgba01")))
        fail("KTXswizzle must be four of r, g, b, a, 0 and 1");
}

}  // namespace

Container read_container(ByteSpan file) {
    ByteReader reader(file, "KTX2");
    const std::string_view signature = as_text(reader.take(12));
    if (signature.starts_with("\xABKTX 11")) fail("KTX 1 is not read, only KTX2");
    if (signature != "\xABKTX 20\xBB\r\n\x1A\n") fail("the KTX2 signature is damaged");
    // Zero in a count says that the texture lacks that dimension.
    const auto count = [&] { return std::max(reader.number(4), 1u); };
    Container container{.vk_format = reader.number(4)};
    reader.take(4);  // the size of the format's numbers
    const std::uint32_t width = reader.number(4);
    const std::uint32_t height = count();
    container.size = checked_image_size(width, height);
    const std::uint32_t depth = count();
    const std::uint64_t layers = count();
    const std::uint32_t faces = reader.number(4);
    const std::uint32_t levels = count();
    const std::uint32_t scheme = reader.number(4);
    if (faces != 1 && faces != 6) fail("the KTX2 file has {} faces, not 1 or 6", faces);
    if (layers * depth > UINT32_MAX) fail("the KTX2 file claims {} layers of depth {}", layers, depth);
    if (std::cmp_greater(levels, std::bit_width(std::max({width, height, depth}))))
        fail("the KTX2 file claims {} mip levels, too many for {}x{} pixels", levels, width, height);
    if (scheme > std::to_underlying(Supercompression::zlib))
        fail("KTX2 supercompression scheme {} is not read; BasisLZ, Zstandard and zlib are", scheme);
    container.supercompression = static_cast<Supercompression>(scheme);

    const ByteSpan descriptor = read_part(reader, 4, file, "data format descriptor");
    const ByteSpan metadata = read_part(reader, 4, file, "metadata");
    container.global_data = read_part(reader, 8, file, "supercompression data");
    for (std::uint32_t level = 0; level < levels; ++level) {
        const ByteSpan stored = read_part(reader, 8, file, text("mip level {}", level));
        const auto inflated_length = reader.number<std::uint64_t>(8);
        container.all_images += layers * faces * std::max(depth >> level, 1u);
        if (level > 0) continue;
        container.top_level = stored;
        container.inflated_length = inflated_length;
        container.top_level_images = container.all_images;
    }
    container.descriptor = read_descriptor(descriptor);
    read_metadata(metadata, container);
    return container;
}

}  // namespace lambent::ktx2
