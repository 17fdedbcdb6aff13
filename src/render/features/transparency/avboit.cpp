#include "render/features/transparency/avboit.h"

#include "core/math.h"
#include "render/base/screen.h"
#include "render/raster/solids.h"

namespace lambent {
namespace {

shader::Volume fit_volume(const FrameGraph& graph, const View& view, const TransparentScene& scene, std::uint32_t side,
                          const TransparencySettings& settings) {
    const Vec2 pixels(view.size.width, view.size.height);
    const Vec2 cells = max(ceil(pixels / (view.density() * static_cast<float>(settings.cell_size))), 2.0f);
    const gpu::Rect area = scene.covered.pixels();
    const Vec2 end = Vec2(area.corner) + Vec2(area.size.width, area.size.height);
    const Vec2 first_cell = max(floor(Vec2(area.corner) * cells / pixels) - 1.0f, 0.0f);
    const Vec2 end_cell = min(ceil(end * cells / pixels) + 1.0f, cells);
    const Vec2& depths = scene.depths;
    const std::uint64_t fitting = graph.device.capabilities().max_bound_bytes /
                                  static_cast<std::uint64_t>(sizeof(glm::uvec3) * double{cells.x} * cells.y);
    // Parallel rays have no use for finer slices near the eye.
    const float far = std::max(depths.y, 1e-20f);
    const float offset = view.perspective ? 0.0f : far;
    const int first = std::bit_cast<int>(std::clamp(depths.x, 1e-4f * far, 0.999f * far) + offset);
    return {.corner = first_cell,
            .size = end_cell - first_cell,
            .slices = static_cast<std::uint32_t>(std::clamp<std::uint64_t>(fitting, 1, settings.slices)),
            .cell = pixels / cells,
            .cells_per_pixel = cells / pixels,
            .last_place = end_cell - 1.001f,
            .offset = offset,
            .first = first,
            .scale = shader::virtual_slices / static_cast<float>(std::bit_cast<int>(far + offset) - first),
            .side = side,
            .snap = 2.56f * graph.device.capabilities().vertex_snap};
}

// Its pixels are centred on the even ones of the view.
View at_half_rate(const View& view) {
    View half = view.part(Vec2(-0.5f), divide_up(view.size, 2), 2.0f);
    half.region = view.region;
    half.lift /= 2.0f;  // so that its depths are the view's
    half.jitter /= 2.0f;
    return half;
}

struct Layers {
    std::vector<DrawList> meshes;
    std::vector<Billboards> billboards;

    // Those whose state passes a test, which also hears whether they are additive.
    Layers only(const std::function<bool(const DrawState&, bool)>& test) const {
        Layers kept = *this;
        for (DrawList& list : kept.meshes)
            std::erase_if(list.runs, [&](const DrawRun& run) { return !test(run.state, false); });
        std::erase_if(kept.meshes, [](const DrawList& list) { return list.runs.empty(); });
        std::erase_if(kept.billboards, [&](const Billboards& each) { return !test(each.state, each.is_additive); });
        return kept;
    }

    Layers seen_from(const Slot& view) const {
        Layers moved = *this;
        for (DrawList& list : moved.meshes) list.view = view;
        for (Billboards& each : moved.billboards) each.view = view;
        return moved;
    }
};

// Lines and points keep their width in pixels, and caps are known for the view's own pixels alone.
bool can_be_drawn_small(const DrawState& state, bool is_additive) {
    return !is_additive && state.topology == Topology::triangles && state.cut != Cut::cap;
}

// The passes over one set of depth layers.
struct Avboit {
    FrameGraph& graph;
    const Rasterizer& raster;
    const View& view;
    const Lighting& lighting;
    const LayerBounds& bounds;
    Layers layers;
    shader::Volume volume;
    gpu::Rect area;
    bool is_tinted = false;
    bool allows_half_rate = false;

    Program program_of(std::string_view name, std::string_view shader, const Slots& slots, std::uint32_t variant,
                       gpu::Blend blend) const {
        using namespace shader;
        variant |= when(bounds.has_glass, variant_has_glass) | when(bounds.traces_glass, variant_traced_glass) |
                   when(is_tinted, variant_tinted);
        return {.name = name,
                .slots = slots + lighting.slots(graph) +
                         Slots{{"volume", graph.upload_value(volume)}, {"glass_depth", bounds.glass_depth}},
                .fragment_shader = shader,
                .sources = when(blend == gpu::Blend::add, lighting.sources()),
                .depth = variant & (variant_coarse | variant_half_rate) ? gpu::DepthTest::off : gpu::DepthTest::read,
                .constants = {{"variant", variant}},
                .blend = blend};
    }

    void draw(const Layers& some, RenderTarget target, Program program) const {
        if (program.depth != gpu::DepthTest::off) target.depth = bounds.opaque_depth;
        const Program for_billboards = program;
        program.slots.push_back({"opaque_depth"});
        for (const DrawList& list : some.meshes) add_draws(graph, raster, list, target, program);
        for (const Billboards& each : some.billboards)
            add_billboards(graph, raster, each, target, bounds.opaque_depth, for_billboards);
    }

    // Cleared images.
    RenderTarget add_images(std::string_view name, std::size_t count, Size size, gpu::Format format) const {
        RenderTarget target;
        if (size == view.size) target.scissor = area;
        while (target.colors.size() < count) target.colors.push_back(graph.create_image(name, {size, format}));
        graph.add_clear(target);
        return target;
    }

    // Returns the warp, and the share of light that reaches each voxel.
    Slots add_volume() const {
        constexpr std::string_view name = "transparency volume";
        View coarse = view;
        const glm::uvec2 cells = round(Vec2(view.size.width, view.size.height) * volume.cells_per_pixel);
        const gpu::Rect held{volume.corner, {volume.size.x, volume.size.y}};
        coarse.size = {cells.x, cells.y};
        coarse.lift *= view.pixel_size_at(1.0f) / coarse.pixel_size_at(1.0f);
        const Layers small = layers.only(can_be_drawn_small).seen_from(slot_of(graph, coarse));
        const auto splat = [&](std::string_view shader, const Slots& slots) {
            draw(small, {.area = {{.size = coarse.size}}, .scissor = held},
                 program_of(name, shader, slots, shader::variant_coarse, gpu::Blend::none));
        };
        const Slot shape{"volume", graph.upload_value(volume)};

        const BufferId warp = graph.add_zeroed_buffer("depth warp", shader::virtual_slices * sizeof(std::uint32_t));
        splat("features/transparency/occupancy.frag", {{"occupancy", warp, Mode::modify}});
        graph.add_compute({name, {{"features/transparency/warp.comp"}}, {shape, {"warp", warp, Mode::modify}}});

        // A power of two, so that the same memory serves while the camera moves.
        const std::size_t room = std::min(std::bit_ceil(held.size.area()), coarse.size.area());
        const BufferId voxels =
            graph.add_zeroed_buffer("voxels", sizeof(std::uint32_t) * room * volume.slices * (is_tinted ? 3 : 1));
        splat("features/transparency/extinction.frag", {{"warp", warp}, {"extinction", voxels, Mode::modify}});
        graph.add_compute({.name = name,
                           .pipeline = {{"features/transparency/integrate.comp"}, {{"is_tinted", is_tinted}}},
                           .slots = {shape, {"voxels", voxels, Mode::modify}},
                           .groups = divide_up<std::size_t>(held.size.area(), 64)});
        return {{"warp", warp}, {"voxels", voxels}};
    }

    ImageId add_extent(std::string_view shader, gpu::Blend blend) const {
        constexpr std::string_view name = "transparency extent";
        const Layers covering = layers.only([](const DrawState&, bool is_additive) { return !is_additive; });
        if (graph.device.capabilities().float32_blending) {
            const RenderTarget target = add_images(name, 1, view.size, gpu::Format::rgba32f);
            draw(covering, target, program_of(name, shader, {}, 0, blend));
            return target.colors[0];
        }
        const BufferId words = graph.add_zeroed_buffer(name, sizeof(glm::uvec4) * view.size.area());
        draw(covering, {.area = {{.size = view.size}}, .scissor = area},
             program_of(name, shader, {{"blended", words, Mode::modify}}, 0, gpu::Blend::none));
        const glm::uvec2 params(view.size.width, blend == gpu::Blend::max);
        return add_screen_pass(
            graph, {name, {{"features/transparency/unpack_blend.frag"}}, {{"blended", words}}, push_constants(params)},
            view.size, gpu::Format::rgba32f);
    }

    LayerSums add_sums() const {
        Slots known = add_volume();
        const Slot extent{"extent", add_extent("features/transparency/extent.frag", gpu::Blend::max)};
        const Slot tint{"tint", is_tinted
                                    ? std::optional(add_extent("features/transparency/tint.frag", gpu::Blend::screen))
                                    : std::nullopt};
        known.push_back(extent);
        if (is_tinted) known.push_back(tint);

        const auto is_plain = [&](const DrawState& state, bool is_additive) {
            return allows_half_rate && !is_tinted && can_be_drawn_small(state, is_additive) && state.program == 0 &&
                   (state.coverage == Coverage::billboard ||
                    raster.scene.gpu.materials().features(0, state.coverage).maps == 0);
        };
        const Layers plain = layers.only(is_plain);
        constexpr std::string_view name = "transparent";
        // Half floats would lose the last of a thousand faint particles.
        const gpu::Format format = bounds.has_billboards ? graph.precise_format() : raster.frame.color_format;
        const std::string_view shader =
            is_tinted ? "features/transparency/accumulate_tinted.frag" : "features/transparency/accumulate.frag";
        const RenderTarget target = add_images(name, is_tinted ? 4 : 2, view.size, format);
        draw(layers.only(std::not_fn(is_plain)), target, program_of(name, shader, known, 0, gpu::Blend::add));
        draw(plain, target, program_of(name, shader, known, shader::variant_outer_only, gpu::Blend::add));

        std::optional<ImageId> plain_inner;
        if (!plain.meshes.empty() || !plain.billboards.empty()) {
            constexpr std::string_view half_name = "transparent at half rate";
            const View half = at_half_rate(view);
            const RenderTarget small = add_images(half_name, 1, half.size, format);
            draw(plain.seen_from(slot_of(graph, half)), small,
                 program_of(half_name, "features/transparency/accumulate_half_rate.frag", known,
                            shader::variant_half_rate, gpu::Blend::add));
            plain_inner = small.colors[0];
        }
        const auto opacity = [&](std::size_t index) {
            return is_tinted ? std::optional(target.colors[index]) : std::nullopt;
        };
        return {{extent,
                 tint,
                 {"inner", target.colors[0]},
                 {"outer", target.colors[1]},
                 {"inner_opacity", opacity(2)},
                 {"outer_opacity", opacity(3)},
                 {"plain_inner", plain_inner, Mode::read, {}}},
                is_tinted,
                {plain_inner.has_value(), std::ranges::any_of(layers.billboards, &Billboards::is_additive)},
                area};
    }
};

}  // namespace

std::optional<LayerSums> add_depth_layers(FrameGraph& graph, const Rasterizer& raster, const View& view,
                                          const TransparentScene& scene, const Lighting& lighting,
                                          const LayerBounds& bounds, bool is_before_glass,
                                          const TransparencySettings& settings) {
    // Glass behind glass tints and reflects, but does not bend.
    const bool is_tinted = bounds.glass_depth && !is_before_glass && !bounds.traces_glass;
    if (!is_tinted && !scene.has_blended()) return std::nullopt;
    Layers layers{{scene.blended}, scene.billboards};
    if (is_tinted) layers.meshes.push_back(scene.glass);
    const std::uint32_t side = !bounds.glass_depth ? shader::side_either
                               : is_before_glass   ? shader::side_before_glass
                                                   : shader::side_behind_glass;
    return Avboit{graph,
                  raster,
                  view,
                  lighting,
                  bounds,
                  layers,
                  fit_volume(graph, view, scene, side, settings),
                  scene.covered.pixels(),
                  is_tinted,
                  settings.half_rate}
        .add_sums();
}

void add_composite(FrameGraph& graph, const LayerSums& sums, bool is_over_sky, ImageId target) {
    const auto lay = [&](std::string_view shader, gpu::Blend blend) {
        add_screen_pass(graph,
                        {"composite",
                         {.shaders = {shader}, .constants = sums.constants(), .blend = blend},
                         sums.slots,
                         push_constants(sums.params)},
                        {.colors = {target}, .scissor = sums.area});
    };
    lay("features/transparency/composite.frag", gpu::Blend::over);
    if (sums.params.has_additive && !is_over_sky)
        lay("features/transparency/additive_coverage.frag", gpu::Blend::add_color);
}

}  // namespace lambent
