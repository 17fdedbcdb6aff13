// Which back end, and which of its devices.
#pragma once

#include "gpu/device.h"

namespace lambent::gpu {

// All but the first two go through wgpu, and `webgpu` leaves the choice of API to it.
inline constexpr std::array backend_names{"auto", "vulkan", "webgpu", "opengl", "metal", "d3d12"};

// What to tell someone whose machine has no device for an API.
struct Lack {
    std::string_view api;
    std::string_view remedy;

    [[noreturn]] void report(std::string_view cause) const;
};

// The index of the first that RendererOptions::device means.
std::size_t choose_device(const std::vector<DeviceInfo>& best_first, std::string_view choice, const Lack& lack);

// What open_device tries in turn, each with a back end other than `auto`. The last one's error is the one to report.
std::vector<RendererOptions> attempts_for(RendererOptions wanted, bool may_have_gpu);

}  // namespace lambent::gpu
