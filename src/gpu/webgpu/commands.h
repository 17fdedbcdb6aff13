#pragma once

#include "gpu/webgpu/fills.h"
#include "gpu/webgpu/pipelines.h"
#include "gpu/webgpu/swapchain.h"

namespace lambent::gpu::webgpu {

// What all the command lists of a device use.
struct Equipment {
    Device& device;
    std::shared_ptr<Context> context;
    WebPipelines pipelines;
    Fills fills;
    Binder binder;
};

// For what the capabilities say that a device lacks.
[[noreturn]] inline void refuse_feature() {
    throw Error("WebGPU has no mesh shaders, texture arrays or structures for rays", Error::Kind::device);
}

class WebCommands final : public CommandList {
public:
    explicit WebCommands(Equipment& equipment);

    // Sends the mapped memory that it uses, and then its commands.
    WGPUSubmissionIndex submit();
    bool is_done() const { return *awaited_ == 0; }
    // Once it is done: fills the mapped memory that it has copied to.
    void deliver();

    // WebGPU orders all work by itself.
    void barriers(std::span<const Barrier>) override {}
    void full_barrier() override {}
    void clear(const BufferRange& target) override;
    void copy(const BufferRange& source, const BufferRange& target, std::span<const Copy> regions) override;
    void copy(const BufferRange& source, const std::shared_ptr<Image>& target) override;
    void copy(const std::shared_ptr<Image>& source, const BufferRange& target) override;
    void copy(const std::shared_ptr<Image>& source, const std::shared_ptr<Image>& target) override;
    void present(const std::shared_ptr<Image>& source, const std::shared_ptr<Swapchain>& target) override;
    void begin_rendering(std::span<const Attachment> colors, const Attachment& depth, const Rect& viewport,
                         const Rect& area) override;
    void end_rendering() override;
    void bind(const PipelineDesc& desc, std::span<const Binding> bindings) override;
    void push_constants(ByteSpan bytes) override;
    void set_state(const RasterState& state) override { state_ = state; }
    void set_indices(const BufferRange& indices) override;
    void build(std::span<const AccelerationBuild>) override { refuse_feature(); }
    void compact(const std::shared_ptr<Buffer>&, const std::shared_ptr<Buffer>&) override { refuse_feature(); }
    void dispatch(glm::uvec3 groups) override;
    void dispatch(const BufferRange& size) override;
    void draw(std::uint32_t vertices, std::uint32_t first) override;
    void draw_indexed(const IndirectCommands& commands) override;
    void draw_meshes(const IndirectCommands&) override { refuse_feature(); }
    void mark_time() override;
    std::vector<double> times() const override;

private:
    // Bytes on their way to mapped memory.
    struct Delivery {
        Owned<WGPUBuffer> buffer;
        BufferRange target;
        std::optional<ImageDesc> image;  // whose padded rows they are
    };

    WGPUBuffer use(const BufferRange& range);
    WebImage& use(const std::shared_ptr<Image>& image);
    // A new buffer that holds a copy of mapped memory, or what a function fills it with.
    WGPUBuffer staging(const BufferRange& mapped, WGPUBufferUsage usage);
    WGPUBuffer staging(std::uint64_t bytes, WGPUBufferUsage usage, const std::function<void(std::uint8_t*)>& fill);
    void copy_to_host(WGPUBuffer source, std::uint64_t offset, const BufferRange& target);
    // Of the blocks that lowering adds.
    bool has_block(std::string_view name) const;
    void rebind(std::string_view block, const BufferRange& range);
    WGPUBindGroup group_of(std::size_t set);
    void compute(const std::function<void(WGPUComputePassEncoder)>& dispatch);
    void prepare_draws();
    void select_draw(std::uint32_t index);

    Equipment& equipment_;
    std::shared_ptr<Context> context_;
    std::vector<std::shared_ptr<const void>> held_;  // until it is submitted
    // Of each mapped buffer that the device reads: its first byte, and the end.
    std::map<std::shared_ptr<Buffer>, std::pair<std::uint64_t, std::uint64_t>> to_send_;
    std::vector<Delivery> deliveries_;
    std::shared_ptr<std::atomic<int>> awaited_ = std::make_shared<std::atomic<int>>(0);  // callbacks, on any thread
    std::shared_ptr<WebSwapchain> shown_;
    Owned<WGPUCommandEncoder> encoder_;
    Owned<WGPURenderPassEncoder> pass_;

    WebPipeline* pipeline_ = nullptr;
    WebPipeline::Variant* variant_ = nullptr;
    BoundSets bound_;
    std::array<WGPUBindGroup, set_count> groups_{};  // null until they are made
    RasterState state_;
    BufferRange pushed_;

    Owned<WGPUQuerySet> marks_;
    std::uint32_t mark_count_ = 0;
    BufferRange ticks_;
};

}  // namespace lambent::gpu::webgpu
