#include "work/view_drawer.h"

#include "core/clock.h"
#include "render/base/built_in_shaders.h"
#include "render/base/screen.h"
#include "render/features/editor/marks.h"
#include "render/frame/device_renderer.h"
#include "scene/tables.h"

namespace lambent::editor {
namespace {

// Keeps each sample's picture on the device.
class Samples final : public Display {
public:
    explicit Samples(Kept<gpu::Image>& picture) : picture_(picture) {}

    std::function<bool()> between;

    void add(FrameGraph& graph, ImageId picture) override { add_kept_copy(graph, picture, picture_); }
    bool interrupts() override { return was_interrupted_ = between(); }
    bool was_interrupted() const { return was_interrupted_; }

private:
    Kept<gpu::Image>& picture_;
    bool was_interrupted_ = false;
};

// Root motion would carry a model away from its handles.
void advance_in_place(Scene& scene, double seconds) {
    std::map<Entity, Transform> places;
    for (const Entity entity : scene.all<Animator>()) places[entity] = *scene.get<Transform>(entity);
    scene.advance(seconds);
    for (const auto& [entity, place] : places) scene.set(entity, place);
}

}  // namespace

bool ViewRequest::operator==(const ViewRequest& other) const {
    if (size != other.size || mode != other.mode || plays != other.plays || time != other.time) return false;
    if (!viewpoint || !other.viewpoint) return !viewpoint && !other.viewpoint;
    return equal_fields(Codec<Transform>::fields(), &viewpoint->pose, &other.viewpoint->pose) &&
           equal_fields(Codec<Camera>::fields(), &viewpoint->camera, &other.viewpoint->camera);
}

ViewDrawer::ViewDrawer(RendererOptions options, std::unique_ptr<gpu::Device> shared)
    : options_(std::move(options)), shares_device_(shared != nullptr) {
    if (shared) renderer_ = std::make_unique<DeviceRenderer>(std::move(shared));
}

ViewDrawer::~ViewDrawer() = default;

void ViewDrawer::prepare(const std::optional<Patch>& patch, const ViewRequest& request, const Guides& guides) {
    for (const Entity entity : std::exchange(hidden_canvases_, {})) scene_.edit<Visibility>(entity).visible = true;
    if (patch) {
        has_changed_ = true;
        is_new_ |= patch->is_whole;
        apply_to_copy(*patch, scene_);
    }
    if (request.time > 0.0) advance_in_place(scene_, request.time - scene_.time());
    scene_.update();
    for (const Entity entity : scene_.all<UiCanvas>()) {
        if (!request.viewpoint || !scene_.is_visible(entity)) continue;
        scene_.edit<Visibility>(entity).visible = false;
        hidden_canvases_.push_back(entity);
    }
    request_ = request;
    guides_ = guides;

    Settings& settings = settings_ = scene_.settings;
    settings.view = request.mode.value_or(settings.view);
    settings.tile_size = 0;  // it is shown as it is drawn
    settings.fixed_resolution.enabled &= !request.viewpoint;
    if (settings.encoding == Encoding::pq) settings.encoding = Encoding::srgb;
    const FixedResolutionSettings& fixed = settings.fixed_resolution;
    viewpoint_ = request.viewpoint
                     ? *request.viewpoint
                     : viewpoint_of(scene_, fixed.enabled ? Size(fixed.width, fixed.height) : request.size);
    if (!renderer_) renderer_ = std::make_unique<DeviceRenderer>(gpu::open_device({options_, built_in_shaders()}));
}

ViewPicture ViewDrawer::draw_quickly() {
    Settings settings = settings_;
    RenderOptions options{.size = request_.size,
                          .viewpoint = viewpoint_,
                          .in_motion = true,
                          .cut = std::exchange(is_new_, false),
                          .live = true,
                          .holds_exposure = true,
                          .times_passes = true};
    if (!request_.plays) {
        pacer_.suit(settings, options, renderer_->info());
        settings.antialiasing = Antialiasing::none;  // the guides' passes would end its history
    }
    options.settings = std::move(settings);

    const double start = now_ms();
    Samples samples(picture_);
    Frame frame = renderer_->render(scene_, options, &samples);
    draw_marks(options.size);
    if (!request_.plays && frame.stats.pipelines_made == 0 && frame.stats.skies_made == 0)
        pacer_.note(now_ms() - start);
    ViewPicture result = compose();
    result.stats = std::move(frame.stats);
    return result;
}

ViewPicture ViewDrawer::refine(const std::function<void(ViewPicture, float done)>& show,
                               const std::function<bool()>& stops) {
    constexpr double showing_ms = 300.0;  // between pictures, since each costs the panels a frame
    draw_marks(request_.size);

    Samples samples(picture_);
    float done = 0.0f;
    double shown_ms = 0.0;
    samples.between = [&] {
        if (stops()) return true;
        if (now_ms() < shown_ms + showing_ms) return false;
        show(compose(), done);
        shown_ms = now_ms();
        return false;
    };
    // A cut takes probes and bounced light afresh.
    Frame frame = renderer_->render(scene_,
                                    {.size = request_.size,
                                     .viewpoint = viewpoint_,
                                     .cut = std::exchange(has_changed_, false) || !request_.viewpoint,
                                     .live = true,
                                     .on_progress = [&](float share) { done = share; },
                                     .settings = settings_,
                                     .times_passes = true},
                                    &samples);
    if (samples.was_interrupted()) return {};
    ViewPicture result = compose();
    result.stats = std::move(frame.stats);
    return result;
}

ViewPicture ViewDrawer::redraw_guides() {
    if (!picture_.resource) return {};
    draw_marks(picture_.resource->desc.size);
    return compose();
}

RenderOptions ViewDrawer::suit_to_marks(Size size) {
    Settings settings = settings_;
    settings.antialiasing = Antialiasing::none;
    settings.path_tracing.enabled = false;
    Viewpoint viewpoint = viewpoint_;
    const bool is_fixed = std::exchange(settings.fixed_resolution.enabled, false);
    const float scale = static_cast<float>(size.height) /
                        static_cast<float>(is_fixed ? settings.fixed_resolution.height : request_.size.height);
    viewpoint.camera.zoom *= scale;
    viewpoint.camera.intrinsics *= scale;
    viewpoint.camera.distortion.clear();
    return {.size = size, .viewpoint = viewpoint, .in_motion = true, .live = true, .settings = settings};
}

void ViewDrawer::draw_marks(Size size) {
    if (!guides_.has_grid && !guides_.outlined) return void(marks_ = {});
    const std::set<Entity> none;
    renderer_->run_passes(scene_, suit_to_marks(size), [&](const FrameInputs& in) {
        add_kept_copy(
            in.graph,
            add_marks(in.graph, in.raster, in.view, guides_.has_grid, guides_.outlined ? *guides_.outlined : none),
            marks_);
    });
}

Pick ViewDrawer::pick(const Vec2& pixel) {
    return renderer_->pick(scene_, pixel, suit_to_marks(request_.size));
}

ViewPicture ViewDrawer::compose() {
    const Size size = picture_.resource->desc.size;
    const auto is_idle = [](const Kept<gpu::Image>& image) { return image.resource.use_count() == 1; };
    auto target = std::ranges::find_if(composed_, is_idle);
    if (target == composed_.end()) target = composed_.emplace(target);

    FrameGraph graph(renderer_->device());
    const ImageId composed = graph.import_target("viewport", *target, size, gpu::Format::rgba8);
    const bool has_marks = marks_.resource && marks_.resource->desc.size == size;
    add_viewport(graph, graph.import("picture", picture_),
                 has_marks ? std::optional(graph.import("marks", marks_)) : std::nullopt,
                 std::max(12 * size.width / request_.size.width, 1u), composed);
    shares_device_ ? graph.add_hand_over(composed) : readback_.add(graph, composed);
    renderer_->run(graph);
    return {std::make_shared<ViewImage>(size, shares_device_ ? target->resource : nullptr,
                                        shares_device_ ? Image() : Image(readback_.image<Rgba8>(size))),
            viewpoint_};
}

}  // namespace lambent::editor
