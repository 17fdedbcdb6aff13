#include "render/transparency/transparency.h"

#include "core/math.h"
#include "render/forward/forward.h"
#include "render/geometry/sorted.h"
#include "render/transmission/transmission.h"
#include "render/transparency/records.h"

namespace lambent {
namespace {

bool may_be_solid(const GpuScene& scene, const SortedInstance& sorted) {
    const shader::Instance& instance = scene.batches().instance(sorted.slot);
    const float factor = scene.materials().record(instance.material & shader::instance_material_bits).base_color.a;
    return sorted.batch->state.program != 0 || factor * glm::unpackHalf2x16(instance.color.y).y >= shader::solid_alpha;
}

void count_in_view(FrameStats& stats, std::span<const SortedInstance> instances) {
    stats.objects.in_view += instances.size();
    for (const auto& [batch, slot, level, depth] : instances) {
        if (batch->state.topology == Topology::triangles)
            stats.triangles.in_view += batch->geometry->levels[level].index_count / 3;
    }
}

}  // namespace

Transparency::Transparency(const FrameContext& frame, const CullRequest& camera, const Lights& lights,
                           const Canvas& canvas, Indirect& indirect)
    : frame_(frame), view_(camera.view), lights_(lights), canvas_(canvas) {
    const ViewMode mode = mode_of(frame, view_);
    sorts_ = frame.settings.transparency.method == TransparencyMethod::sorted ||
             (mode != ViewMode::lit && mode != ViewMode::lit_wireframe);
    gather(camera);
    const bool has_glass = !glass_.runs.empty();
    // Glows alone need no order.
    sorts_ |= !has_glass && blended_.runs.empty() && std::ranges::all_of(clouds_, &Emitter::additive, &Cloud::emitter);

    traces_glass_ = has_glass && !sorts_ && indirect.traces_glass();

    if (!sorts_) {
        Program solid = forward_program(frame, "solid parts", view_, lights);
        solid.fragment_shader = "transparency/solid.frag";
        solid.variant = shader::variant_solid_parts;
        solid.blend = gpu::Blend::none;
        add_draws(frame, solid_, canvas.target(), solid);
        if (has_glass) glass_depth_ = add_glass_depth(frame, view_, glass_);
        const bool is_tinted = has_glass && !traces_glass_;
        if (is_tinted || has_blended())
            behind_ =
                add_layers(when(has_glass, shader::variant_behind_glass) | when(is_tinted, shader::variant_tinted));
    }
    if (traces_glass_) {
        glass_lights_ = with_traced_glass(lights, canvas, indirect.add_glass(canvas, glass_depth_.value_or(ImageId{})));
    } else if (has_glass) {
        glass_lights_ = with_backdrop(frame, view_, lights, canvas, behind_);
    }
}

void Transparency::gather(const CullRequest& camera) {
    const GpuScene& scene = frame_.scene;
    std::vector<SortedInstance> all = cull_instances(frame_, camera, scene.batches().transparent());
    if (view_.role == ViewRole::main) count_in_view(frame_.stats, all);
    std::ranges::copy_if(camera.cuts.caps, std::back_inserter(all),
                         [](const SortedInstance& cap) { return cap.batch->state.is_transparent(); });
    if (sorts_) sort_instances(all);

    std::vector<SortedInstance> glass;
    std::vector<SortedInstance> blended;
    std::vector<SortedInstance> solid;
    const auto take_in = [&](double near, double far) {
        depths_ = {std::min<double>(depths_.x, near), std::max<double>(depths_.y, far)};
    };
    for (const SortedInstance& instance : all) {
        const bool is_glass = instance.batch->state.coverage == Coverage::transmissive;
        (is_glass ? glass : blended).push_back(instance);
        if (!sorts_ && !is_glass && may_be_solid(scene, instance)) solid.push_back(instance);
        const Vec4& sphere = scene.batches().sphere(instance.slot);
        take_in(instance.depth - sphere.w, instance.depth + sphere.w);
        // Glass may look at any pixel's layers, and lines and points are wider than their bounds.
        const bool is_bounded = !is_glass && instance.batch->state.topology == Topology::triangles;
        covered_ = covered_ | (is_bounded ? rectangle_of(view_, sphere) : rectangle_of(view_));
    }
    glass_ = list_instances(frame_, camera, glass);
    blended_ = list_instances(frame_, camera, blended);
    solid_ = list_instances(frame_, camera, solid);

    if (frame_.settings.view == ViewMode::lit || frame_.settings.view == ViewMode::lit_wireframe)
        clouds_ = gather_clouds(frame_, view_, sorts_);
    for (const Cloud& cloud : clouds_) std::apply(take_in, view_.depths_of(cloud.placed->bounds));
    if (!clouds_.empty()) covered_ = rectangle_of(view_);
}

LayerSums Transparency::add_layers(std::uint32_t variant) const {
    Layers layers{{blended_},
                  clouds_,
                  depths_,
                  covered_.pixels(),
                  variant | when(traces_glass_, shader::variant_traced_glass),
                  {glass_depth_ ? Slot{"glass_depth", *glass_depth_} : Slot{"glass_depth", frame_.blanks.color},
                   {"opaque_depth", frame_.blanks.color}}};
    // Glass behind glass tints and reflects, but does not bend.
    if (variant & shader::variant_tinted) layers.meshes.push_back(glass_);
    return add_avboit(frame_, view_, lights_, layers, canvas_.depth);
}

void Transparency::finish() const {
    if (sorts_) return finish_in_order();
    if (behind_) add_composite(frame_, *behind_, canvas_.color);
    if (!glass_depth_) return;
    add_glass(frame_, view_, glass_lights_, glass_, *glass_depth_, canvas_);
    if (has_blended()) add_composite(frame_, add_layers(shader::variant_before_glass), canvas_.color);
    // For the effects that follow surfaces, or focus on them.
    add_draws(frame_, glass_, {.depth = canvas_.depth}, depth_program(frame_, "glass depth"));
}

void Transparency::finish_in_order() const {
    if (mode_of(frame_, view_) == ViewMode::wireframe) return;
    add_draws(frame_, glass_, canvas_.target(), forward_program(frame_, "glass", view_, glass_lights_));
    Program program = forward_program(frame_, "transparent", view_, lights_);
    add_draws(frame_, blended_, canvas_.target(), program);
    program.name = "particles";
    program.fragment_shader = "transparency/particle.frag";
    program.slots.append_range(
        Slots{{"glass_depth", frame_.blanks.color}, {"volume", frame_.graph.upload_value(shader::Volume{})}});
    for (const Cloud& cloud : clouds_) add_cloud(frame_, cloud, canvas_.target(), canvas_.depth, program);
}

}  // namespace lambent
