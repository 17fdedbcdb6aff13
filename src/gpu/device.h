// All that the rest of the renderer knows of a graphics API. One thread at a time may use a device.
#pragma once

#include "gpu/command_list.h"
#include "lambent/renderer.h"

namespace lambent::gpu {

struct Capabilities {
    DeviceInfo info;
    std::array<std::optional<std::uint32_t>, queue_count> queue_families;
    std::uint32_t max_image_side = 0;
    std::uint32_t max_textures = 0;
    std::uint32_t subgroup_size = 0;
    std::uint64_t max_buffer_bytes = 0;
    std::uint64_t max_bound_bytes = 0;  // of a buffer that shaders reach by name
    bool mesh_shaders = false;
    bool ray_queries = false;
    bool ray_pipelines = false;

    bool accelerates_rays() const { return ray_queries || ray_pipelines; }
};

// A point in the work of one queue.
struct Ticket {
    Queue queue = Queue::graphics;
    std::uint64_t value = 0;
};

class Device : public Object {
public:
    virtual const Capabilities& capabilities() const = 0;
    virtual std::uint64_t allocated_bytes() const = 0;
    virtual std::size_t pipelines_made() const = 0;

    virtual std::shared_ptr<Buffer> create_buffer(std::uint64_t bytes, Heap heap, std::shared_ptr<Memory> in = {}) = 0;
    virtual std::shared_ptr<Image> create_image(const ImageDesc& desc, std::shared_ptr<Memory> in = {}) = 0;
    virtual std::shared_ptr<TextureTable> create_texture_table(std::span<const ImageView> textures) = 0;
    virtual Acceleration create_acceleration(const AccelerationDesc& desc) = 0;

    virtual std::shared_ptr<ShaderSet> create_shader_set(ShaderSet::Source source) = 0;
    // Makes those pipelines of built-in shaders that it lacks, together. Any other is made when it is first bound.
    virtual void prepare(std::span<const PipelineDesc> pipelines) = 0;
    // For the window of its DeviceOptions.
    virtual std::shared_ptr<Swapchain> create_swapchain() = 0;

    virtual MemoryNeeds needs_of_buffer(std::uint64_t bytes) const = 0;
    virtual MemoryNeeds needs_of_image(const ImageDesc& desc) const = 0;
    virtual std::shared_ptr<Memory> allocate(const MemoryNeeds& needs) = 0;

    virtual std::shared_ptr<CommandList> begin(Queue queue) = 0;
    virtual Ticket submit(const std::shared_ptr<CommandList>& commands, std::span<const Ticket> waits = {}) = 0;
    // Also reports a lost device, and what validation has found.
    virtual void wait(Ticket ticket) = 0;
    // For all that has been submitted.
    virtual void finish() = 0;

    // Mapped memory for a frame's data, from a ring of blocks. A block comes round again once nothing holds it.
    BufferRange scratch(std::uint64_t bytes);

private:
    std::vector<std::shared_ptr<Buffer>> ring_;
    std::uint64_t ring_used_ = 0;  // of the last block
};

struct DeviceOptions {
    std::string choice = "auto";
    bool validate = false;
    std::span<const NamedSpirv> shaders;
    // Where a device has one queue, treat it as three. The synchronisation between queues can then run anywhere.
    bool splits_queue = false;
    std::optional<NativeWindow> window;  // only a device that can show pictures in it is chosen
};

std::unique_ptr<Device> open_device(const DeviceOptions& options);

}  // namespace lambent::gpu
