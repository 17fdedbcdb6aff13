// A device and an image that belong to the program around Lambent.
#pragma once

#include "gpu/device.h"

namespace lambent {
struct VulkanHost;
struct VulkanTarget;
}  // namespace lambent

namespace lambent::gpu {

std::unique_ptr<Device> adopt_device(const VulkanHost& host, ShaderLibrary shaders);

struct HostImage {
    std::shared_ptr<Swapchain> screen;  // presenting to it fills the image
    bool is_srgb = false;               // so it encodes what it is given
};

HostImage adopt_image(const VulkanTarget& target);

}  // namespace lambent::gpu
