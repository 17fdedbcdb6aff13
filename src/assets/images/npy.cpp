// NumPy's array file, version 1.0.
#include "assets/images/codecs.h"
#include "core/text.h"

namespace lambent {

template <class Number>
Bytes encode_npy(const Samples<Number>& samples) {
    constexpr std::string_view magic("\x93NUMPY\x01\x00\x76\x00", 10);  // it ends with the header's length
    const std::string description = text("{{'descr': '<{}4', 'fortran_order': False, 'shape': ({}, {}{}), }}",
                                         std::is_integral_v<Number> ? 'u' : 'f', samples.size.height,
                                         samples.size.width, samples.depth() > 1 ? text(", {}", samples.depth()) : "");
    Bytes bytes(std::from_range, std::string(magic) + text("{:117}\n", description));
    bytes.append_range(bytes_of(samples.numbers));
    return bytes;
}

template Bytes encode_npy(const Samples<float>&);
template Bytes encode_npy(const Samples<std::uint32_t>&);

}  // namespace lambent
