// The words in which the frame graph and the device agree on how memory is used.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

namespace lambent::gpu {

enum class Queue { graphics, compute, transfer };
inline constexpr std::size_t queue_count = 3;

// Who touches a resource, and how. The values combine.
enum class Access : std::uint32_t {
    none = 0,
    indirect_read = 1 << 0,
    index_read = 1 << 1,
    vertex_read = 1 << 2,  // by vertex, task and mesh shaders
    fragment_read = 1 << 3,
    compute_read = 1 << 4,  // tracing rays counts as computing, and so does building what they need
    copy_read = 1 << 5,
    host_read = 1 << 6,
    depth_read = 1 << 7,  // the depth test alone
    compute_write = 1 << 8,
    copy_write = 1 << 9,
    color_write = 1 << 10,  // with the reads of loading and blending
    depth_write = 1 << 11,  // with the reads of loading and testing
    fragment_write = 1 << 12,
};

constexpr Access operator|(Access a, Access b) {
    return Access{std::to_underlying(a) | std::to_underlying(b)};
}
constexpr Access operator&(Access a, Access b) {
    return Access{std::to_underlying(a) & std::to_underlying(b)};
}
constexpr bool any(Access access) {
    return access != Access::none;
}

inline constexpr Access all_writes =
    Access::compute_write | Access::copy_write | Access::color_write | Access::depth_write | Access::fragment_write;

// How an image is arranged in memory. A buffer's layout is always undefined.
enum class Layout { undefined, general, sampled, attachment, copy_source, copy_target };

struct NamedSpirv {
    std::string_view name;
    std::span<const std::uint32_t> spirv;
};

}  // namespace lambent::gpu
