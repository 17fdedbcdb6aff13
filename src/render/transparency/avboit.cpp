#include "render/transparency/avboit.h"

#include "core/math.h"
#include "render/common/screen.h"
#include "render/transparency/records.h"

namespace lambent {
namespace {

using namespace shader;

Volume fit_volume(const FrameContext& frame, const lambent::View& view, const Layers& layers) {
    const TransparencySettings& settings = frame.settings.transparency;
    const Size cells = divide_up(view.size, settings.cell_size);
    const glm::uvec2 size = max(glm::uvec2(cells.width, cells.height), 2u);
    const std::uint64_t fitting =
        frame.graph.device.capabilities().max_bound_bytes / (3 * sizeof(float) * size.x * size.y);
    // Parallel rays have no use for finer slices near the eye.
    const float far = std::max(layers.depths.y, 1e-20f);
    const float offset = view.perspective ? 0.0f : far;
    const int first = std::bit_cast<int>(std::clamp(layers.depths.x, 1e-4f * far, 0.999f * far) + offset);
    return {size,
            static_cast<std::uint32_t>(std::clamp<std::uint64_t>(fitting, 2, settings.slices)),
            Vec2(view.size.width, view.size.height) / Vec2(size),
            offset,
            first,
            virtual_slices / static_cast<float>(std::bit_cast<int>(far + offset) - first)};
}

// Draws the layers with one fragment shader after another.
struct Painter {
    const FrameContext& frame;
    const Layers& layers;
    ImageId depth;
    Program common;

    void draw(std::string_view name, std::string_view shader, const Slots& slots, RenderTarget target,
              bool with_glows = false) const {
        Program program = common;
        program.name = name;
        program.fragment_shader = shader;
        program.slots = slots + common.slots;
        if (!target.colors.empty()) {
            frame.graph.add_raster(name, {.colors = target.colors, .clears_colors = true}, {},
                                   [](const PassContext&) {});
            target.depth = depth;
        }
        for (const DrawList& list : layers.meshes) add_draws(frame, list, target, program);
        for (const Cloud& cloud : layers.clouds) {
            if (with_glows || !cloud.emitter->additive) add_cloud(frame, cloud, target, depth, program);
        }
    }
};

// Returns the warp, and the share of light that reaches each voxel.
Slots add_volume(Painter painter, lambent::View view, const Volume& volume) {
    FrameGraph& graph = painter.frame.graph;
    constexpr std::string_view name = "transparency volume";
    const bool is_tinted = painter.layers.variant & variant_tinted;
    view.size = {volume.size.x, volume.size.y};
    painter.common.slots.insert(painter.common.slots.begin(), {"view", graph.upload_value(view.record())});
    painter.common.variant |= variant_coarse;
    painter.common.depth = gpu::DepthTest::off;
    const RenderTarget cells{.area = {{.size = view.size}}};
    const Slot shape{"volume", graph.upload_value(volume)};

    const BufferId warp = graph.add_zeroed_buffer("depth warp", virtual_slices * sizeof(std::uint32_t));
    painter.draw(name, "transparency/occupancy.frag", {{"occupancy", warp, Mode::modify}}, cells);
    graph.add_compute({name, {{"transparency/warp.comp"}}, {shape, {"warp", warp, Mode::modify}}});

    const BufferId voxels =
        graph.add_zeroed_buffer("voxels", sizeof(float) * view.size.area() * volume.slices * (is_tinted ? 3 : 1));
    painter.draw(name, "transparency/extinction.frag", {{"warp", warp}, {"extinction", voxels, Mode::modify}}, cells);
    graph.add_compute({.name = name,
                       .pipeline = {{"transparency/integrate.comp"}, {is_tinted}},
                       .slots = {shape, {"voxels", voxels, Mode::modify}},
                       .groups = divide_up<std::size_t>(view.size.area(), 64)});
    return {{"warp", warp}, {"voxels", voxels}};
}

}  // namespace

LayerSums add_avboit(const FrameContext& frame, const lambent::View& view, const Lights& lights, const Layers& layers,
                     ImageId depth) {
    FrameGraph& graph = frame.graph;
    const bool is_tinted = layers.variant & variant_tinted;
    const Volume volume = fit_volume(frame, view, layers);
    Painter painter{
        frame,
        layers,
        depth,
        {.slots = layers.slots + frame.slots.materials + lights.slots + Slots{{"volume", graph.upload_value(volume)}},
         .depth = gpu::DepthTest::read,
         .variant = layers.variant,
         .blend = gpu::Blend::none}};
    const Slots voxels = add_volume(painter, view, volume);

    LayerSums sums{.variant = layers.variant & variant_tinted};
    const auto images = [&](std::initializer_list<std::string_view> names) {
        RenderTarget target;
        for (const std::string_view name : names) {
            const bool is_used = is_tinted || target.colors.size() < names.size() / 2;
            if (is_used) target.colors.push_back(graph.create_image(name, {view.size, gpu::Format::rgba32f}));
            sums.slots.push_back(is_used ? Slot{name, target.colors.back()} : Slot{name, frame.blanks.color});
        }
        return target;
    };
    painter.common.blend = gpu::Blend::most;
    painter.draw("transparency extent", is_tinted ? "transparency/extent_tinted.frag" : "transparency/extent.frag", {},
                 images({"extent", "tint"}));

    const Slots known = voxels + sums.slots;
    painter.common.blend = gpu::Blend::add;
    painter.common.sources = lights.sources;
    painter.draw("transparent", is_tinted ? "transparency/accumulate_tinted.frag" : "transparency/accumulate.frag",
                 known, images({"outer", "inner", "outer_opacity", "inner_opacity"}), true);
    sums.variant |=
        when(std::ranges::any_of(layers.clouds, &lambent::Emitter::additive, &Cloud::emitter), variant_glows);
    return sums;
}

void add_composite(const FrameContext& frame, const LayerSums& sums, ImageId color) {
    const auto lay = [&](std::string_view shader, gpu::Blend blend) {
        add_screen_pass(frame.graph,
                        {"composite",
                         {.shaders = {shader}, .constants = {0, 0, 0, 0, 0, 0, 0, sums.variant}, .blend = blend},
                         sums.slots},
                        {{color}});
    };
    lay("transparency/composite.frag", gpu::Blend::over);
    if ((sums.variant & variant_glows) && frame.settings.background.mode != BackgroundMode::sky)
        lay("transparency/glow.frag", gpu::Blend::glow);
}

}  // namespace lambent
