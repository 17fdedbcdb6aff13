#pragma once

#include <vulkan/vulkan.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "gpu/resources.h"

namespace lambent::gpu {

struct ShaderVariable {
    std::string name;
    std::uint32_t set = 0;
    std::uint32_t binding = 0;
    VkDescriptorType type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    Format blank_format = Format::rgba8;  // of an image that can stand in for it
    VkShaderStageFlags stages = 0;
};

struct ShaderConstant {
    std::string name;
    std::uint32_t id = 0;
    std::uint32_t initial = 0;
};

struct ShaderInterface {
    VkShaderStageFlagBits stage = VK_SHADER_STAGE_COMPUTE_BIT;
    std::vector<ShaderVariable> variables;  // the descriptors that its code uses
    std::vector<ShaderConstant> constants;
    std::vector<std::string> declared;  // the names of all its descriptors, used or not
};

// The SPIR-V must be valid, and have its names.
ShaderInterface reflect(std::span<const std::uint32_t> words);

}  // namespace lambent::gpu
