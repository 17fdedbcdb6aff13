#pragma once

#include "gpu/webgpu/context.h"

namespace lambent::gpu::webgpu {

class WebSwapchain final : public Swapchain {
public:
    explicit WebSwapchain(std::shared_ptr<Context> context);
    ~WebSwapchain() override;

    // WebGPU has no such colour space.
    bool is_hdr10() const override { return false; }

    WGPUTextureFormat format() const { return format_; }
    // Null if the window has no image to give just now.
    WGPUTextureView acquire();
    // Once what fills that has been submitted.
    void present();

private:
    void configure();

    std::shared_ptr<Context> context_;
    WGPUTextureFormat format_ = WGPUTextureFormat_Undefined;
    WGPUPresentMode unpaced_ = WGPUPresentMode_Fifo;  // the one that every window has
    std::optional<SwapchainDesc> configured_;
    Owned<WGPUTexture> image_;
    Owned<WGPUTextureView> view_;
};

}  // namespace lambent::gpu::webgpu
