// wgpu's devices, and what each can do.
#pragma once

#include <algorithm>

#include "gpu/choice.h"
#include "gpu/webgpu/api.h"

namespace lambent::gpu::webgpu {

struct Adapter {
    Owned<WGPUAdapter> handle;
    Capabilities capabilities;
    std::vector<WGPUFeatureName> features;  // those that Lambent uses
    WGPULimits limits{};
    bool is_discrete = false;
    bool is_opengl = false;

    bool has(auto feature) const { return std::ranges::contains(features, static_cast<WGPUFeatureName>(feature)); }
};

// With the window's surface, if there is a window.
class Instance {
public:
    Instance(WGPUInstanceBackend apis, const std::optional<NativeWindow>& window);

    WGPUSurface surface() const { return surface_.get(); }
    // Best first.
    std::vector<Adapter> adapters() const;

private:
    Owned<WGPUInstance> handle_;
    Owned<WGPUSurface> surface_;
};

std::pair<Instance, Adapter> choose_adapter(const DeviceOptions& options);

}  // namespace lambent::gpu::webgpu
