// WebGPU's buffers and images.
#pragma once

#include "gpu/webgpu/context.h"

namespace lambent::gpu::webgpu {

// WebGPU maps no buffer that the device is using. So on every heap but the device's, `mapped` is plain memory, and a
// command list sends or fetches the parts that it uses.
class WebBuffer final : public Buffer {
public:
    WebBuffer(std::shared_ptr<Context> context, std::uint64_t bytes, Heap heap);
    ~WebBuffer() override { context_->allocated_bytes -= size; }

    // What shaders and draws read. A mapped buffer gets one when it is first asked.
    WGPUBuffer handle();

private:
    std::shared_ptr<Context> context_;
    std::unique_ptr<std::uint8_t[]> host_;
    Owned<WGPUBuffer> handle_;
};

class WebImage final : public Image {
public:
    WebImage(std::shared_ptr<Context> context, const ImageDesc& description);
    ~WebImage() override { context_->allocated_bytes -= desc.bytes_before(desc.levels); }

    WGPUTexelCopyTextureInfo level(std::uint32_t index) const {
        return {handle_.get(), index, {}, WGPUTextureAspect_All};
    }
    // The default is of all its levels.
    WGPUTextureView view(std::optional<std::uint32_t> only_level);
    // Another image, like that level alone.
    const std::shared_ptr<Image>& stand_in(std::uint32_t index);

private:
    std::shared_ptr<Context> context_;
    Owned<WGPUTexture> handle_;
    std::map<std::optional<std::uint32_t>, Owned<WGPUTextureView>> views_;
    std::map<std::uint32_t, std::shared_ptr<Image>> stand_ins_;
};

// WebGPU has no 16-bit fractions. Such an image holds floats, which are rounded as they are read back.
constexpr Format stored_as(Format format) {
    return format == Format::rgba16 ? Format::rgba32f : format;
}

WGPUTextureFormat to_wgpu(Format format);

inline constexpr WGPUStencilFaceState no_stencil{WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                                 WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};

constexpr bool holds_integers(Format format) {
    return format == Format::r32u || format == Format::rg32u || format == Format::rgba32u;
}

}  // namespace lambent::gpu::webgpu
