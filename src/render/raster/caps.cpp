#include "render/raster/caps.h"

#include "core/math.h"
#include "render/base/view/rectangle.h"
#include "render/raster/solids.h"
#include "render/raster/sorted.h"

namespace lambent {
namespace {

constexpr std::uint64_t most_bytes = 256 << 20;  // of a view's faces; past it, each pixel keeps fewer
constexpr std::uint32_t shadow_layers = 3;       // a map needs no more than the first cap
constexpr float cutter_margin = 0.02f;           // pixels; a cutter that is flush with a face takes it whole

using Cutters = std::span<const PlacedCutter* const>;

// Where the cutters' walls may be seen.
Rectangle walls_of(const View& view, Cutters cutters) {
    // Light that has left one convex cutter goes on to a face of the solid, which casts the shadow.
    if (view.role == ViewRole::shadow && cutters.size() == 1 && !cutters[0]->custom &&
        cutters[0]->cutter.operation == CutOperation::subtract)
        return {};
    Rectangle walls;
    for (const PlacedCutter* placed : cutters) {
        const std::optional<Vec3> half_size = placed->half_size();
        if (!half_size) return rectangle_of(view);
        walls = walls | rectangle_of(view, placed->world_from_local, Vec3(0.0f), *half_size);
    }
    return walls;
}

// The caps that a view may see, and the pixels that they may cover.
std::pair<std::vector<SortedInstance>, Rectangle> find_caps(const Rasterizer& raster, CullRequest request) {
    const View& view = request.view;
    std::vector<Rectangle> walls;
    for (const auto& cutters : raster.cutters.sets()) walls.push_back(walls_of(view, cutters));
    // A cap needs the faces behind it, however far they are.
    request.planes = view.planes();
    request.planes.resize(4);

    std::vector<SortedInstance> caps;
    Rectangle region;
    for (const SortedInstance& cap : cull_instances(raster, request, raster.scene.gpu.batches().caps())) {
        const DrawState& state = cap.batch->state;
        if (view.role == ViewRole::shadow && (!state.casts_shadows || state.is_transparent())) continue;
        const shader::Instance& instance = raster.scene.gpu.batches().instance(cap.slot);
        const shader::Geometry& geometry = raster.scene.gpu.pool().record(instance.geometry);
        DMat4 world_from_part{DMat3(instance.axes)};
        world_from_part[3] = DVec4(DVec3(instance.translation_high) + DVec3(instance.translation_low), 1.0);
        const Rectangle own =
            walls[instance.cut & shader::cut_set_bits] &
            (instance.reach > 0.0f ? rectangle_of(view, raster.scene.gpu.batches().sphere(cap.slot))
                                   : rectangle_of(view, world_from_part, geometry.center, geometry.half_size));
        if (own.empty()) continue;
        caps.push_back(cap);
        region = region | own;
    }
    return {caps, region};
}

}  // namespace

CullRequest with_cuts(FrameGraph& graph, const Rasterizer& raster, CullRequest request, glm::uvec2 corner) {
    if (!raster.cutters.has_receivers()) return request;
    const View& view = request.view;
    ViewCuts& cuts = request.cuts;
    cuts.slots = raster.cutters.describe(graph, view.origin,
                                         [&](float distance) { return cutter_margin * view.pixel_size_at(distance); });

    Rectangle covered;
    std::tie(cuts.caps, covered) = find_caps(raster, request);
    // A sun's map takes in all that lies before it.
    const bool is_shadow = view.role == ViewRole::shadow;
    shader::CapRegion region{.view_corner = corner,
                             .nearest = is_shadow && !view.perspective
                                            ? static_cast<float>(view.depths_of(raster.scene.bounds).first)
                                            : view.near};
    if (cuts.caps.empty()) {
        cuts.slots.append_range(shared(Slots{{"region", graph.upload_value(region)}, {"faces"}}));
        return request;
    }
    cuts.region = covered.pixels();
    region.corner = cuts.region.corner += corner;
    region.size = {cuts.region.size.width, cuts.region.size.height};
    const std::uint64_t layer_bytes = sizeof(std::uint64_t) * cuts.region.size.area();
    const std::uint64_t fitting = std::min(most_bytes, graph.device.capabilities().max_bound_bytes) / layer_bytes;
    const std::uint32_t wanted = std::min<std::uint32_t>(raster.settings.csg_layers, is_shadow ? shadow_layers : ~0u);
    region.layers = std::clamp<std::uint64_t>(fitting, 1, wanted + 1) - 1;
    if (!is_shadow) region.shortage = fitting <= wanted + 1 ? shader::shortage_of_memory : shader::shortage_of_layers;

    const BufferId faces = graph.add_zeroed_buffer("faces", layer_bytes * (region.layers + 1));
    cuts.slots.append_range(shared(Slots{{"region", graph.upload_value(region)}, {"faces", faces}}));
    sort_instances(cuts.caps);
    DrawList list = list_instances(graph, raster, request, cuts.caps);
    for (DrawRun& run : list.runs) run.culls_back_faces = false;
    Program program{.name = "cut faces",
                    .slots = {{"", faces, Mode::modify}, {"counts", raster.frame.counts, Mode::modify}},
                    .fragment_shader = "raster/faces.frag",
                    .interest = Interest::depth,
                    .depth = gpu::DepthTest::off,
                    .blend = gpu::Blend::none};
    const RenderTarget target{.area = {{corner, view.size}}, .scissor = cuts.region};
    add_draws(graph, raster, list, target, program);
    if (!graph.device.capabilities().int64_atomics) {
        program.constants = {{"has_depths", true}};
        add_draws(graph, raster, list, target, program);
    }
    return request;
}

}  // namespace lambent
