#pragma once

#include <utility>

#include "core/files.h"
#include "core/text.h"

namespace lambent {

// Takes a file's bytes from the front, and says that it is truncated when they run out.
class ByteReader {
public:
    ByteReader(ByteSpan bytes, std::string_view format) : rest_(bytes), format_(format) {}

    ByteSpan rest() const { return rest_; }
    void require(std::size_t count) const {
        if (count > rest_.size()) fail("the {} file is truncated", format_);
    }
    ByteSpan take(std::size_t count) {
        require(count);
        return std::exchange(rest_, rest_.subspan(count)).first(count);
    }
    template <class Unsigned = std::uint32_t>
    Unsigned number(std::size_t length, bool is_big_endian = false) {
        const ByteSpan bytes = take(length);
        Unsigned value = 0;
        for (std::size_t i = 0; i < length; ++i) value = value << 8 | bytes[is_big_endian ? i : length - 1 - i];
        return value;
    }
    // Without its ending and the blanks before that.
    std::string_view line() {
        const std::string_view words = as_text(take(as_text(rest_).find('\n')));
        take(1);
        return words.substr(0, words.find_last_not_of("\r\t ") + 1);
    }

private:
    ByteSpan rest_;
    std::string_view format_;
};

}  // namespace lambent
