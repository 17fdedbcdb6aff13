#include "render/base/readback.h"

#include <algorithm>

namespace lambent {

BufferId Readback::import(FrameGraph& graph, std::uint64_t bytes) {
    std::erase_if(spares_, [&](const auto& spare) { return spare->size != bytes; });
    if (const auto idle = std::ranges::find(spares_, 1, &std::shared_ptr<gpu::Buffer>::use_count);
        idle != spares_.end() && !kept_.resource) {
        kept_ = {*idle};
        spares_.erase(idle);
    }
    if (!kept_.resource || kept_.resource->size != bytes)
        kept_ = {graph.device.create_buffer(bytes, gpu::Heap::readback)};
    return graph.import("readback", kept_);
}

void Readback::add(FrameGraph& graph, ImageId image) {
    const gpu::ImageDesc desc = graph.desc_of(image);
    const BufferId target = import(graph, gpu::bytes_in(desc.size, desc.format));
    graph.add_copy("read back", gpu::Queue::graphics, {{"source", image}, {"target", target, Mode::write}},
                   [=](const PassContext& pass) { pass.commands.copy(pass[image], pass[target]); });
    graph.add_host_read(target);
}

void Readback::add(FrameGraph& graph, BufferId buffer, std::uint64_t bytes) {
    const BufferId target = import(graph, bytes);
    graph.add_copy(
        "read back", gpu::Queue::graphics, {{"source", buffer}, {"target", target, Mode::write}},
        [=](const PassContext& pass) { pass.commands.copy(pass[buffer], pass[target], {{gpu::Copy{0, 0, bytes}}}); });
    graph.add_host_read(target);
}

}  // namespace lambent
