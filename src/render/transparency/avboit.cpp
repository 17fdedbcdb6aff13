#include "render/transparency/avboit.h"

#include "core/math.h"
#include "render/common/screen.h"
#include "render/transparency/records.h"

namespace lambent {
namespace {

shader::Volume fit_volume(const FrameContext& frame, const View& view, const Vec2& depths) {
    const TransparencySettings& settings = frame.settings.transparency;
    const Vec2 pixels(view.size.width, view.size.height);
    const Vec2 cells = max(ceil(pixels / static_cast<float>(settings.cell_size)), 2.0f);
    const std::uint64_t fitting = frame.graph.device.capabilities().max_bound_bytes /
                                  static_cast<std::uint64_t>(sizeof(glm::uvec3) * double{cells.x} * cells.y);
    // Parallel rays have no use for finer slices near the eye.
    const float far = std::max(depths.y, 1e-20f);
    const float offset = view.perspective ? 0.0f : far;
    const int first = std::bit_cast<int>(std::clamp(depths.x, 1e-4f * far, 0.999f * far) + offset);
    return {.size = cells,
            .slices = static_cast<std::uint32_t>(std::clamp<std::uint64_t>(fitting, 1, settings.slices)),
            .cell = pixels / cells,
            .cells_per_pixel = cells / pixels,
            .last_place = cells - 1.001f,
            .offset = offset,
            .first = first,
            .scale = shader::virtual_slices / static_cast<float>(std::bit_cast<int>(far + offset) - first)};
}

// Its pixels are centred on the even ones of the view.
View at_half_rate(const View& view) {
    View half = view.part(Vec2(-0.5f), divide_up(view.size, 2), 2.0f);
    half.region = view.region;
    half.lift /= 2.0f;  // so that its depths are the view's
    half.jitter /= 2.0f;
    return half;
}

// The layers whose state passes a test, which also hears whether they glow.
Layers only(Layers layers, const std::function<bool(const DrawState&, bool)>& test) {
    for (DrawList& list : layers.meshes)
        std::erase_if(list.runs, [&](const DrawRun& run) { return !test(run.state, false); });
    std::erase_if(layers.meshes, [](const DrawList& list) { return list.runs.empty(); });
    std::erase_if(layers.clouds,
                  [&](const Cloud& cloud) { return !test(cloud.placed->material->state, cloud.emitter->additive); });
    return layers;
}

// Lines and points keep their width in pixels, and caps are known for the view's own pixels alone.
bool can_be_drawn_small(const DrawState& state, bool glows) {
    return !glows && state.topology == Topology::triangles && state.cut != Cut::cap;
}

class Avboit {
public:
    Avboit(const FrameContext& frame, const View& view, const Lights& lights, const Layers& layers, ImageId depth)
        : frame_(frame),
          view_(view),
          lights_(lights),
          layers_(layers),
          depth_(depth),
          volume_(fit_volume(frame, view, layers.depths)),
          is_tinted_(layers.variant & shader::variant_tinted),
          volume_slot_{"volume", frame.graph.upload_value(volume_)},
          sums_{.variant = layers.variant & shader::variant_tinted, .area = layers.area} {}

    LayerSums add() && {
        Slots known = add_volume();
        add_extent();
        known.append_range(sums_.slots);
        add_accumulation(known);
        for (const std::string_view absent : {"tint", "inner_opacity", "outer_opacity", "plain_inner"})
            sums_.slots.push_back({absent, frame_.blanks.color});
        return std::move(sums_);
    }

private:
    Program program_of(std::string_view name, std::string_view shader, const Slots& slots, std::uint32_t variant,
                       gpu::Blend blend) const {
        return {.name = name,
                .slots = slots + layers_.slots + frame_.slots.materials + lights_.slots + Slots{volume_slot_},
                .fragment_shader = shader,
                .sources = when(blend == gpu::Blend::add, lights_.sources),
                .depth = variant & (shader::variant_coarse | shader::variant_half_rate) ? gpu::DepthTest::off
                                                                                        : gpu::DepthTest::read,
                .variant = layers_.variant | variant,
                .blend = blend};
    }

    void draw(const Layers& layers, RenderTarget target, const Program& program) const {
        if (program.depth != gpu::DepthTest::off) target.depth = depth_;
        for (const DrawList& list : layers.meshes) add_draws(frame_, list, target, program);
        for (const Cloud& cloud : layers.clouds) add_cloud(frame_, cloud, target, depth_, program);
    }

    // Cleared images, which the resolve will know by these names.
    RenderTarget add_images(std::string_view pass, std::span<const std::string_view> names, Size size) {
        RenderTarget target;
        if (size == view_.size) target.scissor = layers_.area;
        for (const std::string_view name : names) {
            target.colors.push_back(frame_.graph.create_image(name, {size, gpu::Format::rgba32f}));
            sums_.slots.push_back(
                {name, target.colors.back(), Mode::read, size == view_.size ? gpu::nearest_sampler : gpu::Sampler{}});
        }
        frame_.graph.add_raster(pass, {.colors = target.colors, .clears_colors = true, .scissor = target.scissor}, {},
                                [](const PassContext&) {});
        return target;
    }

    // Returns the warp, and the share of light that reaches each voxel.
    Slots add_volume() const {
        constexpr std::string_view name = "transparency volume";
        FrameGraph& graph = frame_.graph;
        View coarse = view_;
        coarse.size = {volume_.size.x, volume_.size.y};
        coarse.lift *= view_.pixel_size_at(1.0f) / coarse.pixel_size_at(1.0f);
        const Slot view{"view", graph.upload_value(coarse.record())};
        const Layers layers = only(layers_, can_be_drawn_small);
        const auto splat = [&](std::string_view shader, const Slots& slots) {
            draw(layers, {.area = {{.size = coarse.size}}},
                 program_of(name, shader, Slots{view} + slots, shader::variant_coarse, gpu::Blend::none));
        };

        const BufferId warp = graph.add_zeroed_buffer("depth warp", shader::virtual_slices * sizeof(std::uint32_t));
        splat("transparency/occupancy.frag", {{"occupancy", warp, Mode::modify}});
        graph.add_compute({name, {{"transparency/warp.comp"}}, {volume_slot_, {"warp", warp, Mode::modify}}});

        const BufferId voxels = graph.add_zeroed_buffer(
            "voxels", sizeof(std::uint32_t) * coarse.size.area() * volume_.slices * (is_tinted_ ? 3 : 1));
        splat("transparency/extinction.frag", {{"warp", warp}, {"extinction", voxels, Mode::modify}});
        graph.add_compute({.name = name,
                           .pipeline = {{"transparency/integrate.comp"}, {is_tinted_}},
                           .slots = {volume_slot_, {"voxels", voxels, Mode::modify}},
                           .groups = divide_up<std::size_t>(coarse.size.area(), 64)});
        return {{"warp", warp}, {"voxels", voxels}};
    }

    void add_extent() {
        constexpr std::string_view name = "transparency extent";
        const Layers layers = only(layers_, [](const DrawState&, bool glows) { return !glows; });
        const auto find = [&](std::string_view image, std::string_view shader, gpu::Blend blend) {
            draw(layers, add_images(name, {&image, 1}, view_.size), program_of(name, shader, {}, 0, blend));
        };
        find("extent", "transparency/extent.frag", gpu::Blend::most);
        if (is_tinted_) find("tint", "transparency/tint.frag", gpu::Blend::screen);
    }

    void add_accumulation(const Slots& known) {
        const auto is_plain = [&](const DrawState& state, bool glows) {
            return frame_.settings.transparency.half_rate && !is_tinted_ && can_be_drawn_small(state, glows) &&
                   state.program == 0 &&
                   (state.coverage == Coverage::particles ||
                    frame_.scene.materials().features(0, state.coverage).maps == 0);
        };
        const Layers plain = only(layers_, is_plain);

        constexpr std::string_view name = "transparent";
        constexpr std::string_view images[] = {"inner", "outer", "inner_opacity", "outer_opacity"};
        const std::string_view shader =
            is_tinted_ ? "transparency/accumulate_tinted.frag" : "transparency/accumulate.frag";
        const RenderTarget target = add_images(name, std::span(images).first(is_tinted_ ? 4 : 2), view_.size);
        draw(only(layers_, std::not_fn(is_plain)), target, program_of(name, shader, known, 0, gpu::Blend::add));
        draw(plain, target, program_of(name, shader, known, shader::variant_outer_only, gpu::Blend::add));
        sums_.variant |=
            when(std::ranges::any_of(layers_.clouds, &Emitter::additive, &Cloud::emitter), shader::variant_glows);
        if (plain.meshes.empty() && plain.clouds.empty()) return;

        const View half = at_half_rate(view_);
        constexpr std::string_view half_name = "transparent at half rate";
        draw(plain, add_images(half_name, {{std::string_view("plain_inner")}}, half.size),
             program_of(half_name, "transparency/accumulate_half_rate.frag",
                        Slots{{"view", frame_.graph.upload_value(half.record())}} + known, shader::variant_half_rate,
                        gpu::Blend::add));
        sums_.variant |= shader::variant_half_rate;
    }

    const FrameContext& frame_;
    const View& view_;
    const Lights& lights_;
    const Layers& layers_;
    ImageId depth_;
    shader::Volume volume_;
    bool is_tinted_;
    Slot volume_slot_;
    LayerSums sums_;
};

}  // namespace

LayerSums add_avboit(const FrameContext& frame, const View& view, const Lights& lights, const Layers& layers,
                     ImageId depth) {
    return Avboit(frame, view, lights, layers, depth).add();
}

void add_composite(const FrameContext& frame, const LayerSums& sums, ImageId color) {
    const auto lay = [&](std::string_view shader, gpu::Blend blend) {
        add_screen_pass(frame.graph,
                        {"composite",
                         {.shaders = {shader}, .constants = {0, 0, 0, 0, 0, 0, 0, sums.variant}, .blend = blend},
                         sums.slots},
                        {.colors = {color}, .scissor = sums.area});
    };
    lay("transparency/composite.frag", gpu::Blend::over);
    if ((sums.variant & shader::variant_glows) && frame.settings.background.mode != BackgroundMode::sky)
        lay("transparency/glow.frag", gpu::Blend::glow);
}

}  // namespace lambent
