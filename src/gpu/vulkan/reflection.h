#pragma once

#include <vulkan/vulkan.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace lambent::gpu {

struct ShaderVariable {
    std::string name;
    std::uint32_t set = 0;
    std::uint32_t binding = 0;
    VkDescriptorType type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
};

struct ShaderInterface {
    VkShaderStageFlagBits stage = VK_SHADER_STAGE_COMPUTE_BIT;
    std::vector<ShaderVariable> variables;  // the descriptors that its code uses
};

// The SPIR-V must be valid, and have its names.
ShaderInterface reflect(std::span<const std::uint32_t> module);

}  // namespace lambent::gpu
