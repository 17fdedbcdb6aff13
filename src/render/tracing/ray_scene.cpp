#include "render/tracing/ray_scene.h"

#include "render/tracing/backends/records.h"

#include "core/math.h"
#include "core/text.h"
#include "render/base/code/switch.h"
#include "render/base/records.h"

namespace lambent {
namespace {

static_assert(gpu::ray_group_size == shader::ray_group_size);

constexpr std::uint32_t most_slots = 1 << 24;  // that a hit can name

void require(RayBackend backend, const gpu::Capabilities& device) {
    if (backend == RayBackend::query && !device.ray_queries)
        throw Error(text("rays.backend: {} has no ray queries under {}", device.info.name, device.info.backend),
                    Error::Kind::device);
    if (backend == RayBackend::pipeline && !device.ray_pipelines)
        throw Error(
            text("rays.backend: {} has no ray-tracing pipelines under {}", device.info.name, device.info.backend),
            Error::Kind::device);
}

// It stays in the scene and near the eye, where floats must be finest.
DVec3 follow(const DVec3& origin, const DVec3& eye, const Bounds& scene) {
    constexpr double leash = 256.0;  // metres
    if (scene.empty()) return origin;
    const DVec3 wanted = clamp(eye, scene.min, scene.max);
    return distance(origin, wanted) > std::min(2.0 * scene.radius(), leash) ? wanted : origin;
}

bool may_have_holes(const MaterialTable& materials, std::uint32_t program, Coverage coverage) {
    const CompiledShader* code = materials.shader_of(program);
    return (materials.features(program, coverage).layers & shader::layer_mask) || (code && code->usage.discards);
}

std::uint32_t kinds_of(const DrawState& state, bool has_holes) {
    const std::uint32_t kind = state.cut == Cut::cap                    ? shader::kind_cap
                               : has_holes || state.cut == Cut::surface ? shader::kind_alpha_tested
                               : state.coverage == Coverage::opaque     ? shader::kind_solid
                                                                        : shader::kind_clear;
    return kind | when(state.casts_shadows, kind << shader::caster_shift);
}

// A mesh that is pressed flat gets a little thickness back. One that is less than flat has no area to hit.
std::optional<Mat3> invertible(Mat3 axes) {
    const float size = longest_axis(axes);
    for (int i = 0; i < 3; ++i) {
        if (axes[i] == Vec3(0.0f))
            axes[i] = 1e-6f * size * normalize_or(cross(axes[(i + 1) % 3], axes[(i + 2) % 3]), Vec3(0.0f));
    }
    return std::isnormal(determinant(axes)) ? std::optional(axes) : std::nullopt;
}

bool is_backed(const Batches::Batch& batch) {
    return batch.geometry->source->geometry->is_backed && batch.state.cut != Cut::cap;
}

// Rays need only one of the copies that a transparent cap has.
bool is_spare_cap(const shader::Instance& instance) {
    return (instance.cut >> shader::cut_wall_shift & shader::cut_wall_bits) != 0;
}

}  // namespace

// What an update finds.
struct RayScene::Gathered {
    std::map<const Geometry*, Shape> shapes;
    std::map<MeshKey, Mesh> meshes;
    std::vector<MeshKey> stale;
    std::vector<std::pair<std::uint32_t, gpu::AccelerationInstance>> instances;
    std::vector<Box> boxes;  // of those
    bool regroups = false;
    std::vector<ComputePass> displacements;
    std::vector<std::uint32_t> dropped;
};

const RayScene::Shape& RayScene::shape_of(FrameGraph& graph, const std::shared_ptr<const Geometry>& geometry,
                                          Gathered& found) {
    found.shapes.insert(kept_.shapes.extract(geometry.get()));
    const auto [shape, is_new] = found.shapes.try_emplace(geometry.get(), geometry);
    if (is_new) {
        shape->second.indices = kept_.word_ranges.allocate(geometry->indices.size());
        const gpu::BufferRange indices = graph.upload(bytes_of(geometry->indices));
        kept_.words.write(indices, {{0, 4ull * shape->second.indices.first, indices.size}});
    }
    return shape->second;
}

const RayScene::Mesh& RayScene::mesh_of(const MeshKey& key, bool has_moved, Gathered& found) {
    if (const auto met = found.meshes.find(key); met != found.meshes.end()) return met->second;
    found.meshes.insert(kept_.meshes.extract(key));
    const auto [mesh, is_new] = found.meshes.try_emplace(key);
    if (is_new) mesh->second.id = kept_.mesh_ids.allocate(1).first;
    if (is_new && key.displaced_slot)
        mesh->second.vertices = kept_.word_ranges.allocate(9 * key.geometry->positions.size());
    if (is_new || has_moved) found.stale.push_back(key);
    return mesh->second;
}

// False if it has no area to hit.
bool RayScene::place(const GpuScene& scene, std::uint32_t slot, std::uint32_t mesh, std::uint32_t place,
                     Gathered& found) const {
    const Batches::Batch& batch = *scene.batches().batch_of(slot);
    const shader::Instance& instance = scene.batches().instance(slot);
    const std::optional<Mat3> axes = invertible(instance.axes);
    if (!axes) return false;
    const std::uint32_t kinds = kinds_of(batch.state, kept_.materials.at({batch.state.program, batch.state.coverage}));
    const Vec3 translation(DVec3(instance.translation_high) + DVec3(instance.translation_low) - kept_.origin);
    found.instances.push_back({place,
                               {transpose(glm::mat4x3((*axes)[0], (*axes)[1], (*axes)[2], translation)),
                                kinds << 24 | slot, when(!is_backed(batch), gpu::hit_from_behind), mesh}});
    const shader::Geometry& record = scene.pool().record(batch.record);
    const Vec3 center = *axes * record.center + translation;
    const Vec3 reach = Mat3(abs((*axes)[0]), abs((*axes)[1]), abs((*axes)[2])) * record.half_size;
    found.boxes.push_back({center - reach, center + reach});
    return true;
}

void RayScene::gather_batch(FrameGraph& graph, const GpuScene& scene, const Batches::Batch& batch, Gathered& found) {
    const DrawState& state = batch.state;
    const std::shared_ptr<const Geometry>& geometry = batch.geometry->source->geometry;
    const std::uint32_t indices = shape_of(graph, geometry, found).indices.first;
    const bool has_holes = may_have_holes(scene.materials(), state.program, state.coverage);
    kept_.features |= kinds_of(state, has_holes) | when(state.displaces, shader::has_displaced) |
                      when(is_backed(batch), shader::has_backed);
    kept_.materials[{state.program, state.coverage}] = has_holes;

    std::vector<std::uint32_t> slots = scene.batches().slots_of(batch);
    std::erase_if(slots, [&](std::uint32_t slot) { return is_spare_cap(scene.batches().instance(slot)); });
    const bool is_posed = scene.pool().record(batch.record).deformed != 0;
    for (const std::uint32_t slot : slots) {
        const MeshKey key{geometry.get(), batch.record, state.displaces ? std::optional(slot) : std::nullopt, is_posed};
        const Mesh& mesh = mesh_of(key, state.displaces || (is_posed && batch.revision > kept_.revision), found);
        kept_.targets.set(slot, {indices, mesh.vertices.first, mesh.vertices.first + mesh.vertices.count / 3,
                                 when(state.double_sided, shader::target_double_sided) |
                                     when(state.cut == Cut::surface, shader::target_cut)});
        const auto next = static_cast<std::uint32_t>(found.instances.size());
        kept_.slots[slot] = {state, key, place(scene, slot, mesh.id, next, found) ? std::optional(next) : std::nullopt};
    }
    if (!state.displaces || slots.empty()) return;
    const auto vertex_count = static_cast<std::uint32_t>(geometry->positions.size());
    found.displacements.push_back(
        {.name = "displace",
         .pipeline = {.shaders = {"tracing/displace.comp"}, .code = scene.materials().code_of(state.program)},
         .slots = {{"slots", graph.upload(bytes_of(slots))}},
         .params = push_constants(shader::DisplaceParams{vertex_count}),
         .groups = divide_up<std::size_t>(slots.size() * vertex_count, shader::ray_group_size)});
}

RayScene::Gathered RayScene::gather(FrameGraph& graph, const GpuScene& scene) {
    if (scene.batches().slot_count() > most_slots) fail("rays can see {} objects", most_slots);
    Gathered found;
    kept_.features = 0;
    kept_.materials.clear();
    const std::vector<Placement> before =
        std::exchange(kept_.slots, std::vector<Placement>(scene.batches().slot_count()));
    for (const Batches::Batch& batch : scene.batches().all()) {
        if (batch.state.topology == Topology::triangles) gather_batch(graph, scene, batch, found);
    }

    // The old groups serve while the same instances are in the same places of the list, and have not scattered.
    found.regroups = !kept_.revision || found.instances.empty() || found.instances.size() != kept_.instance_count;
    kept_.instance_count = found.instances.size();
    kept_.travelled = 0.0;
    for (std::size_t slot = 0; slot < kept_.slots.size() && !found.regroups; ++slot) {
        Placement& now = kept_.slots[slot];
        if (!now.place) continue;
        found.regroups = slot >= before.size() || before[slot].place != now.place;
        if (found.regroups) break;
        now.grouped_at = before[slot].grouped_at;
        kept_.travelled += now.travelled = distance(now.grouped_at, found.boxes[*now.place].center());
    }
    found.regroups |= kept_.travelled > kept_.leeway;
    if (found.regroups) {
        Box all;
        for (Placement& now : kept_.slots) {
            if (!now.place) continue;
            now.grouped_at = found.boxes[*now.place].center();
            now.travelled = 0.0f;
            all.add({now.grouped_at, now.grouped_at});
        }
        // On average, each has then gone about as far as its neighbours are.
        kept_.leeway = found.boxes.empty() ? 0.0 : 0.25 * distance(all.min, all.max) * std::sqrt(found.boxes.size());
        kept_.travelled = 0.0;
    }

    // What was not met again is gone.
    for (const Shape& shape : std::views::values(kept_.shapes)) kept_.word_ranges.free(shape.indices);
    for (const Mesh& mesh : std::views::values(kept_.meshes)) {
        kept_.word_ranges.free(mesh.vertices);
        kept_.mesh_ids.free({mesh.id, 1});
        found.dropped.push_back(mesh.id);
    }
    kept_.shapes = std::move(found.shapes);
    kept_.meshes = std::move(found.meshes);
    return found;
}

std::optional<RayScene::Gathered> RayScene::follow_moves(const GpuScene& scene) {
    const auto changed = scene.batches().changed_since(kept_.revision.value_or(0));
    if (!changed) return std::nullopt;
    std::vector slots(std::from_range, *changed);
    std::ranges::sort(slots);
    slots.erase(std::ranges::unique(slots).begin(), slots.end());

    Gathered found;
    for (const std::uint32_t slot : slots) {
        const Batches::Batch* batch = scene.batches().batch_of(slot);
        if (!batch || slot >= kept_.slots.size()) return std::nullopt;
        Placement& known = kept_.slots[slot];
        const bool is_seen =
            batch->state.topology == Topology::triangles && !is_spare_cap(scene.batches().instance(slot));
        if (!is_seen && !known.mesh.geometry) continue;
        const bool is_same = is_seen && batch->state == known.state && batch->record == known.mesh.record &&
                             batch->geometry->source->geometry.get() == known.mesh.geometry &&
                             (scene.pool().record(batch->record).deformed != 0) == known.mesh.is_posed;
        if (!is_same || !known.place || !place(scene, slot, kept_.meshes.at(known.mesh).id, *known.place, found))
            return std::nullopt;
        if (known.mesh.is_posed) found.stale.push_back(known.mesh);
        const float travelled = distance(known.grouped_at, found.boxes.back().center());
        kept_.travelled += travelled - std::exchange(known.travelled, travelled);
    }
    std::ranges::sort(found.stale);
    found.stale.erase(std::ranges::unique(found.stale).begin(), found.stale.end());
    return kept_.travelled > kept_.leeway ? std::nullopt : std::optional(std::move(found));
}

// Once the words have their address.
HierarchyUpdate RayScene::describe(const GeometryPool& pool, Gathered found) {
    HierarchyUpdate update{.dropped = std::move(found.dropped),
                           .instances = std::move(found.instances),
                           .pool_address = pool.address(),
                           .words_address = kept_.words.address()};
    if (found.regroups) update.boxes = std::move(found.boxes);
    for (const MeshKey& key : found.stale) {
        const Mesh& mesh = kept_.meshes.at(key);
        update.meshes.push_back({mesh.id, key.geometry,
                                 key.displaced_slot ? mesh.vertices.first : pool.record(key.record).streams.positions,
                                 kept_.shapes.at(key.geometry).indices.first, key.displaced_slot.has_value(),
                                 key.is_posed || key.displaced_slot});
    }
    return update;
}

bool RayScene::must_gather(const GpuScene& scene) const {
    const auto has_other_holes = [&](const auto& entry) {
        return may_have_holes(scene.materials(), entry.first.first, entry.first.second) != entry.second;
    };
    return !kept_.revision ||
           ((kept_.features & shader::has_displaced) && kept_.update_count != scene.update_count()) ||
           std::ranges::any_of(kept_.materials, has_other_holes);
}

Slots RayScene::add_passes(FrameGraph& graph, const SceneResources& resources, const View& view, RayBackend backend) {
    const GpuScene& scene = resources.gpu;
    require(backend, graph.device.capabilities());
    if (backend != kept_.backend) {
        kept_ = {backend, backend == RayBackend::bvh ? make_own_hierarchy() : make_device_hierarchy()};
        kept_.word_ranges.allocate(1);  // place 0 stands for none
    }
    const DVec3 origin = follow(kept_.origin, view.origin, resources.bounds);
    bool gathers = std::exchange(kept_.origin, origin) != origin;
    std::optional<Gathered> found;
    if (!gathers && kept_.revision && kept_.revision != scene.batches().revision()) {
        found = follow_moves(scene);
        gathers = !found;
    }
    if (gathers || must_gather(scene)) found = gather(graph, scene);

    const BufferId words = kept_.words.flush(graph, "ray words", 4ull * kept_.word_ranges.end());
    const auto [high, low] = split(origin);
    const Slots slots =
        shared(Slots{{"ray_words", words},
                     {"ray_targets", kept_.targets.flush(graph, "ray targets")},
                     {"ray_globals", graph.upload_value(shader::RayGlobals{high, low, kept_.words.address()})}});
    if (!found) return slots + kept_.hierarchy->add_passes(graph, std::nullopt);

    for (ComputePass& pass : found->displacements) {
        pass.slots = pass.slots + Slots{{"", words, Mode::modify}, slot_of(graph, view)} + slots + resources.geometry +
                     resources.materials;
        graph.add_compute(std::move(pass));
    }
    HierarchyUpdate update = describe(scene.pool(), std::move(*found));
    update.inputs = slots + resources.geometry;
    kept_.revision = scene.batches().revision();
    kept_.update_count = scene.update_count();
    return slots + kept_.hierarchy->add_passes(graph, std::move(update));
}

void RayScene::specialise(const GpuScene& scene, const CutterTable& cutters, std::uint32_t carried,
                          gpu::PipelineDesc& pipeline) const {
    const MaterialTable& materials = scene.materials();
    std::map<std::uint32_t, const Shader*> programs;
    MaterialFeatures all;
    for (const auto& [program, coverage] : std::views::keys(kept_.materials)) {
        const MaterialFeatures features = materials.features(program, coverage);
        carried |= scene.carried_for(features, materials.shader_of(program));
        all = {all.maps | features.maps, all.layers | features.layers};
        if (program != 0) programs[program] = materials.shader_of(program);
    }
    pipeline.constants.append_range(gpu::Constants{{"carried", carried},
                                                   {"possible_maps", all.maps},
                                                   {"possible_layers", all.layers},
                                                   {"ray_features", kept_.features}});
    Extras extras = switch_between(programs);
    if (cutters.has_receivers()) {
        extras.preamble += cutters.shapes().preamble + "#define CUT\n";
        extras.includes.insert_range(cutters.shapes().includes);
    }
    if (kept_.backend == RayBackend::query) extras.preamble += "#define RAYS_QUERY\n";
    if (kept_.backend == RayBackend::pipeline) {
        extras.preamble += "#define RAYS_PIPELINE\n";
        extras.generates_rays = true;
        pipeline.shaders = {pipeline.shaders[0], "tracing/backends/report.rmiss", "tracing/backends/report.rchit"};
    }
    pipeline.code = builds_.get(extras);
}

}  // namespace lambent
