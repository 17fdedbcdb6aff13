#include "render/features/transparency/transparency.h"

#include "core/math.h"
#include "render/features/transparency/records.h"
#include "render/raster/solids.h"
#include "render/raster/sorted.h"

namespace lambent {
namespace {

bool may_be_solid(const GpuScene& scene, const SortedInstance& sorted) {
    const shader::Instance& instance = scene.batches().instance(sorted.slot);
    const shader::Material& material = scene.materials().record(instance.material & shader::instance_material_bits);
    float factor = material.base_color.a;
    if (material.map_bits & 1u << shader::map_base_color)
        factor *= scene.materials().textures().greatest_alpha(material.maps[shader::map_base_color].index);
    return sorted.batch->state.program != 0 || factor * glm::unpackHalf2x16(instance.color.y).y >= shader::solid_alpha;
}

void count_in_view(FrameStats& stats, std::span<const SortedInstance> instances) {
    for (const auto& [batch, slot, level, depth] : instances) {
        if (batch->state.cut == Cut::cap) continue;
        ++stats.objects.in_view;
        if (batch->state.topology == Topology::triangles)
            stats.triangles.in_view += batch->geometry->levels[level].index_count / 3;
    }
}

}  // namespace

TransparentScene list_transparent(FrameGraph& graph, const Rasterizer& raster, const CullRequest& camera,
                                  const ViewDraws& draws, bool sorts) {
    const GpuScene& scene = raster.scene.gpu;
    const View& view = camera.view;
    std::vector<SortedInstance> all = draws.transparent;
    if (view.role == ViewRole::main) count_in_view(raster.stats, all);
    if (sorts) sort_instances(all);

    TransparentScene seen{.billboards = draws.billboards};
    std::vector<SortedInstance> glass;
    std::vector<SortedInstance> blended;
    std::vector<SortedInstance> solid;
    const auto take_in = [&](double near, double far) {
        seen.depths = {std::min<double>(seen.depths.x, near), std::max<double>(seen.depths.y, far)};
    };
    for (const SortedInstance& instance : all) {
        const bool is_glass = instance.batch->state.coverage == Coverage::transmissive;
        (is_glass ? glass : blended).push_back(instance);
        if (!sorts && !is_glass && may_be_solid(scene, instance)) solid.push_back(instance);
        const Vec4& sphere = scene.batches().sphere(instance.slot);
        take_in(instance.depth - sphere.w, instance.depth + sphere.w);
        // Glass may look at any pixel's layers, and lines and points are wider than their bounds.
        const bool is_bounded = !is_glass && instance.batch->state.topology == Topology::triangles;
        seen.covered = seen.covered | (is_bounded ? rectangle_of(view, sphere) : rectangle_of(view));
    }
    seen.glass = list_instances(graph, raster, camera, glass);
    seen.blended = list_instances(graph, raster, camera, blended);
    seen.solid = list_instances(graph, raster, camera, solid);
    for (const Billboards& billboards : seen.billboards) std::apply(take_in, view.depths_of(billboards.bounds));
    if (!seen.billboards.empty()) seen.covered = rectangle_of(view);
    return seen;
}

void add_solid_parts(FrameGraph& graph, const Rasterizer& raster, const TransparentScene& scene,
                     const Lighting& lighting, ViewMode mode, const RenderTarget& target) {
    if (scene.solid.runs.empty()) return;
    Program program = forward_program(graph, "solid parts", lighting, mode);
    program.fragment_shader = "features/transparency/solid.frag";
    program.draws_solid_parts = true;
    program.blend = gpu::Blend::none;
    add_draws(graph, raster, scene.solid, target, program);
}

void add_sorted_transparency(FrameGraph& graph, const Rasterizer& raster, const TransparentScene& scene,
                             Lighting lighting, ViewMode mode, bool is_over_sky, ImageId color, ImageId depth) {
    if (!scene.has_glass() && !scene.has_blended()) return;
    const RenderTarget target{{color}, depth};
    add_draws(graph, raster, scene.glass, target, forward_program(graph, "glass", lighting, mode));
    lighting.backdrop.reset();
    Program program = forward_program(graph, "transparent", lighting, mode);
    add_draws(graph, raster, scene.blended, target, program);
    program.name = "billboards";
    program.fragment_shader = "features/transparency/billboard.frag";
    program.slots.append_range(Slots{{"glass_depth"}, {"volume"}});
    program.constants = {{"is_over_sky", is_over_sky}};
    for (const Billboards& billboards : scene.billboards)
        add_billboards(graph, raster, billboards, target, depth, program);
}

}  // namespace lambent
