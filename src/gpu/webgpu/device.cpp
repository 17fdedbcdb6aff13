// The WebGPU back end's one queue.
#include "gpu/webgpu/device.h"

#include <deque>
#include <thread>

#include "gpu/webgpu/commands.h"

namespace lambent::gpu::webgpu {
namespace {

class WebDevice final : public Device {
public:
    WebDevice(const std::shared_ptr<Context>& context, ShaderLibrary shaders)
        : context_(context),
          shaders_(std::move(shaders)),
          equipment_{*this, context, {context, shaders_}, Fills(context)} {
        equipment_.binder.create_blanks(*this, true);
    }
    ~WebDevice() override {
        if (!flights_.empty()) WGPU(DevicePoll)(context_->device(), true, &flights_.back().index);
    }

    const Capabilities& capabilities() const override { return context_->adapter.capabilities; }
    std::uint64_t allocated_bytes() const override { return context_->allocated_bytes; }
    std::size_t pipelines_made() const override { return context_->pipelines_made; }

    std::shared_ptr<Buffer> create_buffer(std::uint64_t bytes, Heap heap, std::shared_ptr<Memory> /*in*/) override {
        return std::make_shared<WebBuffer>(context_, bytes, heap);
    }
    std::shared_ptr<Image> create_image(const ImageDesc& desc, std::shared_ptr<Memory> /*in*/) override {
        return std::make_shared<WebImage>(context_, desc);
    }
    std::shared_ptr<TextureTable> create_texture_table(std::span<const ImageView>) override { refuse_feature(); }
    Acceleration create_acceleration(const AccelerationDesc&) override { refuse_feature(); }
    Acceleration create_compacted(const Buffer&) override { refuse_feature(); }

    std::shared_ptr<ShaderSet> create_shader_set(ShaderSet::Source source) override {
        return std::make_shared<WebPipelines>(context_, shaders_, std::move(source));
    }
    void prepare(std::span<const PipelineDesc> pipelines) override { equipment_.pipelines.prepare(pipelines); }
    bool runs_as_compute(std::string_view, Format) override { return false; }
    std::unique_ptr<Device> share() override { return std::make_unique<WebDevice>(context_, shaders_); }
    std::shared_ptr<Swapchain> create_swapchain() override { return std::make_shared<WebSwapchain>(context_); }

    // Each resource has memory of its own here, so these only let the graph find its last frame's resources again.
    MemoryNeeds needs_of_buffer(std::uint64_t bytes) const override { return {bytes}; }
    MemoryNeeds needs_of_image(const ImageDesc& desc) const override { return {desc.bytes_before(desc.levels), 1}; }
    std::shared_ptr<Memory> allocate(const MemoryNeeds&) override { return std::make_shared<Memory>(); }

    std::shared_ptr<CommandList> begin(Queue /*queue*/) override { return std::make_shared<WebCommands>(equipment_); }

    Ticket submit(const std::shared_ptr<CommandList>& commands, std::span<const Ticket> /*waits*/) override {
        const auto list = std::static_pointer_cast<WebCommands>(commands);
        flights_.push_back({list->submit(), list});
        return {Queue::graphics, flights_.back().index};
    }

    void wait(Ticket ticket) override {
        if (flights_.empty() || flights_.front().index > ticket.value) return;
        WGPU(DevicePoll)(context_->device(), true, &ticket.value);
        // Another thread's poll may still be calling back.
        while (!is_done(ticket)) std::this_thread::yield();
        check("finish the frame");
    }

    bool is_done(Ticket ticket) override {
        WGPU(DevicePoll)(context_->device(), false, nullptr);
        context_->require_alive();
        for (; !flights_.empty() && flights_.front().list->is_done(); flights_.pop_front())
            flights_.front().list->deliver();
        return flights_.empty() || flights_.front().index > ticket.value;
    }

    void finish() override {
        if (!flights_.empty()) wait({Queue::graphics, flights_.back().index});
    }

private:
    struct Flight {
        WGPUSubmissionIndex index;
        std::shared_ptr<WebCommands> list;
    };

    std::shared_ptr<Context> context_;
    ShaderLibrary shaders_;
    Equipment equipment_;
    std::deque<Flight> flights_;
};

}  // namespace

std::unique_ptr<Device> open_device(const DeviceOptions& options) {
    return std::make_unique<WebDevice>(std::make_shared<Context>(choose_adapter(options)), options.shaders);
}

}  // namespace lambent::gpu::webgpu
