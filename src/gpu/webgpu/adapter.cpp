#include "gpu/webgpu/adapter.h"

#include <bit>
#include <cstdlib>
#include <ranges>

#include "core/text.h"
#include "gpu/webgpu/device.h"
#include "platform/system.h"

namespace lambent::gpu::webgpu {
namespace {

struct Api {
    std::string_view backend;
    WGPUBackendType type;
    WGPUInstanceBackend mask;
    Lack lack;
};

constexpr Api apis[] = {
    {"webgpu",
     WGPUBackendType_Vulkan,
     WGPUInstanceBackend_All,
     {"WebGPU", "Install your GPU's driver, or Mesa's lavapipe to draw on the CPU"}},
    {"opengl",
     WGPUBackendType_OpenGL,
     WGPUInstanceBackend_GL,
     {"OpenGL",
      "Install your GPU's driver for OpenGL 4.3 with EGL, or Mesa's: libegl1, libegl-mesa0 and "
      "libgl1-mesa-dri on Debian"}},
    {"metal",
     WGPUBackendType_Metal,
     WGPUInstanceBackend_Metal,
     {"Metal", "It comes with macOS, and cannot be installed elsewhere; choose the back end auto"}},
    {"d3d12",
     WGPUBackendType_D3D12,
     WGPUInstanceBackend_DX12,
     {"Direct3D 12", "It comes with Windows and your GPU's driver; elsewhere, choose the back end auto"}}};

Owned<WGPUSurface> create_surface(WGPUInstance instance, const NativeWindow& window) {
    const auto create = [&](const auto& source) {
        const WGPUSurfaceDescriptor desc{&source.chain};
        return Owned<WGPUSurface>(WGPU(InstanceCreateSurface)(instance, &desc));
    };
    void* handle = std::bit_cast<void*>(window.handle);
    switch (window.system) {
        using enum NativeWindow::System;
        case x11:
            return create(WGPUSurfaceSourceXlibWindow{
                {nullptr, WGPUSType_SurfaceSourceXlibWindow}, window.display, window.handle});
        case wayland:
            return create(WGPUSurfaceSourceWaylandSurface{
                {nullptr, WGPUSType_SurfaceSourceWaylandSurface}, window.display, handle});
        case win32:
            return create(
                WGPUSurfaceSourceWindowsHWND{{nullptr, WGPUSType_SurfaceSourceWindowsHWND}, window.display, handle});
        case cocoa: return create(WGPUSurfaceSourceMetalLayer{{nullptr, WGPUSType_SurfaceSourceMetalLayer}, handle});
    }
    std::unreachable();
}

bool can_present(WGPUAdapter adapter, WGPUSurface surface) {
    WGPUSurfaceCapabilities offered{};
    if (WGPU(SurfaceGetCapabilities)(surface, adapter, &offered) != WGPUStatus_Success) return false;
    WGPU(SurfaceCapabilitiesFreeMembers)(offered);
    return offered.formatCount > 0;
}

void identify(Adapter& adapter) {
    WGPUAdapterInfo about{};
    WGPU(AdapterGetInfo)(adapter.handle.get(), &about);
    const Api* api = std::ranges::find(apis, about.backendType, &Api::type);
    if (api == std::end(apis)) api = apis;
    DeviceInfo& info = adapter.capabilities.info;
    info.name = text_of(about.device);
    info.backend = api->backend;
    info.driver = text("{}, through wgpu on {}", text_of(about.description), api == apis ? "Vulkan" : api->lack.api);
    info.is_cpu = about.adapterType == WGPUAdapterType_CPU;
    adapter.is_discrete = about.adapterType == WGPUAdapterType_DiscreteGPU;
    adapter.is_opengl = about.backendType == WGPUBackendType_OpenGL;
    WGPU(AdapterInfoFreeMembers)(about);
}

// docs/backends.md gives the reason for each.
Adapter describe(WGPUAdapter handle, WGPUSurface surface) {
    Adapter adapter{Owned<WGPUAdapter>(handle)};
    identify(adapter);
    const auto take = [&](auto feature) {
        const auto name = static_cast<WGPUFeatureName>(feature);
        if (WGPU(AdapterHasFeature)(handle, name)) adapter.features.push_back(name);
        return adapter.has(name);
    };
    WGPU(AdapterGetLimits)(handle, &adapter.limits);
    const WGPULimits& limits = adapter.limits;
    std::vector<std::string_view> missing;
    for (const auto& [name, present] :
         {std::pair{"depth clamping", take(WGPUFeatureName_DepthClipControl)},
          {"indirect first instances", take(WGPUFeatureName_IndirectFirstInstance)},
          {"images that a shader both reads and writes", take(WGPUNativeFeature_TextureAdapterSpecificFormatFeatures)},
          {"16 storage buffers in a stage", limits.maxStorageBuffersPerShaderStage >= baseline_bindings},
          {"256 invocations in a workgroup", limits.maxComputeInvocationsPerWorkgroup >= 256},
          {"a way to this display", !surface || can_present(handle, surface)}}) {
        if (!present) missing.emplace_back(name);
    }
    if (take(WGPUFeatureName_TimestampQuery)) take(WGPUNativeFeature_TimestampQueryInsideEncoders);

    Capabilities& can = adapter.capabilities;
    if (!is_held_to_baseline()) {
        can.float32_blending = take(WGPUFeatureName_Float32Filterable);
        can.primitive_ids = take(WGPUNativeFeature_ShaderPrimitiveIndex);
        can.anisotropy = true;
    }
    can.queue_families = {0};
    can.max_image_side = limits.maxTextureDimension2D;
    can.max_textures = most_textures;
    can.max_stage_buffers = baseline_bindings;
    can.max_stage_images = std::min(limits.maxSampledTexturesPerShaderStage, limits.maxSamplersPerShaderStage);
    can.max_buffer_bytes = limits.maxBufferSize;
    can.max_bound_bytes = limits.maxStorageBufferBindingSize;
    can.info.features = feature_names(can);
    can.info.missing = join(missing);
    return adapter;
}

std::vector<DeviceInfo> infos_of(const std::vector<Adapter>& adapters) {
    return {std::from_range,
            std::views::transform(adapters, [](const Adapter& each) { return each.capabilities.info; })};
}

}  // namespace

Instance::Instance(WGPUInstanceBackend wanted, const std::optional<NativeWindow>& window) {
    const bool has_opengl = wanted == WGPUInstanceBackend_All || wanted == WGPUInstanceBackend_GL;
    if (has_opengl) take_turns();
    // OpenGL has drawn into floats since 3.0. wgpu asks for the old extension all the same, which Mesa may not list.
    if (has_opengl && !std::getenv("MESA_EXTENSION_OVERRIDE"))
        platform::set_variable("MESA_EXTENSION_OVERRIDE", "+GL_ARB_color_buffer_float");
    // wgpu looks for Wayland, whose library prints an error if it has not been told where to look.
    const bool hides_wayland = has_opengl && !std::getenv("XDG_RUNTIME_DIR") && !std::getenv("WAYLAND_DISPLAY");
    if (hides_wayland) platform::set_variable("WAYLAND_DISPLAY", "/");
    const WGPUInstanceExtras extras{.chain = {nullptr, static_cast<WGPUSType>(WGPUSType_InstanceExtras)},
                                    .backends = wanted};
    const WGPUInstanceDescriptor desc{&extras.chain};
    handle_.reset(WGPU(CreateInstance)(&desc));
    if (hides_wayland) platform::set_variable("WAYLAND_DISPLAY", "");
    // wgpu aborts if it has no API to make a surface with.
    if (window && WGPU(InstanceEnumerateAdapters)(handle_.get(), nullptr, nullptr) > 0)
        surface_ = create_surface(handle_.get(), *window);
}

std::vector<Adapter> Instance::adapters() const {
    std::vector<WGPUAdapter> handles(WGPU(InstanceEnumerateAdapters)(handle_.get(), nullptr, nullptr));
    if (!handles.empty()) WGPU(InstanceEnumerateAdapters)(handle_.get(), nullptr, handles.data());
    std::vector<Adapter> adapters;
    for (WGPUAdapter handle : handles) {
        Adapter adapter = describe(handle, surface());
        // A system's own lavapipe may be found twice.
        const auto is_alike = [&info = adapter.capabilities.info](const Adapter& other) {
            return info.is_cpu && info.name == other.capabilities.info.name &&
                   info.driver == other.capabilities.info.driver;
        };
        if (std::ranges::none_of(adapters, is_alike)) adapters.push_back(std::move(adapter));
    }
    std::ranges::stable_sort(adapters, std::greater(), [](const Adapter& adapter) {
        const DeviceInfo& info = adapter.capabilities.info;
        return std::tuple(info.missing.empty(), !info.is_cpu, !adapter.is_opengl, adapter.is_discrete);
    });
    return adapters;
}

std::pair<Instance, Adapter> choose_adapter(const DeviceOptions& options) {
    const Api& api = *std::ranges::find(apis, options.wanted.backend, &Api::backend);
    // OpenGL is slow to start, so it is passed over while another API has the best that there can be.
    const bool is_open = api.mask == WGPUInstanceBackend_All;
    Instance instance(is_open ? WGPUInstanceBackend_Primary : api.mask, options.window);
    std::vector<Adapter> adapters = instance.adapters();
    const auto is_enough = [&choice = options.wanted.device](const DeviceInfo& info) {
        if (choice != "auto" && choice != "cpu" && choice != "gpu") return lowercase(info.name).contains(choice);
        return info.missing.empty() && (!info.is_cpu || !platform::may_have_gpu());
    };
    if (is_open && std::ranges::none_of(infos_of(adapters), is_enough)) {
        instance = Instance(api.mask, options.window);
        adapters = instance.adapters();
    }
    const std::size_t chosen = choose_device(infos_of(adapters), options.wanted.device, api.lack);
    return {std::move(instance), std::move(adapters[chosen])};
}

std::vector<DeviceInfo> list_devices() {
    return infos_of(Instance(WGPUInstanceBackend_All, std::nullopt).adapters());
}

}  // namespace lambent::gpu::webgpu
