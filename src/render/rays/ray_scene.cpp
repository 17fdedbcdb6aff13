#include "render/rays/ray_scene.h"

#include "core/math.h"
#include "core/text.h"
#include "render/code/switch.h"
#include "render/geometry/program.h"

namespace lambent {
namespace {

static_assert(gpu::ray_group_size == shader::ray_group_size);

constexpr std::uint32_t most_slots = 1 << 24;  // that a hit can name

// On lavapipe our own hierarchy is the faster, and builds far sooner.
RayBackend choose_backend(RayBackend wanted, const gpu::Capabilities& device) {
    if (wanted == RayBackend::query && !device.ray_queries)
        throw Error(text("rays.backend: {} has no ray queries", device.info.name), Error::Kind::device);
    if (wanted == RayBackend::pipeline && !device.ray_pipelines)
        throw Error(text("rays.backend: {} has no ray-tracing pipelines", device.info.name), Error::Kind::device);
    if (wanted != RayBackend::automatic) return wanted;
    if (device.info.is_cpu || !device.accelerates_rays()) return RayBackend::bvh;
    return device.ray_queries ? RayBackend::query : RayBackend::pipeline;
}

// It stays in the scene and near the eye, where floats must be finest.
DVec3 follow(const DVec3& origin, const DVec3& eye, const Bounds& scene) {
    constexpr double leash = 256.0;  // metres
    if (scene.empty()) return origin;
    const DVec3 wanted = clamp(eye, scene.min, scene.max);
    return distance(origin, wanted) > std::min(2.0 * scene.radius(), leash) ? wanted : origin;
}

bool may_have_holes(const MaterialTable& materials, std::uint32_t program, Coverage coverage) {
    const Shader* code = materials.shader_of(program);
    return (materials.features(program, coverage).layers & shader::layer_mask) || (code && code->mentions("discard"));
}

std::uint32_t kinds_of(const DrawState& state, bool has_holes) {
    const std::uint32_t kind = state.cut == Cut::cap                    ? shader::kind_cap
                               : has_holes || state.cut == Cut::surface ? shader::kind_perforated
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

// Whether instances have on average gone as far as their neighbours are, so that the old groups make bad boxes.
bool have_scattered(std::span<const std::pair<std::uint32_t, Vec3>> before,
                    std::span<const std::pair<std::uint32_t, Vec3>> now) {
    if (!std::ranges::equal(std::views::keys(before), std::views::keys(now))) return true;
    Box all;
    double travelled = 0.0;
    for (const auto& [was, is] : std::views::zip(std::views::values(before), std::views::values(now))) {
        all.add({was, was});
        travelled += distance(was, is);
    }
    return travelled > 0.25 * distance(all.min, all.max) * std::sqrt(now.size());
}

}  // namespace

// What one walk over the batches finds.
struct RayScene::Gathered {
    std::map<const Geometry*, Shape> shapes;
    std::map<MeshKey, Mesh> meshes;
    std::vector<MeshKey> stale;
    std::vector<gpu::AccelerationInstance> instances;
    std::vector<Box> boxes;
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

void RayScene::gather_batch(const FrameContext& frame, const Batches::Batch& batch, Gathered& found) {
    const GpuScene& scene = frame.scene;
    const DrawState& state = batch.state;
    const std::shared_ptr<const Geometry>& geometry = batch.geometry->source->geometry;
    const shader::Geometry& record = scene.pool().record(batch.record);
    const std::uint32_t indices = shape_of(frame.graph, geometry, found).indices.first;
    const bool has_holes = may_have_holes(scene.materials(), state.program, state.coverage);
    const std::uint32_t kinds = kinds_of(state, has_holes);
    const bool is_backed = geometry->is_backed && state.cut != Cut::cap;
    kept_.features |= kinds | when(state.displaces, shader::has_displaced) | when(is_backed, shader::has_backed);
    kept_.materials[{state.program, state.coverage}] = has_holes;

    std::vector<std::uint32_t> slots = scene.batches().slots_of(batch);
    // Rays need only one of the copies that a transparent cap has.
    std::erase_if(slots, [&](std::uint32_t slot) {
        return (scene.batches().instance(slot).cut >> shader::cut_wall_shift & shader::cut_wall_bits) != 0;
    });
    const bool is_posed = record.deformed != 0;
    for (const std::uint32_t slot : slots) {
        const Mesh& mesh =
            mesh_of({geometry.get(), batch.record, state.displaces ? std::optional(slot) : std::nullopt, is_posed},
                    state.displaces || (is_posed && batch.revision > kept_.revision), found);
        kept_.targets.set(slot, {indices, mesh.vertices.first, mesh.vertices.first + mesh.vertices.count / 3,
                                 when(state.double_sided, shader::target_double_sided) |
                                     when(state.cut == Cut::surface, shader::target_cut)});
        const shader::Instance& instance = scene.batches().instance(slot);
        const std::optional<Mat3> axes = invertible(instance.axes);
        if (!axes) continue;
        const Vec3 translation(DVec3(instance.translation_high) + DVec3(instance.translation_low) - kept_.origin);
        found.instances.push_back({transpose(glm::mat4x3((*axes)[0], (*axes)[1], (*axes)[2], translation)),
                                   kinds << 24 | slot, when(!is_backed, gpu::hit_from_behind), mesh.id});
        const Vec3 center = *axes * record.center + translation;
        const Vec3 reach = Mat3(abs((*axes)[0]), abs((*axes)[1]), abs((*axes)[2])) * record.half_size;
        found.boxes.push_back({center - reach, center + reach});
    }
    if (!state.displaces || slots.empty()) return;
    const auto vertex_count = static_cast<std::uint32_t>(geometry->positions.size());
    found.displacements.push_back(
        {.name = "displace",
         .pipeline = {.shaders = {"rays/displace.comp"}, .code = scene.materials().code_of(state.program)},
         .slots = {{"slots", frame.graph.upload(bytes_of(slots))}},
         .params = push_constants(shader::DisplaceParams{vertex_count}),
         .groups = divide_up<std::size_t>(slots.size() * vertex_count, shader::ray_group_size)});
}

RayScene::Gathered RayScene::gather(const FrameContext& frame) {
    if (frame.scene.batches().slot_count() > most_slots) fail("rays can see {} objects", most_slots);
    Gathered found;
    kept_.features = 0;
    kept_.materials.clear();
    for (const Batches::Batch& batch : frame.scene.batches().all()) {
        if (batch.state.topology == Topology::triangles) gather_batch(frame, batch, found);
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

// Once the words have their address.
HierarchyUpdate RayScene::describe(const FrameContext& frame, Gathered found) {
    HierarchyUpdate update{.dropped = std::move(found.dropped), .instances = std::move(found.instances)};
    const GeometryPool& pool = frame.scene.pool();
    for (const MeshKey& key : found.stale) {
        const Mesh& mesh = kept_.meshes.at(key);
        update.meshes.push_back({mesh.id, key.geometry,
                                 key.displaced_slot ? kept_.words.address() + 4ull * mesh.vertices.first
                                                    : pool.address() + 4ull * pool.record(key.record).streams.positions,
                                 kept_.words.address() + 4ull * kept_.shapes.at(key.geometry).indices.first,
                                 key.is_posed || key.displaced_slot});
    }
    std::vector<std::pair<std::uint32_t, Vec3>> places;
    for (const auto& [instance, box] : std::views::zip(update.instances, found.boxes))
        places.emplace_back(instance.id_and_mask % most_slots, box.center());
    if (!kept_.revision || places.empty() || have_scattered(kept_.grouped, places)) {
        kept_.grouped = std::move(places);
        update.boxes = std::move(found.boxes);
    }
    return update;
}

bool RayScene::is_behind(const GpuScene& scene) const {
    const auto has_other_holes = [&](const auto& entry) {
        return may_have_holes(scene.materials(), entry.first.first, entry.first.second) != entry.second;
    };
    return kept_.revision != scene.batches().revision() || std::ranges::any_of(kept_.materials, has_other_holes) ||
           ((kept_.features & shader::has_displaced) && kept_.sync_count != scene.sync_count());
}

Slots RayScene::add_passes(const FrameContext& frame, const View& view) {
    FrameGraph& graph = frame.graph;
    const GpuScene& scene = frame.scene;
    const RayBackend backend = choose_backend(frame.settings.rays.backend, graph.device.capabilities());
    if (backend != kept_.backend) {
        kept_ = {backend, backend == RayBackend::bvh ? make_own_hierarchy() : make_device_hierarchy()};
        kept_.word_ranges.allocate(1);  // place 0 stands for none
    }

    const DVec3 origin = follow(kept_.origin, view.origin, frame.bounds);
    const bool is_stale = std::exchange(kept_.origin, origin) != origin || is_behind(scene);
    Gathered found = is_stale ? gather(frame) : Gathered();

    const BufferId words = kept_.words.flush(graph, "ray words", 4ull * kept_.word_ranges.end());
    const auto [high, low] = split(origin);
    const Slots slots{{"ray_words", words},
                      {"ray_targets", kept_.targets.flush(graph, "ray targets")},
                      {"ray_globals", graph.upload_value(shader::RayGlobals{high, low, kept_.words.address()})}};
    if (!is_stale) return slots + kept_.hierarchy->add_passes(graph, std::nullopt);

    for (ComputePass& pass : found.displacements) {
        pass.slots = pass.slots +
                     Slots{{"ray_words", words, Mode::modify}, {"view", graph.upload_value(view.record())}} + slots +
                     frame.slots.geometry + frame.slots.materials;
        graph.add_compute(std::move(pass));
    }
    HierarchyUpdate update = describe(frame, std::move(found));
    update.inputs = frame.slots.geometry + Slots{{"ray_words", words}};
    kept_.revision = scene.batches().revision();
    kept_.sync_count = scene.sync_count();
    return slots + kept_.hierarchy->add_passes(graph, std::move(update));
}

void RayScene::specialise(const FrameContext& frame, gpu::PipelineDesc& pipeline) const {
    const MaterialTable& materials = frame.scene.materials();
    std::map<std::uint32_t, const Shader*> programs;
    for (const auto& [program, coverage] : std::views::keys(kept_.materials)) {
        const MaterialFeatures features = materials.features(program, coverage);
        pipeline.constants[0] |= carried_for(frame, features, materials.shader_of(program));
        pipeline.constants[1] |= features.maps;
        pipeline.constants[2] |= features.layers;
        if (program != 0) programs[program] = materials.shader_of(program);
    }
    pipeline.constants[8] = kept_.features;

    Extras extras = switch_between(programs);
    if (const CutterTable& cutters = frame.scene.cutters(); cutters.has_receivers()) {
        extras.preamble += cutters.shapes().preamble + "#define CUT\n";
        extras.includes.insert_range(cutters.shapes().includes);
    }
    if (kept_.backend == RayBackend::query) extras.preamble += "#define RAYS_QUERY\n";
    if (kept_.backend == RayBackend::pipeline) {
        extras.preamble += "#define RAYS_PIPELINE\n";
        extras.generates_rays = true;
        pipeline.shaders = {pipeline.shaders[0], "rays/report.rmiss", "rays/report.rchit"};
    }
    pipeline.code = builds_.get(extras);
}

}  // namespace lambent
