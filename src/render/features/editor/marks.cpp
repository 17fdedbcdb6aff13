#include "render/features/editor/marks.h"

#include "render/base/screen.h"
#include "render/features/editor/records.h"
#include "render/raster/caps.h"
#include "render/raster/solids.h"
#include "render/raster/sorted.h"

namespace lambent {
namespace {

constexpr std::uint32_t pick_side = 5;

CullRequest request_for(FrameGraph& graph, const Rasterizer& raster, const View& view) {
    return with_cuts(graph, raster, {view, view.planes(), raster.settings.culls_back_faces});
}

// Those of meshes, in the order of drawing.
std::vector<SortedInstance> instances_in(const Rasterizer& raster, const CullRequest& request,
                                         const std::function<bool(std::uint32_t slot)>& is_wanted) {
    std::vector<const Batches::Batch*> batches;
    for (const Batches::Batch& batch : raster.scene.gpu.batches().all()) {
        if (batch.state.cut != Cut::cap) batches.push_back(&batch);
    }
    std::vector<SortedInstance> instances = cull_instances(raster, request, batches);
    instances.append_range(request.cuts.caps);
    std::erase_if(instances, [&](const SortedInstance& instance) { return !is_wanted(instance.slot); });
    return instances;
}

Program numbering(FrameGraph& graph, float number, gpu::DepthTest depth) {
    return {.name = "number",
            .slots = {{"number", graph.upload_value(number)}},
            .fragment_shader = "features/editor/number.frag",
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

ImageId add_marks(FrameGraph& graph, const Rasterizer& raster, const View& view, bool has_grid,
                  const std::set<Entity>& outlined) {
    const CullRequest request = request_for(graph, raster, view);
    Slot depth{"depth"};
    if (has_grid) {
        const ImageId drawn = graph.create_image("depth", {view.size, gpu::Format::depth32});
        add_solids(graph, raster, request, nullptr, {{}, drawn, true, true}, depth_program("grid's depth"));
        depth.resource = drawn;
    }
    Slot selected{"selected"};
    if (!outlined.empty()) {
        const ImageId mask = graph.create_image("selected", {view.size, gpu::Format::r8});
        const std::vector<SortedInstance> instances = instances_in(raster, request, [&](std::uint32_t slot) {
            return outlined.contains(raster.scene.gpu.batches().owner_of(slot).entity);
        });
        graph.add_clear({{mask}});
        add_draws(graph, raster, list_instances(graph, raster, request, instances), {{mask}},
                  numbering(graph, 1.0f, gpu::DepthTest::off));
        selected.resource = mask;
    }
    const int normal_axis = view.in_pixels ? 2 : 1;
    shader::MarkParams params = describe_grid(view, normal_axis);
    params.outline_color = {1.0f, 0.62f, 0.16f, 1.0f};
    return add_screen_pass(
        graph,
        {"marks",
         {{"features/editor/marks.frag"},
          {{"normal_axis", has_grid ? std::uint32_t(normal_axis) : 0}, {"has_outline", !outlined.empty()}}},
         raster.scene.geometry + Slots{slot_of(graph, view), depth, selected},
         push_constants(params)},
        view.size, gpu::Format::rgba8);
}

void add_viewport(FrameGraph& graph, ImageId picture, std::optional<ImageId> marks, std::uint32_t cell,
                  ImageId target) {
    add_screen_pass(graph,
                    {"viewport",
                     {{"features/editor/viewport.frag"}},
                     {{"picture", picture}, {"marks", marks}},
                     push_constants(cell)},
                    {.colors = {target}, .clears_colors = true});
}

void Picker::add(FrameGraph& graph, const Rasterizer& raster, const View& whole, const Vec2& pixel) {
    view_ = whole.part(pixel - 0.5f * pick_side, {pick_side, pick_side});
    const CullRequest request = request_for(graph, raster, view_);
    std::vector<SortedInstance> instances = instances_in(
        raster, request, [&](std::uint32_t slot) { return bool(raster.scene.gpu.batches().owner_of(slot).entity); });
    sort_instances(instances);

    const ImageId seen = graph.create_image("seen", {view_.size, gpu::Format::rg32f});
    const ImageId depth = graph.create_image("depth", {view_.size, gpu::Format::depth32});
    graph.add_clear({{seen}, depth});
    drawn_.clear();
    for (const SortedInstance& instance : instances) {
        drawn_.push_back(raster.scene.gpu.batches().owner_of(instance.slot));
        add_draws(graph, raster, list_instances(graph, raster, request, {&instance, 1}), {{seen}, depth},
                  numbering(graph, static_cast<float>(drawn_.size()), gpu::DepthTest::write));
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
        const SlotOwner& owner = drawn_[static_cast<std::size_t>(seen.x) - 1];
        pick = {owner.entity, owner.part, owner.copy};
        pick.point = view_.origin + DVec3(view_.axes * Vec3(across * (view_.perspective ? seen.y : 1.0f), -seen.y));
    }
    return pick;
}

}  // namespace lambent
