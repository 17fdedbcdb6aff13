// What each of the two encodings gives to record.cpp.
#pragma once

#include <limits>

#include "assets/fbx/record.h"
#include "core/text.h"

namespace lambent::fbx {

inline constexpr std::string_view binary_signature{"Kaydara FBX Binary  \0\x1a", 22};

Tree parse_binary(ByteSpan bytes);
Tree parse_text(std::string_view contents);

// These take a value from the front of a record's data.
std::optional<Value> take_binary_value(std::string_view& data, Encoding encoding);
std::optional<Value> take_text_value(std::string_view& data);

template <class Number>
std::vector<Number> binary_numbers(const Record& record);
template <class Number>
std::vector<Number> text_numbers(const Record& record);

// Real files nest less than ten deep.
inline void check_depth(int depth) {
    constexpr int max_depth = 64;
    if (depth > max_depth) fail("its records nest deeper than the limit of {}", max_depth);
}

// A cast that is defined for every input: what an integer cannot hold becomes its greatest value.
template <class To, class From>
To narrow(From number) {
    if constexpr (std::is_integral_v<To> && !std::is_same_v<To, From>) {
        constexpr auto least = static_cast<double>(std::numeric_limits<To>::min());
        const auto wide = static_cast<double>(number);
        if (!(wide >= least && wide < -least)) return std::numeric_limits<To>::max();
    }
    return static_cast<To>(number);
}

}  // namespace lambent::fbx
