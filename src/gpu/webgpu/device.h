// The way into the WebGPU back end.
#pragma once

#include "gpu/device.h"

namespace lambent::gpu::webgpu {

std::unique_ptr<Device> open_device(const DeviceOptions& options);
// Best first.
std::vector<DeviceInfo> list_devices();

}  // namespace lambent::gpu::webgpu
