#include "gpu/webgpu/swapchain.h"

#include <utility>

#include "core/text.h"

namespace lambent::gpu::webgpu {

WebSwapchain::WebSwapchain(std::shared_ptr<Context> context) : context_(std::move(context)) {
    WGPUSurfaceCapabilities offered{};
    WGPU(SurfaceGetCapabilities)(context_->instance.surface(), context_->adapter.handle.get(), &offered);
    // Each list has the best last. These formats show encoded values as they are.
    for (const WGPUTextureFormat format :
         {WGPUTextureFormat_RGB10A2Unorm, WGPUTextureFormat_RGBA8Unorm, WGPUTextureFormat_BGRA8Unorm}) {
        if (std::ranges::contains(std::span(offered.formats, offered.formatCount), format)) format_ = format;
    }
    for (const WGPUPresentMode mode : {WGPUPresentMode_Immediate, WGPUPresentMode_Mailbox}) {
        if (std::ranges::contains(std::span(offered.presentModes, offered.presentModeCount), mode)) unpaced_ = mode;
    }
    WGPU(SurfaceCapabilitiesFreeMembers)(offered);
    if (format_ == WGPUTextureFormat_Undefined)
        throw Error("the window has no format of 8 or 10 bits to show pictures in", Error::Kind::device);
}

WebSwapchain::~WebSwapchain() {
    view_.reset();
    image_.reset();
    WGPU(DevicePoll)(context_->device(), true, nullptr);
}

void WebSwapchain::configure() {
    const std::uint32_t limit = context_->adapter.capabilities.max_image_side;
    const WGPUSurfaceConfiguration desc{.device = context_->device(),
                                        .format = format_,
                                        .usage = WGPUTextureUsage_RenderAttachment,
                                        .width = std::min(wanted.size.width, limit),
                                        .height = std::min(wanted.size.height, limit),
                                        .alphaMode = WGPUCompositeAlphaMode_Auto,
                                        .presentMode = wanted.vsync ? WGPUPresentMode_Fifo : unpaced_};
    // wgpu aborts if another thread submits while it waits for the device to be idle.
    const std::lock_guard lock(context_->submit_mutex);
    WGPU(SurfaceConfigure)(context_->instance.surface(), &desc);
    configured_ = wanted;
}

WGPUTextureView WebSwapchain::acquire() {
    // A list that was never submitted has left its image.
    for (int tries = 0; !view_ && tries < 2 && wanted.size.area() > 0; ++tries) {
        if (configured_ != wanted) configure();
        WGPUSurfaceTexture next{};
        WGPU(SurfaceGetCurrentTexture)(context_->instance.surface(), &next);
        image_.reset(next.texture);
        if (next.status == WGPUSurfaceGetCurrentTextureStatus_Timeout) break;  // a hidden window may keep its images
        if (next.status != WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal) configured_.reset();
        if (image_) view_ = checked(WGPU(TextureCreateView)(image_.get(), nullptr), "get an image of the window");
    }
    return view_.get();
}

void WebSwapchain::present() {
    if (WGPU(SurfacePresent)(context_->instance.surface()) != WGPUStatus_Success) configured_.reset();
    view_.reset();
    image_.reset();
}

}  // namespace lambent::gpu::webgpu
