// All that the rest of the renderer knows of a graphics API. One thread at a time may use a device.
#pragma once

#include "gpu/capabilities.h"
#include "gpu/command_list.h"
#include "gpu/ring.h"

namespace lambent::gpu {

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
    // An empty one of just the size that another turned out to need. It waits until that has been built.
    virtual Acceleration create_compacted(const Buffer& built) = 0;

    virtual std::shared_ptr<ShaderSet> create_shader_set(ShaderSet::Source source) = 0;
    // Makes those pipelines of built-in shaders that it lacks, together. Any other is made when it is first bound.
    virtual void prepare(std::span<const PipelineDesc> pipelines) = 0;
    // Whether a built-in screen pass is better dispatched than drawn, into an image of that format.
    virtual bool runs_as_compute(std::string_view fragment_shader, Format format) = 0;
    // Another way to the same device, for another thread. Once it has finished with an image, this can use that.
    virtual std::unique_ptr<Device> share() = 0;
    // For the window of its DeviceOptions.
    virtual std::shared_ptr<Swapchain> create_swapchain() = 0;

    virtual MemoryNeeds needs_of_buffer(std::uint64_t bytes) const = 0;
    virtual MemoryNeeds needs_of_image(const ImageDesc& desc) const = 0;
    virtual std::shared_ptr<Memory> allocate(const MemoryNeeds& needs) = 0;

    virtual std::shared_ptr<CommandList> begin(Queue queue) = 0;
    virtual Ticket submit(const std::shared_ptr<CommandList>& commands, std::span<const Ticket> waits = {}) = 0;
    // Also reports a lost device, and what validation has found.
    virtual void wait(Ticket ticket) = 0;
    virtual bool is_done(Ticket ticket) = 0;
    // For all that has been submitted.
    virtual void finish() = 0;

    // Mapped memory of the stream heap, for one frame's data.
    BufferRange scratch(std::uint64_t bytes) { return stream_.take(*this, bytes); }
    // Mapped memory of the upload heap, for what is sent once.
    BufferRange staging(std::uint64_t bytes) {
        return bytes > Ring::block_bytes ? create_buffer(bytes, Heap::upload) : staging_.take(*this, bytes);
    }
    // After each frame: frees the blocks of those two that have long been idle.
    void trim() {
        stream_.trim();
        staging_.trim();
    }

private:
    Ring stream_{Heap::stream};
    Ring staging_{Heap::upload};
};

struct DeviceOptions {
    RendererOptions wanted;
    ShaderLibrary shaders;
    // Where a device has one queue, treat it as three. The synchronisation between queues can then run anywhere.
    bool splits_queue = false;
    std::optional<NativeWindow> window;  // only a device that can show pictures in it is chosen
};

std::unique_ptr<Device> open_device(const DeviceOptions& options);

}  // namespace lambent::gpu
