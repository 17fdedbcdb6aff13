#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lambent {

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;

inline std::string_view as_text(ByteSpan bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

template <class Range>
ByteSpan bytes_of(const Range& range) {
    return {reinterpret_cast<const std::uint8_t*>(std::data(range)), std::size(range) * sizeof(*std::data(range))};
}

// The errors of these two give the cause alone; the caller knows best what to call the file.
// A Git LFS pointer is refused, since it is never the file that was meant.
Bytes read_file(const std::filesystem::path& file);
// Replaces the file whole, or leaves it as it was.
void write_file(const std::filesystem::path& file, ByteSpan bytes);

// The text after a UTF-8 byte order mark, if it has one. UTF-16 is refused by name.
std::string_view without_byte_order_mark(std::string_view contents);

// Finds a file that another refers to, as its author's machine would have: either kind of slash, any letter case.
std::optional<std::filesystem::path> find_file(const std::filesystem::path& folder, std::string reference);

// In lower case, with the dot.
std::string extension_of(const std::filesystem::path& file);

}  // namespace lambent
