#include "gpu/vulkan/reflection.h"

#include <glslang/SPIRV/spirv.hpp11>
#include <optional>

namespace lambent::gpu {

std::vector<ShaderVariable> reflect(std::span<const std::uint32_t> spirv) {
    struct Id {
        std::string_view name;
        std::string_view first_member;
        std::optional<std::uint32_t> set;
        std::uint32_t binding = 0;
        std::uint32_t target = 0;  // a variable's type; what a pointer type points to
        spv::StorageClass storage{};
        bool is_image = false;
        bool used = false;
    };
    constexpr std::size_t header_words = 5;
    std::vector<Id> ids(spirv[3]);
    for (std::size_t at = header_words; at < spirv.size(); at += spirv[at] >> 16) {
        const std::span words = spirv.subspan(at, spirv[at] >> 16);
        const auto string_at = [&](std::size_t word) { return reinterpret_cast<const char*>(&words[word]); };
        switch (spv::Op{words[0] & 0xffff}) {
            using enum spv::Op;
            case OpName: ids[words[1]].name = string_at(2); break;
            case OpMemberName:
                if (words[2] == 0) ids[words[1]].first_member = string_at(3);
                break;
            case OpDecorate:
                if (spv::Decoration{words[2]} == spv::Decoration::DescriptorSet) ids[words[1]].set = words[3];
                if (spv::Decoration{words[2]} == spv::Decoration::Binding) ids[words[1]].binding = words[3];
                break;
            case OpTypeImage: ids[words[1]].is_image = true; break;
            case OpTypePointer: ids[words[1]].target = words[3]; break;
            case OpVariable:
                ids[words[2]].target = words[1];
                ids[words[2]].storage = spv::StorageClass{words[3]};
                break;
            case OpLoad:
            case OpAccessChain:
            case OpArrayLength:
            case OpImageTexelPointer: ids[words[3]].used = true; break;
            case OpFunctionCall:
                for (const std::uint32_t argument : words.subspan(4)) ids[argument].used = true;
                break;
            default: break;
        }
    }

    std::vector<ShaderVariable> variables;
    for (const Id& id : ids) {
        if (!id.set || !id.used) continue;
        const Id& type = ids[ids[id.target].target];
        variables.push_back({std::string(id.name.empty() ? type.first_member : id.name), *id.set, id.binding,
                             id.storage == spv::StorageClass::Uniform         ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                             : id.storage == spv::StorageClass::StorageBuffer ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
                             : type.is_image ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
                                             : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER});
    }
    return variables;
}

}  // namespace lambent::gpu
