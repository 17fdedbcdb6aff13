#include "support/package_specimens.h"

#include <zlib.h>

#include "support/gltf_builder.h"

namespace lambent::test {
namespace {

void put(Bytes& bytes, int length, std::initializer_list<std::size_t> numbers) {
    for (const std::size_t number : numbers) {
        for (int i = 0; i < length; ++i) bytes.push_back(number >> 8 * i);
    }
}

// zlib's own format, less its header and its checksum.
Bytes deflated(ByteSpan bytes) {
    uLongf size = compressBound(bytes.size());
    Bytes packed(size);
    compress(packed.data(), &size, bytes.data(), bytes.size());
    return {packed.begin() + 2, packed.begin() + static_cast<std::ptrdiff_t>(size) - 4};
}

}  // namespace

// By PKWARE's APPNOTE, section 4.3.
Bytes zip_of(const std::map<std::string, std::string>& files, std::optional<std::uint32_t> claimed_size) {
    Bytes zip;
    Bytes directory;
    for (const auto& [name, contents] : files) {
        const Bytes packed = deflated(bytes_of(contents));
        Bytes header;
        put(header, 2, {20, 0, Z_DEFLATED, 0, 33});
        put(header, 4,
            {crc32(0, bytes_of(contents).data(), contents.size()), packed.size(),
             claimed_size.value_or(contents.size())});
        put(header, 2, {name.size(), 0});

        put(directory, 2, {0x4B50, 0x0201, 20});
        directory.append_range(header);
        put(directory, 2, {0, 0, 0, 0, 0});
        put(directory, 4, {zip.size()});
        directory.append_range(name);

        put(zip, 2, {0x4B50, 0x0403});
        zip.append_range(header);
        zip.append_range(name);
        zip.append_range(packed);
    }
    const std::size_t start = zip.size();
    zip.append_range(directory);
    put(zip, 2, {0x4B50, 0x0605, 0, 0, files.size(), files.size()});
    put(zip, 4, {directory.size(), start});
    put(zip, 2, {0});
    return zip;
}

std::string triangle_3mf(std::string_view attributes) {
    return compose(
        R"(<mesh><vertices><vertex x="10" y="0" z="0"/><vertex x="0" y="20" z="0"/><vertex x="0" y="0" z="30"/>
        </vertices><triangles><triangle v1="0" v2="1" v3="2" $/></triangles></mesh>)",
        attributes);
}

std::string model_3mf(std::string_view resources, std::string_view items, std::string_view unit) {
    return compose(R"(<model unit="$"><resources>$</resources><build>$</build></model>)", unit, resources, items);
}

}  // namespace lambent::test
