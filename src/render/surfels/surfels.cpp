#include "render/surfels/surfels.h"

#include "core/math.h"
#include "render/common/screen.h"

namespace lambent {
namespace {

constexpr std::uint32_t buckets_per_surfel = 8;
constexpr float cell_per_metre = 0.06f;
constexpr int warming_rounds = 8;  // before a still's first sample

// Of a frame's light, that a mature surfel takes.
constexpr float share_in_motion = 1.0f / 16;
constexpr float share_in_a_still = 1.0f / 4;

shader::FieldShape fit_cells(const FrameContext& frame, const View& view) {
    const float scene_size =
        frame.bounds.empty() ? 1.0f : std::max(2.0f * static_cast<float>(frame.bounds.radius()), 1e-9f);
    if (const float given = frame.settings.gi.cell_size; given > 0.0f)
        return {.least_cell = given, .greatest_cell = given};
    const float greatest = scene_size / 16;
    if (view.perspective)
        return {.cell_per_metre = cell_per_metre,
                .least_cell = std::min(scene_size / 64, 0.25f),
                .greatest_cell = greatest};
    const float even = std::min(greatest, 2.0f * cell_per_metre * view.half_size.y);
    return {.least_cell = even, .greatest_cell = even};
}

bool lags(const FrameContext& frame) {
    return frame.settings.gi.lags && frame.in_motion;
}

// The pool's buffers, of which a pass writes those that it names.
Slots writing(Slots slots, std::initializer_list<std::string_view> names) {
    for (Slot& slot : slots) {
        if (std::ranges::contains(names, slot.name)) slot.mode = Mode::modify;
    }
    return slots;
}

}  // namespace

SurfelField Surfels::begin_frame(const FrameContext& frame, const View& main, const Sky* sky) {
    if (!frame.settings.gi.enabled) {
        *this = {};
        return {};
    }
    FrameGraph& graph = frame.graph;
    SurfelField field{.shape = fit_cells(frame, main)};
    const auto capacity = static_cast<std::uint32_t>(frame.settings.gi.surfels);
    const std::uint32_t buckets = std::bit_ceil(buckets_per_surfel * capacity);
    // Far from the origin, floats are too coarse for the smallest cells.
    const DVec3 anchor = frame.bounds.empty() ? main.origin : clamp(main.origin, frame.bounds.min, frame.bounds.max);
    is_new_ = capacity != capacity_ || (!frame.in_motion && frame.sample == 0) ||
              distance(anchor, origin_) > 1e4 * field.shape.least_cell;
    if (is_new_) {
        origin_ = anchor;
        frame_ = 2 * shader::surfel_lifetime;
    }
    if (std::exchange(capacity_, capacity) != capacity) buffers_.clear();

    const std::pair<std::string_view, std::uint64_t> sizes[] = {
        {"buckets", sizeof(std::uint32_t) * buckets},
        {"surfels", sizeof(shader::Surfel) * capacity},
        {"traced", sizeof(shader::Surfel) * capacity},
        {"stamps", sizeof(std::uint32_t) * capacity},
        {"guides", sizeof(float) * shader::guide_cells * capacity},
        {"requests", sizeof(shader::SurfelRequest) * (shader::screen_requests + capacity)}};
    imported_.clear();
    for (const auto& [name, bytes] : sizes) {
        Kept<gpu::Buffer>& kept = buffers_[name];
        if (!kept.resource) kept = {graph.device.create_buffer(bytes, gpu::Heap::device)};
        const BufferId buffer = graph.import(name, kept);
        imported_.push_back({name, buffer});
        if (is_new_)
            graph.add_copy("clear", gpu::Queue::graphics, {{name, buffer, Mode::write}},
                           [buffer](const PassContext& pass) { pass.commands.clear(pass[buffer]); });
    }

    field.buffers.assign(imported_.begin(), imported_.begin() + 2);
    field.origin = origin_;
    field.shape.eye = main.origin - origin_;
    field.shape.bucket_mask = buckets - 1;
    field.shape.capacity = capacity;
    field.shape.frame = frame_;
    std::vector<shader::Disturbance> disturbances;
    for (const Bounds& place : changes_.since_last(frame, sky))
        disturbances.emplace_back(place.min - origin_, place.max - origin_);
    if (is_new_ || !disturbances.empty()) disturbed_at_ = frame_;
    add_tending(frame, field.slots_in(frame, main), disturbances);
    return field;
}

void Surfels::add_tending(const FrameContext& frame, const Slots& field,
                          std::span<const shader::Disturbance> disturbances) const {
    frame.graph.add_compute(
        {.name = "surfels",
         .pipeline = {{"surfels/tend.comp"}},
         .slots = writing(imported_, {"buckets", "surfels", "traced"}) + field +
                  Slots{{"disturbances", frame.graph.upload(bytes_of(disturbances))}},
         .params = push_constants(shader::TendParams{static_cast<std::uint32_t>(disturbances.size())}),
         .groups = divide_up(capacity_, 64u)});
}

void Surfels::add_round(const Gathering& gathering, const SurfelField& field, const Canvas& canvas,
                        float least_share) const {
    const FrameContext& frame = gathering.frame;
    FrameGraph& graph = frame.graph;
    const Slots own = field.slots_in(frame, gathering.view);
    const Slots common = own + Slots{{"view", graph.upload_value(gathering.view.record())}} + gathering.lights.slots;
    const BufferId claims = graph.add_zeroed_buffer("claims", sizeof(std::uint32_t) * (field.shape.bucket_mask + 1));
    graph.add_compute({.name = "surfels",
                       .pipeline = {{"surfels/claim.comp"}},
                       .slots = writing(imported_, {"stamps", "requests"}) + common +
                                lobe_slots(canvas, canvas.diffusers) + Slots{{"claims", claims, Mode::modify}},
                       .groups = divide_up(shader::screen_requests + capacity_, 64u)});

    const BufferId free = graph.create_buffer("free surfels", sizeof(std::uint32_t) * capacity_);
    const BufferId due =
        graph.create_buffer("due surfels", sizeof(shader::Dispatch) + sizeof(shader::DueSurfel) * capacity_);
    graph.add_compute({.name = "surfels",
                       .pipeline = {{"surfels/allot.comp"}},
                       .slots = writing(imported_, {"buckets", "surfels", "stamps", "requests"}) + own +
                                Slots{{"claims", claims},
                                      {"free_list", free, Mode::write},
                                      {"work", due, Mode::write},
                                      {"counts", frame.counts, Mode::modify}}});

    shader::GatherParams params = gathering.params;
    params.least_share = least_share;
    gathering.add({.name = "trace surfels",
                   .pipeline = {{"surfels/trace.comp"}},
                   .slots = writing(imported_, {"traced", "stamps", "guides", "requests"}) + own + Slots{{"work", due}},
                   .params = push_constants(params),
                   .wish = lags(frame) ? gpu::Queue::compute : gpu::Queue::graphics,
                   .size = due});
    if (!lags(frame)) add_tending(frame, own, {});
}

void Surfels::add_update(const Gathering& gathering, SurfelField field, const Canvas& canvas) {
    const bool is_still = !gathering.frame.in_motion;
    for (int round = 0; is_still && is_new_ && round < warming_rounds; ++round, ++field.shape.frame)
        add_round(gathering, field, canvas, 1.0f - 0.5f * static_cast<float>(round) / warming_rounds);
    add_round(gathering, field, canvas, is_still ? share_in_a_still : share_in_motion);
    gathering.frame.graph.on_commit([this, next = field.shape.frame + 1] { frame_ = next; });
}

void add_field_view(const Gathering& gathering, const Canvas& canvas) {
    const FrameContext& frame = gathering.frame;
    add_screen_pass(
        frame.graph,
        {"show field",
         {{"surfels/show.frag"}, {0, 0, 0, 0, gathering.lights.sources, frame.settings.view == ViewMode::surfels}},
         gathering.lights.slots + lobe_slots(canvas, canvas.diffusers) +
             Slots{{"view", frame.graph.upload_value(gathering.view.record())}}},
        {{canvas.color}});
}

}  // namespace lambent
