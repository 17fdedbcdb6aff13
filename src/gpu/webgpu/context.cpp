#include "gpu/webgpu/context.h"

#include "core/math.h"

namespace lambent::gpu::webgpu {

Context::Context(std::pair<Instance, Adapter> chosen)
    : instance(std::move(chosen.first)), adapter(std::move(chosen.second)) {
    const WGPUDeviceDescriptor desc{
        .requiredFeatureCount = adapter.features.size(),
        .requiredFeatures = adapter.features.data(),
        .requiredLimits = &adapter.limits,
        .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous,
                                   .callback = [](auto, auto, auto, void* self,
                                                  void*) { static_cast<Context*>(self)->is_lost_ = true; },
                                   .userdata1 = this},
        .uncapturedErrorCallbackInfo = {
            .callback = [](auto, auto, WGPUStringView message, void*, void*) { note_error(text_of(message)); }}};
    const auto receive = [](auto, WGPUDevice opened, WGPUStringView message, void* self, void*) {
        static_cast<Context*>(self)->device_.reset(opened);
        if (!opened) note_error(text_of(message));
    };
    WGPU(AdapterRequestDevice)(adapter.handle.get(), &desc,
                               {nullptr, WGPUCallbackMode_AllowSpontaneous, receive, this});
    check("open the device");
    queue_.reset(WGPU(DeviceGetQueue)(device()));

    Capabilities& can = adapter.capabilities;
    can.float32_blending =
        can.float32_blending && can_blend(WGPUTextureFormat_RGBA32Float) && can_blend(WGPUTextureFormat_RG32Float);
    can.info.features = feature_names(can);
}

// wgpu-native tells that only by refusing a pipeline.
bool Context::can_blend(WGPUTextureFormat format) const {
    const Owned<WGPUShaderModule> code = compile_wgsl(device(), R"(
        @vertex fn place() -> @builtin(position) vec4f { return vec4f(); }
        @fragment fn paint() -> @location(0) vec4f { return vec4f(); })");
    const WGPUBlendComponent add{WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_One};
    const WGPUBlendState blend{add, add};
    const WGPUColorTargetState target{nullptr, format, &blend, WGPUColorWriteMask_All};
    const WGPUFragmentState fragment{
        .module = code.get(), .entryPoint = to_wgpu("paint"), .targetCount = 1, .targets = &target};
    const WGPURenderPipelineDescriptor desc{.vertex = {.module = code.get(), .entryPoint = to_wgpu("place")},
                                            .primitive = {.topology = WGPUPrimitiveTopology_TriangleList},
                                            .multisample = {nullptr, 1, ~0u},
                                            .fragment = &fragment};
    const Owned<WGPURenderPipeline> pipeline(WGPU(DeviceCreateRenderPipeline)(device(), &desc));
    return !forget_errors();
}

void Context::require_alive() const {
    if (is_lost_) throw Error("cannot finish the frame: the device was lost", Error::Kind::device);
}

Owned<WGPUBuffer> Context::create_buffer(std::uint64_t bytes, WGPUBufferUsage usage, bool is_mapped) const {
    adapter.capabilities.require_buffer(bytes);
    const WGPUBufferDescriptor desc{
        .usage = usage, .size = divide_up<std::uint64_t>(bytes, 16) * 16, .mappedAtCreation = is_mapped};
    return checked(WGPU(DeviceCreateBuffer)(device(), &desc), "create a buffer");
}

WGPUSampler Context::sampler(const Sampler& desc) {
    const std::lock_guard lock(sampler_mutex_);
    Owned<WGPUSampler>& handle = samplers_[desc];
    if (handle) return handle.get();
    const auto filter = [](Filter kind) {
        return kind == Filter::linear ? WGPUFilterMode_Linear : WGPUFilterMode_Nearest;
    };
    const auto wrap = [](Wrap kind) {
        return kind == Wrap::repeat  ? WGPUAddressMode_Repeat
               : kind == Wrap::clamp ? WGPUAddressMode_ClampToEdge
                                     : WGPUAddressMode_MirrorRepeat;
    };
    const bool is_trilinear =
        desc.magnify == Filter::linear && desc.minify == Filter::linear && desc.mipmaps == MipFilter::linear;
    const WGPUSamplerDescriptor create{
        .addressModeU = wrap(desc.wrap_u),
        .addressModeV = wrap(desc.wrap_v),
        .addressModeW = WGPUAddressMode_ClampToEdge,
        .magFilter = filter(desc.magnify),
        .minFilter = filter(desc.minify),
        .mipmapFilter = desc.mipmaps == MipFilter::linear ? WGPUMipmapFilterMode_Linear : WGPUMipmapFilterMode_Nearest,
        // A quarter keeps to the first level, and still tells minifying from magnifying.
        .lodMaxClamp = desc.mipmaps == MipFilter::none ? 0.25f : 32.0f,
        .compare = desc.compares ? WGPUCompareFunction_GreaterEqual : WGPUCompareFunction_Undefined,
        .maxAnisotropy = static_cast<std::uint16_t>(is_trilinear ? desc.anisotropy : 1)};
    handle = checked(WGPU(DeviceCreateSampler)(device(), &create), "create a sampler");
    return handle.get();
}

Owned<WGPUShaderModule> compile_wgsl(WGPUDevice device, std::string_view source) {
    const WGPUShaderSourceWGSL code{{nullptr, WGPUSType_ShaderSourceWGSL}, to_wgpu(source)};
    const WGPUShaderModuleDescriptor desc{&code.chain};
    return checked(WGPU(DeviceCreateShaderModule)(device, &desc), "compile a shader");
}

}  // namespace lambent::gpu::webgpu
