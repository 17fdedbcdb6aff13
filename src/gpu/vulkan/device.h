// The way into the Vulkan back end.
#pragma once

#include "gpu/device.h"

namespace lambent::gpu {

std::unique_ptr<Device> open_vulkan_device(const DeviceOptions& options);
// Best first.
std::vector<DeviceInfo> list_vulkan_devices();
// Makes Vulkan's loader offer the lavapipe that came with Lambent to other libraries too.
void share_bundled_driver();

}  // namespace lambent::gpu
