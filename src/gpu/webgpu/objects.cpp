#include "gpu/webgpu/objects.h"

#include "core/math.h"

namespace lambent::gpu::webgpu {

WebBuffer::WebBuffer(std::shared_ptr<Context> context, std::uint64_t bytes, Heap heap) : context_(std::move(context)) {
    context_->adapter.capabilities.require_buffer(bytes);
    size = std::max<std::uint64_t>(bytes, 4);
    if (heap == Heap::device) {
        handle();
    } else {
        host_ = std::make_unique_for_overwrite<std::uint8_t[]>(divide_up<std::uint64_t>(size, 16) * 16);
        mapped = host_.get();
    }
    context_->allocated_bytes += size;
}

WGPUBuffer WebBuffer::handle() {
    constexpr WGPUBufferUsage any_use = WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst | WGPUBufferUsage_Uniform |
                                        WGPUBufferUsage_Storage | WGPUBufferUsage_Index | WGPUBufferUsage_Indirect;
    if (!handle_) handle_ = context_->create_buffer(size, any_use);
    return handle_.get();
}

WebImage::WebImage(std::shared_ptr<Context> context, const ImageDesc& description) : context_(std::move(context)) {
    desc = description;
    const auto when = [&](Layout layout, WGPUTextureUsage usage) { return desc.layouts & bit_of(layout) ? usage : 0; };
    const WGPUTextureDescriptor create{
        // A window samples what it is to show.
        .usage = WGPUTextureUsage_TextureBinding |
                 when(Layout::general, WGPUTextureUsage_StorageBinding | WGPUTextureUsage_CopyDst) |
                 when(Layout::attachment, WGPUTextureUsage_RenderAttachment) |
                 when(Layout::copy_source, WGPUTextureUsage_CopySrc) |
                 when(Layout::copy_target, WGPUTextureUsage_CopyDst),
        .dimension = WGPUTextureDimension_2D,
        .size = {desc.size.width, desc.size.height, 1},
        .format = to_wgpu(desc.format),
        .mipLevelCount = desc.levels,
        .sampleCount = 1};
    handle_ = checked(WGPU(DeviceCreateTexture)(context_->device(), &create), "create an image");
    context_->allocated_bytes += desc.bytes_before(desc.levels);
}

WGPUTextureView WebImage::view(std::optional<std::uint32_t> only_level) {
    Owned<WGPUTextureView>& made = views_[only_level];
    const WGPUTextureViewDescriptor create{.baseMipLevel = only_level.value_or(0),
                                           .mipLevelCount = only_level ? 1 : desc.levels,
                                           .arrayLayerCount = 1,
                                           .aspect = WGPUTextureAspect_All};
    if (!made) made = checked(WGPU(TextureCreateView)(handle_.get(), &create), "view an image");
    return made.get();
}

const std::shared_ptr<Image>& WebImage::stand_in(std::uint32_t index) {
    std::shared_ptr<Image>& made = stand_ins_[index];
    const ImageDesc alone{desc.size_of(index), desc.format, 1, bit_of(Layout::general) | bit_of(Layout::copy_source)};
    if (!made) made = std::make_shared<WebImage>(context_, alone);
    return made;
}

WGPUTextureFormat to_wgpu(Format format) {
    switch (format) {
        case Format::r8: return WGPUTextureFormat_R8Unorm;
        case Format::rgba8: return WGPUTextureFormat_RGBA8Unorm;
        case Format::rgba8_srgb: return WGPUTextureFormat_RGBA8UnormSrgb;
        case Format::rgb9e5: return WGPUTextureFormat_RGB9E5Ufloat;
        case Format::rg16f: return WGPUTextureFormat_RG16Float;
        case Format::rgba16f: return WGPUTextureFormat_RGBA16Float;
        case Format::r32f: return WGPUTextureFormat_R32Float;
        case Format::rg32f: return WGPUTextureFormat_RG32Float;
        case Format::rgba16:
        case Format::rgba32f: return WGPUTextureFormat_RGBA32Float;
        case Format::r32u: return WGPUTextureFormat_R32Uint;
        case Format::rg32u: return WGPUTextureFormat_RG32Uint;
        case Format::rgba32u: return WGPUTextureFormat_RGBA32Uint;
        case Format::depth32: return WGPUTextureFormat_Depth32Float;
        case Format::bc7: return WGPUTextureFormat_BC7RGBAUnorm;
        case Format::bc7_srgb: return WGPUTextureFormat_BC7RGBAUnormSrgb;
    }
    std::unreachable();
}

}  // namespace lambent::gpu::webgpu
