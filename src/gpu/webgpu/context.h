// The logical device. Everything made on it shares ownership of it.
#pragma once

#include <atomic>
#include <map>

#include "gpu/webgpu/adapter.h"

namespace lambent::gpu::webgpu {

class Context : public Object {
public:
    explicit Context(std::pair<Instance, Adapter> chosen);

    WGPUDevice device() const { return device_.get(); }
    WGPUQueue queue() const { return queue_.get(); }
    WGPUSampler sampler(const Sampler& desc);
    Owned<WGPUBuffer> create_buffer(std::uint64_t bytes, WGPUBufferUsage usage, bool is_mapped = false) const;
    void require_alive() const;

    Instance instance;
    Adapter adapter;
    std::mutex submit_mutex;  // among the Devices that share this
    std::atomic<std::uint64_t> allocated_bytes = 0;
    std::atomic<std::size_t> pipelines_made = 0;

private:
    bool can_blend(WGPUTextureFormat format) const;

    std::atomic<bool> is_lost_ = false;
    Owned<WGPUDevice> device_;
    Owned<WGPUQueue> queue_;
    std::mutex sampler_mutex_;
    std::map<Sampler, Owned<WGPUSampler>> samplers_;
};

// For the few shaders that do what other APIs have commands for.
Owned<WGPUShaderModule> compile_wgsl(WGPUDevice device, std::string_view source);

}  // namespace lambent::gpu::webgpu
