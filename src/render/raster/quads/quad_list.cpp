#include "render/raster/quads/quad_list.h"

#include <algorithm>
#include <glm/gtc/packing.hpp>

namespace lambent {
namespace {

constexpr std::size_t quads_per_block = gpu::Ring::block_bytes / sizeof(shader::Quad);

gpu::BufferRange upload_indices(gpu::Device& device, std::uint32_t quads) {
    gpu::BufferRange range = device.scratch(quads * sizeof(std::uint32_t[6]));
    for (std::uint32_t first = 0; auto& indices : range.mapped<std::array<std::uint32_t, 6>>()) {
        indices = {first, first + 1, first + 2, first, first + 2, first + 3};
        first += 4;
    }
    return range;
}

}  // namespace

void QuadList::start_run(const Brush& brush) {
    if (free_.empty()) {
        free_ = runs_.emplace_back(brush, device_->scratch(quads_per_block * sizeof(shader::Quad)))
                    .block.mapped<shader::Quad>();
    } else {
        runs_.push_back({brush, runs_.back().block, runs_.back().first + runs_.back().count});
    }
}

FrameStats::Quads QuadList::counts() const {
    FrameStats::Quads counts{.draws = runs_.size()};
    for (const Run& run : runs_) counts.quads += run.count;
    return counts;
}

void QuadList::draw(FrameGraph& graph, const SceneResources& scene, Pass pass, const RenderTarget& target) const {
    if (empty()) return;
    using Command = std::array<std::uint32_t, 5>;
    std::vector<Command> commands;
    commands.reserve(runs_.size());
    for (const Run& run : runs_) commands.push_back({6 * run.count, 1});
    const gpu::BufferRange draws = graph.upload(bytes_of(commands));
    const gpu::BufferRange indices = upload_indices(*device_, std::ranges::max(runs_, {}, &Run::count).count);
    pass.pipeline.constants.push_back({"lanes_share_material", graph.is_cpu()});

    pass.pipeline.shaders = {"raster/quads/quad.vert", pass.pipeline.shaders[0]};
    const Slots slots = std::exchange(pass.slots, {}) + scene.geometry + scene.materials;
    graph.add_raster(pass.name, target, slots, [pass, runs = runs_, draws, indices](const PassContext& context) {
        context.commands.set_indices(indices);
        for (const auto& [index, run] : std::views::enumerate(runs)) {
            if (run.brush.is_additive && pass.depth == gpu::DepthTest::write) continue;  // it hides nothing
            if (index == 0 || run.brush != runs[index - 1].brush || run.first == 0) {
                gpu::PipelineDesc pipeline = pass.pipeline;
                if (run.brush.is_additive) pipeline.blend = gpu::Blend::add_color;
                if (run.brush.build) pipeline.code = run.brush.build->code;
                pipeline.constants.push_back({"carries_position", pass.carries_position || run.brush.build});
                context.bind(pipeline, {{"quads", run.block}});
                context.commands.set_state({pass.depth});
            }
            shader::QuadParams params = pass.params;
            params.first_quad = run.first;
            params.material = run.brush.material;
            context.commands.push_constants(push_constants(params));
            context.commands.draw_indexed(
                {{draws.buffer, draws.offset + index * sizeof(Command), sizeof(Command)}, 1, sizeof(Command)});
        }
    });
}

glm::uvec2 pack_color(const Vec4& color) {
    return std::bit_cast<glm::uvec2>(glm::packHalf(min(color, 60000.0f)));
}

}  // namespace lambent
