#include "assets/images/ktx2/vk_formats.h"

#include <vulkan/vulkan_core.h>

#include <algorithm>

#include "core/text.h"

namespace lambent::ktx2 {
namespace {

// Of the formats that are not read. Vulkan numbers each layout's types together.
struct Family {
    std::uint32_t first;
    std::string_view name;
};

constexpr Family families[] = {
    {VK_FORMAT_UNDEFINED, "undefined"},
    {VK_FORMAT_R4G4_UNORM_PACK8, "R4G4"},
    {VK_FORMAT_R4G4B4A4_UNORM_PACK16, "4-bit RGBA"},
    {VK_FORMAT_R5G6B5_UNORM_PACK16, "5:6:5 RGB"},
    {VK_FORMAT_R5G5B5A1_UNORM_PACK16, "5:5:5:1 RGBA"},
    {VK_FORMAT_R8_UNORM, "8-bit signed or integer"},
    {VK_FORMAT_A2R10G10B10_UNORM_PACK32, "A2R10G10B10"},
    {VK_FORMAT_A2B10G10R10_UNORM_PACK32, "A2B10G10R10"},
    {VK_FORMAT_R16_UNORM, "R16"},
    {VK_FORMAT_R16G16_UNORM, "R16G16"},
    {VK_FORMAT_R16G16B16_UNORM, "R16G16B16"},
    {VK_FORMAT_R16G16B16A16_UNORM, "R16G16B16A16"},
    {VK_FORMAT_R32_UINT, "R32"},
    {VK_FORMAT_R32G32_UINT, "R32G32"},
    {VK_FORMAT_R32G32B32_UINT, "R32G32B32"},
    {VK_FORMAT_R32G32B32A32_UINT, "R32G32B32A32"},
    {VK_FORMAT_R64_UINT, "64-bit channels"},
    {VK_FORMAT_B10G11R11_UFLOAT_PACK32, "B10G11R11"},
    {VK_FORMAT_E5B9G9R9_UFLOAT_PACK32, "E5B9G9R9"},
    {VK_FORMAT_D16_UNORM, "depth or stencil"},
    {VK_FORMAT_BC6H_UFLOAT_BLOCK, "BC6H"},
    {VK_FORMAT_ETC2_R8G8B8_UNORM_BLOCK, "ETC2"},
    {VK_FORMAT_EAC_R11_UNORM_BLOCK, "EAC"},
    {VK_FORMAT_ASTC_4x4_UNORM_BLOCK, "ASTC"},
    {VK_FORMAT_ASTC_12x12_SRGB_BLOCK + 1, "unknown"},
    {VK_FORMAT_PVRTC1_2BPP_UNORM_BLOCK_IMG, "PVRTC"},
    {VK_FORMAT_PVRTC2_4BPP_SRGB_BLOCK_IMG + 1, "unknown"},
    {VK_FORMAT_ASTC_4x4_SFLOAT_BLOCK, "ASTC HDR"},
    {VK_FORMAT_ASTC_12x12_SFLOAT_BLOCK + 1, "unknown"},
    {VK_FORMAT_G8B8G8R8_422_UNORM, "YCbCr"},
    {VK_FORMAT_G16_B16_R16_3PLANE_444_UNORM + 1, "unknown"},
};
static_assert(std::ranges::is_sorted(families, {}, &Family::first));

}  // namespace

TexelFormat texel_format_of(std::uint32_t vk_format) {
    using namespace texel_formats;
    switch (vk_format) {
        case VK_FORMAT_R8_UNORM:
        case VK_FORMAT_R8_SRGB: return r8;
        case VK_FORMAT_R8G8_UNORM:
        case VK_FORMAT_R8G8_SRGB: return rg8;
        case VK_FORMAT_R8G8B8_UNORM:
        case VK_FORMAT_R8G8B8_SRGB: return rgb8;
        case VK_FORMAT_B8G8R8_UNORM:
        case VK_FORMAT_B8G8R8_SRGB: return bgr8;
        case VK_FORMAT_R8G8B8A8_UNORM:
        case VK_FORMAT_R8G8B8A8_SRGB:
        case VK_FORMAT_A8B8G8R8_UNORM_PACK32:
        case VK_FORMAT_A8B8G8R8_SRGB_PACK32: return rgba8;
        case VK_FORMAT_B8G8R8A8_UNORM:
        case VK_FORMAT_B8G8R8A8_SRGB: return bgra8;
        case VK_FORMAT_BC1_RGB_UNORM_BLOCK:
        case VK_FORMAT_BC1_RGB_SRGB_BLOCK: return opaque_bc1;
        case VK_FORMAT_BC1_RGBA_UNORM_BLOCK:
        case VK_FORMAT_BC1_RGBA_SRGB_BLOCK: return bc1;
        case VK_FORMAT_BC2_UNORM_BLOCK:
        case VK_FORMAT_BC2_SRGB_BLOCK: return bc2;
        case VK_FORMAT_BC3_UNORM_BLOCK:
        case VK_FORMAT_BC3_SRGB_BLOCK: return bc3;
        case VK_FORMAT_BC4_UNORM_BLOCK: return bc4;
        case VK_FORMAT_BC4_SNORM_BLOCK: return signed_bc4;
        case VK_FORMAT_BC5_UNORM_BLOCK: return bc5;
        case VK_FORMAT_BC5_SNORM_BLOCK: return signed_bc5;
        case VK_FORMAT_BC7_UNORM_BLOCK:
        case VK_FORMAT_BC7_SRGB_BLOCK: return bc7;
        default:
            fail(
                "the KTX2 format {} (vkFormat {}) is not read; ETC1S, UASTC, BC1 to BC5, BC7 and unsigned 8-bit "
                "channels are",
                std::prev(std::ranges::upper_bound(families, vk_format, {}, &Family::first))->name, vk_format);
    }
}

}  // namespace lambent::ktx2
