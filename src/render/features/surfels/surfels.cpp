#include "render/features/surfels/surfels.h"

#include "core/math.h"
#include "render/base/screen.h"

namespace lambent {
namespace {

constexpr std::uint32_t buckets_per_surfel = 8;
constexpr float cell_per_metre = 0.06f;
constexpr int warming_rounds = 8;  // before a still's first sample

// Of a frame's light, that a mature surfel takes.
constexpr float share_in_motion = 1.0f / 16;
constexpr float share_in_a_still = 1.0f / 4;

shader::FieldShape fit_cells(const Bounds& bounds, const View& view, float given) {
    const float scene_size = bounds.empty() ? 1.0f : std::max(2.0f * static_cast<float>(bounds.radius()), 1e-9f);
    if (given > 0.0f) return {.least_cell = given, .greatest_cell = given};
    const float greatest = scene_size / 16;
    if (view.perspective)
        return {.cell_per_metre = cell_per_metre,
                .least_cell = std::min(scene_size / 64, 0.25f),
                .greatest_cell = greatest};
    const float even = std::min(greatest, 2.0f * cell_per_metre * view.half_size.y);
    return {.least_cell = even, .greatest_cell = even};
}

}  // namespace

SurfelField Surfels::add_field(FrameGraph& graph, const SceneResources& scene, const FrameInfo& frame, const View& main,
                               const AmbientLight& ambient, const GiSettings& settings) {
    const Bounds& bounds = scene.bounds;
    SurfelField field{.shape = fit_cells(bounds, main, settings.cell_size)};
    const auto capacity = static_cast<std::uint32_t>(settings.surfels);
    const std::uint32_t buckets = std::bit_ceil(buckets_per_surfel * capacity);
    // Far from the origin, floats are too coarse for the smallest cells.
    const DVec3 anchor = bounds.empty() ? main.origin : clamp(main.origin, bounds.min, bounds.max);
    is_new_ = capacity != capacity_ || (!frame.in_motion && frame.sample == 0) ||
              distance(anchor, origin_) > 1e4 * field.shape.least_cell;
    if (is_new_) {
        origin_ = anchor;
        frame_ = 2 * shader::surfel_lifetime;
    }
    if (std::exchange(capacity_, capacity) != capacity) kept_.clear();

    const auto import = [&](std::string_view name, std::uint64_t bytes) {
        Kept<gpu::Buffer>& kept = kept_[name];
        if (!kept.resource) kept = {graph.device.create_buffer(bytes, gpu::Heap::device)};
        const BufferId buffer = graph.import(name, kept);
        if (is_new_) graph.add_clear(buffer);
        return buffer;
    };
    field.buckets = import("buckets", sizeof(std::uint32_t) * buckets);
    field.surfels = import("surfels", sizeof(shader::Surfel) * capacity);
    buffers_ = {import("notes", sizeof(shader::SurfelNotes) * capacity),
                import("requests", sizeof(shader::SurfelRequest) * (shader::screen_requests + capacity))};
    field.origin = origin_;
    field.shape.eye = main.origin - origin_;
    field.shape.bucket_mask = buckets - 1;
    field.shape.capacity = capacity;
    field.shape.frame = frame_;
    std::vector<shader::Disturbance> disturbances;
    for (const Bounds& place : changes_.since_last(scene.gpu, ambient))
        disturbances.emplace_back(place.min - origin_, place.max - origin_);
    if (is_new_ || !disturbances.empty()) disturbed_at_ = frame_;
    add_tending(graph, field, disturbances);
    return field;
}

void Surfels::add_tending(FrameGraph& graph, const SurfelField& field,
                          std::span<const shader::Disturbance> disturbances) const {
    graph.add_compute({.name = "surfels",
                       .pipeline = {{"features/surfels/tend.comp"}},
                       .slots = {{"field", graph.upload_value(field.shape)},
                                 {"buckets", field.buckets, Mode::modify},
                                 {"surfels", field.surfels, Mode::modify},
                                 {"notes", buffers_.notes, Mode::modify},
                                 {"disturbances", graph.upload(bytes_of(disturbances))}},
                       .params = push_constants(shader::TendParams{static_cast<std::uint32_t>(disturbances.size())}),
                       .groups = divide_up(capacity_, 64u)});
}

BufferId Surfels::add_allotting(FrameGraph& graph, const FrameInfo& frame, const SurfelField& field,
                                BufferId claims) const {
    using namespace shader;
    const BufferId free = graph.create_buffer("free surfels", sizeof(std::uint32_t) * (1 + capacity_));
    const BufferId due = graph.create_buffer("due surfels", sizeof(Dispatch) + sizeof(DueSurfel) * capacity_);
    Mode mode = Mode::write;
    for (const std::uint32_t list : {list_free, list_winners, list_due}) {
        const std::uint32_t groups =
            divide_up(capacity_ + when(list == list_winners, screen_requests), listed_in_a_run * runs_in_a_group);
        const BufferId counts =
            graph.add_zeroed_buffer("surfel counts", sizeof(std::uint32_t) * (1 + runs_in_a_group) * groups);
        for (const bool has_counted : {false, true}) {
            graph.add_compute({.name = "surfels",
                               .pipeline = {{"features/surfels/allot.comp"}},
                               .slots = {{"field", graph.upload_value(field.shape)},
                                         {"buckets", field.buckets, Mode::modify},
                                         {"surfels", field.surfels, Mode::modify},
                                         {"notes", buffers_.notes, Mode::modify},
                                         {"requests", buffers_.requests, Mode::modify},
                                         {"claims", claims},
                                         {"free_count", free, mode},
                                         {"work", due, mode},
                                         {"groups", counts, Mode::modify},
                                         {"counts", frame.counts, Mode::modify}},
                               .params = push_constants(glm::uvec2(list, has_counted)),
                               .groups = groups});
            mode = Mode::modify;
        }
    }
    return due;
}

void Surfels::add_round(FrameGraph& graph, const SurfelInputs& in, const SurfelField& field, float least_share,
                        bool lags) const {
    HitLighting hits = in.hits;
    hits.lighting.surfels = field;
    const Slots requests{{"notes", buffers_.notes, Mode::modify}, {"requests", buffers_.requests, Mode::modify}};

    const BufferId claims = graph.add_zeroed_buffer("claims", sizeof(std::uint32_t) * (field.shape.bucket_mask + 1));
    graph.add_compute({.name = "surfels",
                       .pipeline = {{"features/surfels/claim.comp"}},
                       .slots = requests + hits.lighting.slots(graph) + in.surfaces +
                                Slots{slot_of(graph, in.view), {"claims", claims, Mode::modify}},
                       .groups = divide_up(shader::screen_requests + capacity_, 64u)});

    const BufferId due = add_allotting(graph, in.frame, field, claims);
    const ComputePass trace{
        .name = "trace surfels",
        .pipeline = {{"features/surfels/trace.comp"}},
        .slots = requests + Slots{{"work", due}},
        .params = push_constants(shader::SurfelTraceParams{static_cast<std::uint32_t>(in.max_crossings), least_share}),
        .wish = lags ? gpu::Queue::compute : gpu::Queue::graphics,
        .size = due};
    in.tracer.add_pass(graph, in.view, hits.applied_to(graph, trace, gathered_sources));
    if (!lags) add_tending(graph, field, {});
}

void Surfels::add_update(FrameGraph& graph, const SurfelInputs& in, SurfelField field, const GiSettings& settings) {
    const bool is_still = !in.frame.in_motion;
    for (int round = 0; is_still && is_new_ && round < warming_rounds; ++round, ++field.shape.frame)
        add_round(graph, in, field, 1.0f - 0.5f * static_cast<float>(round) / warming_rounds, false);
    add_round(graph, in, field, is_still ? share_in_a_still : share_in_motion, settings.lags && !is_still);
    graph.on_commit([this, next = field.shape.frame + 1] { frame_ = next; });
}

void add_field_view(FrameGraph& graph, const View& view, const Lighting& lighting, const Slots& surfaces,
                    bool shows_surfels, ImageId target) {
    add_screen_pass(
        graph,
        {"show field",
         {{"features/surfels/show.frag"}, lighting.constants() + gpu::Constants{{"shows_surfels", shows_surfels}}},
         lighting.slots(graph) + surfaces + Slots{slot_of(graph, view)}},
        {{target}});
}

}  // namespace lambent
