#include "render/editor/marks.h"

#include "render/common/screen.h"
#include "render/csg/caps.h"
#include "render/editor/records.h"
#include "render/geometry/solids.h"
#include "render/geometry/sorted.h"

namespace lambent {
namespace {

constexpr std::uint32_t pick_side = 5;

CullRequest request_for(const FrameContext& frame, const View& view) {
    return with_cuts(frame, {view, view.planes(), frame.settings.geometry.backface_culling});
}

// The part of a mesh that each slot draws.
std::vector<Pick> owners_of_slots(const FrameContext& frame) {
    std::vector<Pick> owners(frame.scene.batches().slot_count());
    frame.scene.for_each_slot(
        [&](const GpuScene::SlotOwner& owner, std::uint32_t slot) { owners[slot] = {owner.mesh, owner.part}; });
    return owners;
}

// Those of meshes, in the order of drawing.
std::vector<SortedInstance> instances_in(const FrameContext& frame, const CullRequest& request,
                                         const std::function<bool(std::uint32_t slot)>& is_wanted) {
    std::vector<const Batches::Batch*> batches;
    for (const Batches::Batch& batch : frame.scene.batches().all()) {
        if (batch.state.cut != Cut::cap) batches.push_back(&batch);
    }
    std::vector<SortedInstance> instances = cull_instances(frame, request, batches);
    instances.append_range(request.cuts.caps);
    std::erase_if(instances, [&](const SortedInstance& instance) { return !is_wanted(instance.slot); });
    return instances;
}

Program numbering(const FrameContext& frame, float number, gpu::DepthTest depth) {
    return {.name = "number",
            .slots = frame.slots.materials + Slots{{"number", frame.graph.upload_value(number)}},
            .fragment_shader = "editor/number.frag",
            .interest = Interest::shape,
            .depth = depth,
            .blend = gpu::Blend::none};
}

// The spacing goes in powers of ten with the distance, and the finest lines fade as it grows.
shader::MarkParams describe_grid(const View& view, int normal_axis) {
    const double distance = view.perspective ? std::max(std::abs(view.origin[normal_axis]), 0.01) : view.half_size.y;
    const double level = std::log10(distance / (view.perspective ? 1.0 : 3.0));
    const double spacing = std::pow(10.0, std::floor(level));
    DVec3 corner = 100.0 * spacing * floor(view.origin / (100.0 * spacing));
    corner[normal_axis] = 0.0;
    return {.origin = view.origin - corner,
            .spacing = static_cast<float>(spacing),
            .axes = {-corner.x, -corner[3 - normal_axis]},
            .fine = static_cast<float>(1.0 - glm::fract(level)),
            .reach = static_cast<float>(30.0 * distance)};
}

}  // namespace

ImageId add_marks(const FrameContext& frame, const View& view, bool has_grid, const std::set<Entity>& outlined) {
    FrameGraph& graph = frame.graph;
    const CullRequest request = request_for(frame, view);
    Slot depth{"depth", frame.blanks.color};
    if (has_grid) {
        const ImageId drawn = graph.create_image("depth", {view.size, gpu::Format::depth32});
        add_solids(frame, request, nullptr, {{}, drawn, true, true}, depth_program(frame, "grid's depth"));
        depth.resource = drawn;
    }
    Slot selected{"selected", frame.blanks.color};
    if (!outlined.empty()) {
        const std::vector<Pick> owners = owners_of_slots(frame);
        const ImageId mask = graph.create_image("selected", {view.size, gpu::Format::r32f});
        const std::vector<SortedInstance> instances =
            instances_in(frame, request, [&](std::uint32_t slot) { return outlined.contains(owners[slot].entity); });
        graph.add_raster("clear", {.colors = {mask}, .clears_colors = true}, {}, [](const PassContext&) {});
        add_draws(frame, list_instances(frame, request, instances), {{mask}},
                  numbering(frame, 1.0f, gpu::DepthTest::off));
        selected.resource = mask;
    }
    const int normal_axis = view.in_pixels ? 2 : 1;
    shader::MarkParams params = describe_grid(view, normal_axis);
    params.outline_color = {1.0f, 0.62f, 0.16f, 1.0f};
    return add_screen_pass(graph,
                           {"marks",
                            {{"editor/marks.frag"}, {has_grid ? std::uint32_t(normal_axis) : 0, !outlined.empty()}},
                            frame.slots.geometry + Slots{{"view", graph.upload_value(view.record())}, depth, selected},
                            push_constants(params)},
                           view.size, gpu::Format::rgba8);
}

void Picker::add(const FrameContext& frame, const View& whole, const Vec2& pixel) {
    FrameGraph& graph = frame.graph;
    view_ = whole.part(pixel - 0.5f * pick_side, {pick_side, pick_side});
    const CullRequest request = request_for(frame, view_);
    const std::vector<Pick> owners = owners_of_slots(frame);
    std::vector<SortedInstance> instances =
        instances_in(frame, request, [&](std::uint32_t slot) { return bool(owners[slot].entity); });
    sort_instances(instances);

    const ImageId seen = graph.create_image("seen", {view_.size, gpu::Format::rg32f});
    const ImageId depth = graph.create_image("depth", {view_.size, gpu::Format::depth32});
    graph.add_raster("clear", {{seen}, depth, true, true}, {}, [](const PassContext&) {});
    drawn_.clear();
    for (const SortedInstance& instance : instances) {
        drawn_.push_back(owners[instance.slot]);
        add_draws(frame, list_instances(frame, request, {&instance, 1}), {{seen}, depth},
                  numbering(frame, static_cast<float>(drawn_.size()), gpu::DepthTest::write));
    }
    readback_.add(graph, seen);
}

// The middle pixel, or else the nearest to it that shows anything.
Pick Picker::result() const {
    Pick pick;
    float nearest = pick_side;
    for (const auto& [index, seen] : std::views::enumerate(readback_.items<Vec2>())) {
        const Vec2 offset = Vec2(index % pick_side, index / pick_side) - 0.5f * (pick_side - 1);
        if (seen.x == 0.0f || length(offset) >= nearest) continue;
        nearest = length(offset);
        const Vec2 across = view_.center + Vec2(1, -1) * offset * view_.pixel_sides();
        pick = drawn_[static_cast<std::size_t>(seen.x) - 1];
        pick.point = view_.origin + DVec3(view_.axes * Vec3(across * (view_.perspective ? seen.y : 1.0f), -seen.y));
    }
    return pick;
}

}  // namespace lambent
