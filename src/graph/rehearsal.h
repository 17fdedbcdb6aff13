#pragma once

#include <set>

#include "gpu/command_list.h"

namespace lambent {

// Takes commands and keeps only their pipelines, so that a graph's new ones can be made together, on all cores.
class Rehearsal final : public gpu::CommandList {
public:
    std::set<gpu::PipelineDesc> built_in_pipelines;

    void bind(const gpu::PipelineDesc& pipeline, std::span<const gpu::Binding>) override {
        if (!pipeline.code) built_in_pipelines.insert(pipeline);
    }

    void barriers(std::span<const gpu::Barrier>) override {}
    void full_barrier() override {}
    void clear(const gpu::BufferRange&) override {}
    void copy(const gpu::BufferRange&, const gpu::BufferRange&, std::span<const gpu::Copy>) override {}
    void copy(const gpu::BufferRange&, const std::shared_ptr<gpu::Image>&) override {}
    void copy(const std::shared_ptr<gpu::Image>&, const gpu::BufferRange&) override {}
    void copy(const std::shared_ptr<gpu::Image>&, const std::shared_ptr<gpu::Image>&) override {}
    void present(const std::shared_ptr<gpu::Image>&, const std::shared_ptr<gpu::Swapchain>&) override {}
    void begin_rendering(std::span<const gpu::Attachment>, const gpu::Attachment&, const gpu::Rect&,
                         const gpu::Rect&) override {}
    void end_rendering() override {}
    void push_constants(ByteSpan) override {}
    void set_state(const gpu::RasterState&) override {}
    void set_indices(const gpu::BufferRange&) override {}
    void build(std::span<const gpu::AccelerationBuild>) override {}
    void compact(const std::shared_ptr<gpu::Buffer>&, const std::shared_ptr<gpu::Buffer>&) override {}
    void dispatch(glm::uvec3) override {}
    void dispatch(const gpu::BufferRange&) override {}
    void draw(std::uint32_t, std::uint32_t) override {}
    void draw_indexed(const gpu::IndirectCommands&) override {}
    void draw_meshes(const gpu::IndirectCommands&) override {}
    void mark_time() override {}
    std::vector<double> times() const override { return {}; }
};

}  // namespace lambent
