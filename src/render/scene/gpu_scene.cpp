#include "render/scene/gpu_scene.h"

#include <algorithm>
#include <glm/gtc/packing.hpp>

#include "assets/geometry.h"
#include "core/math.h"
#include "core/text.h"
#include "render/flat/flat_scene.h"
#include "scene/label.h"
#include "scene/parameters.h"

namespace lambent {

GpuScene::GpuScene(const GpuSceneOptions& chosen, ShaderBuilds& builds)
    : options(chosen),
      pool_(chosen.meshlets),
      materials_(chosen.anisotropy, builds),
      flat_(std::make_unique<FlatScene>(materials_)) {}

GpuScene::~GpuScene() = default;

void GpuScene::sync(const Scene& scene, std::optional<std::span<const Change>> changes, bool has_new_builds) {
    ++sync_count_;
    disturbed_.clear();
    motions_.clear();
    for (const std::uint32_t slot : std::exchange(moved_slots_, {})) batches_.set_motion(slot, 0);
    std::vector<Entity> objects;
    std::set<Entity> materials;
    bool lights = !changes;
    for (const Change& change : changes.value_or(std::span<const Change>())) {
        if (change.drawing || change.material) objects.push_back(change.entity);
        if (change.material) materials.insert(change.entity);
        lights |= change.light;
    }

    // A mesh that goes takes its own material with it, which is then no reason to look at the others.
    for (const Entity entity : objects) {
        if (!scene.contains(entity)) sync_object(scene, entity);
    }
    auto stale = !changes || default_shaders_ != scene.settings.shaders ? Stale::all
                 : has_new_builds                                       ? Stale::coded
                                                                        : Stale::none;
    if (default_shaders_ != scene.settings.shaders) warn_of_idle(default_shaders_ = scene.settings.shaders);
    for (const Entity owner : materials) {
        stale = std::max(stale, materials_.update(scene, owner));
        if (materials_.shapes_shadows(owner)) disturbed_.push_back(scene.bounds());
    }
    if (stale == Stale::all) objects.append_range(scene.all<Mesh>());
    if (stale == Stale::coded) objects.append_range(coded_);
    if (stale != Stale::none) sync_sky(scene);
    std::ranges::sort(objects);
    objects.erase(std::ranges::unique(objects).begin(), objects.end());
    for (const Entity entity : objects) sync_object(scene, entity);
    batches_.sweep();
    sync_emitters(scene, materials_, emitters_);
    flat_->sync(scene, changes, stale != Stale::none);
    if (lights) sync_lights(scene);
    past_time_ = std::exchange(time_, scene.time());
    if (cutters_.sync(scene, materials_, past_time_ != time_)) {
        for (const Entity entity : receivers_) disturbed_.push_back(objects_.at(entity.id).caster);
    }
    if (past_time_ == time_) return;
    for (const Entity entity : restless_) disturbed_.push_back(objects_.at(entity.id).caster);
}

bool GpuScene::shows_cameras() const {
    return !screens_.empty() || !flat_->cameras().empty();
}

void GpuScene::sync_sky(const Scene& scene) {
    const ShaderSettings& shaders = scene.settings.shaders;
    MaterialTable::Entry* before =
        std::exchange(sky_, materials_.acquire_parameters(scene, shaders.sky, "sky", shaders.parameters));
    if (before) materials_.release(*before);
}

// What the entity uses now is acquired before what it used is released, so that what stays is not uploaded again.
void GpuScene::sync_object(const Scene& scene, Entity entity) {
    Object before;
    if (auto known = objects_.extract(entity.id)) before = std::move(known.mapped());
    for (Part& cap : std::views::reverse(before.caps)) remove_copies(cap);
    solid_numbers_.free(before.solids);
    for (Part& part : std::views::reverse(before.parts)) {
        if (tracks_motion) {
            for (const std::uint32_t slot : part.slots) part.past.push_back(batches_.instance(slot));
        }
        remove_copies(part);
    }
    if (const auto mirror = mirrors_.extract(entity)) mirror_indices_.free({mirror.mapped().index, 1});
    screens_.erase(entity);
    coded_.erase(entity);
    restless_.erase(entity);
    receivers_.erase(entity);
    if (!before.caster.empty()) disturbed_.push_back(before.caster);

    if (scene.contains(entity) && scene.get<Mesh>(entity) && scene.is_visible(entity))
        add_object(scene, entity, before);
    if (sync_count_ > 1 && !is_reshuffled_) {
        const auto now = objects_.find(entity.id);
        is_reshuffled_ = now == objects_.end()
                             ? !before.parts.empty()
                             : !std::ranges::equal(now->second.parts, before.parts, {}, &Part::slots, &Part::slots);
    }
    for (const Part& part : before.parts) {
        if (part.deformed) pool_.release(*part.deformed);
        pool_.release(*part.geometry);
        materials_.release(*part.material);
    }
    if (before.cap_material) materials_.release(*before.cap_material);
    if (before.groups) cutters_.release(*before.groups);
}

void GpuScene::add_object(const Scene& scene, Entity entity, Object& before) {
    const Mesh& mesh = *scene.get<Mesh>(entity);
    std::uint32_t flags = (mesh.receives_shadows ? 0 : shader::instance_unshadowed) |
                          (mesh.receives_lights ? 0 : shader::instance_unlit) |
                          (mesh.receives_sky ? 0 : shader::instance_skyless);
    PlacedMirror* mirror = scene.get<Mirror>(entity) ? &mirrors_[entity] : nullptr;
    if (mirror) {
        if (mirrors_.size() > shader::max_mirrors)
            fail("{}: a scene may have {} mirrors", label_of(scene, entity), shader::max_mirrors);
        mirror->index = mirror_indices_.allocate(1).first;
        flags |= (mirror->index + 1) << shader::instance_mirror_shift;
    }

    Object& object = objects_[entity.id];
    const Receiver* receiver = receiver_of(scene, entity);
    const std::uint32_t set = receiver ? cutters_.acquire(object.groups.emplace(receiver->groups)) : 0;
    for (const auto& [index, pose] : std::views::enumerate(pose_of(scene, entity).parts)) {
        if (pose.source->geometry->indices.empty()) continue;
        Part& part =
            object.parts.emplace_back(index, &pool_.acquire(pose.source), &materials_.acquire(scene, entity, index));
        const std::size_t place = object.parts.size() - 1;
        Part* was = place < before.parts.size() && before.parts[place].geometry == part.geometry ? &before.parts[place]
                                                                                                 : nullptr;
        const bool keeps_room = (pose.skinned || pose.morphed) && was && was->deformed;
        if (pose.skinned || pose.morphed) {
            part.deformed = keeps_room ? std::exchange(was->deformed, {}) : pool_.acquire_deformed(*part.geometry);
            posed_.insert(entity);
        }
        part.state = part.material->state;
        part.state.cut = receiver ? Cut::surface : Cut::none;
        add_copies(scene, entity, part, flags, set);
        if (was && was->past.size() == part.slots.size()) note_motion(part, *was, keeps_room);
        const MaterialTable::Entry& material = *part.material;
        if (shader_in_slot(scene, entity, index)) coded_.insert(entity);
        if (mirror) mirror->double_sided |= material.state.double_sided;
        if (!material.cameras.empty()) screens_[entity].append_range(material.cameras);
        if (!mesh.casts_shadows || material.state.is_transparent()) continue;
        object.caster.add(grown(pose_of(scene, entity).world_bounds, material.reach()));
        if (material.build && material.shapes_shadows()) restless_.insert(entity);
    }
    if (receiver) receivers_.insert(entity);
    if (receiver && receiver->capped) add_caps(scene, entity, before, flags, set);
    if (sync_count_ > 1 && !object.caster.empty()) disturbed_.push_back(object.caster);
}

void GpuScene::add_caps(const Scene& scene, Entity entity, const Object& before, std::uint32_t flags,
                        std::uint32_t set) {
    Object& object = objects_.at(entity.id);
    const bool is_known =
        !before.closed.empty() && std::ranges::equal(object.parts, before.parts, {}, &Part::geometry, &Part::geometry);
    std::vector<const Geometry*> geometries;
    geometries.reserve(object.parts.size());
    for (const Part& part : object.parts) geometries.push_back(part.geometry->source->geometry.get());
    object.closed = is_known ? before.closed : find_closed(geometries);
    if (!std::ranges::contains(object.closed, true)) return;

    object.solids = solid_numbers_.allocate(count_copies(scene, entity));
    if (solid_numbers_.end() > shader::max_solids) fail("a scene may have {} capped meshes", shader::max_solids);
    const Entity owner = receiver_of(scene, entity)->cap_material;
    object.cap_material = materials_.acquire_own(scene, owner);
    if (object.cap_material && scene.get<Material>(owner)->shader) coded_.insert(entity);
    for (const auto& [part, is_closed] : std::views::zip(object.parts, object.closed)) {
        // A cap must be displaced as its surface is.
        const bool is_mapped = object.cap_material && !part.state.displaces;
        Part cap{part.index, part.geometry, is_mapped ? object.cap_material : part.material, part.deformed};
        cap.state = cap.material->state;
        cap.state.displaces = part.state.displaces;
        cap.state.cut = Cut::cap;
        const bool is_clear = cap.state.is_transparent();
        const std::uint32_t cut = set | when(is_mapped, shader::cut_mapped) |
                                  when(is_clear && cap.state.double_sided, shader::cut_two_sided) |
                                  object.solids.first << shader::cut_solid_shift;
        // Through a cap that is transparent, those behind it show too.
        for (std::uint32_t wall = 0; is_closed && wall <= when(is_clear, shader::cut_wall_bits); ++wall)
            add_copies(scene, entity, object.caps.emplace_back(cap), flags, cut | wall << shader::cut_wall_shift);
    }
}

void GpuScene::add_copies(const Scene& scene, Entity entity, Part& part, std::uint32_t flags, std::uint32_t cut) {
    const Mesh& mesh = *scene.get<Mesh>(entity);
    const PartPose& pose = pose_of(scene, entity).parts[part.index];
    const Geometry& geometry = *pose.source->geometry;
    const bool is_solid = geometry.topology == Topology::triangles;
    const std::uint32_t record = part.deformed ? part.deformed->record : part.geometry->record;
    const std::uint32_t material =
        part.material->index | flags | (is_solid || !geometry.normals.empty() ? 0 : shader::instance_unlit);
    part.colored = !geometry.colors.empty();
    part.slots.reserve(count_copies(scene, entity));
    for_each_copy(scene, entity, pose, [&](const Copy& copy) {
        const bool mirrored = determinant(DMat3(copy.world_from_part)) < 0.0;
        Batches::Batch*& batch = part.batches[mirrored];
        if (!batch) {
            DrawState state = part.state;
            state.topology = geometry.topology;
            state.double_sided &= !geometry.is_backed;
            state.casts_shadows = mesh.casts_shadows && is_solid;
            state.mirrored = mirrored;
            batch = &batches_.batch_for(state, record, *part.geometry);
        }
        const auto [high, low] = split(DVec3(copy.world_from_part[3]));
        const shader::Instance instance{Mat3(copy.world_from_part),
                                        high,
                                        low,
                                        record,
                                        material | (mirrored ? shader::instance_mirrored : 0),
                                        std::bit_cast<glm::uvec2>(glm::packHalf(copy.color)),
                                        copy.region,
                                        part.state.displaces ? part.material->reach() : 0.0f,
                                        0,
                                        cut};
        cut += 1 << shader::cut_solid_shift;
        part.slots.push_back(
            batches_.add(*batch, instance, grown(pose.bounds.transformed(copy.world_from_part), instance.reach)));
        part.colored |= copy.color != Copy{}.color;
        part.cropped |= copy.region != Copy{}.region;
    });
    colored_ += part.colored;
    cropped_ += part.cropped;
}

void GpuScene::note_motion(const Part& part, const Part& before, bool has_past_positions) {
    const Range room = has_past_positions ? part.deformed.value_or(DeformedGeometry{}).range : Range{};
    const std::uint32_t positions = room.first + room.count / shader::deformed_words * shader::past_positions_offset;
    for (const auto& [slot, past] : std::views::zip(part.slots, before.past)) {
        const shader::Instance& now = batches_.instance(slot);
        const Vec3 shift =
            (past.translation_high - now.translation_high) + (past.translation_low - now.translation_low);
        if (positions == 0 && shift == Vec3(0.0f) && past.axes == now.axes) continue;
        motions_.push_back({past.axes, shift, positions});
        moved_slots_.push_back(slot);
        batches_.set_motion(slot, motions_.size());
    }
}

void GpuScene::remove_copies(Part& part) {
    for (const std::uint32_t slot : std::views::reverse(part.slots)) {
        batches_.remove(*part.batches[(batches_.instance(slot).material & shader::instance_mirrored) != 0], slot);
    }
    colored_ -= part.colored;
    cropped_ -= part.cropped;
}

void GpuScene::for_each_slot(const std::function<void(const SlotOwner&, std::uint32_t)>& visit) const {
    for (const auto& [id, object] : objects_) {
        for (const Part& part : std::array{std::span(object.parts), std::span(object.caps)} | std::views::join) {
            for (const auto& [copy, slot] : std::views::enumerate(part.slots))
                visit({{id}, part.index, static_cast<std::size_t>(copy)}, slot);
        }
    }
}

void GpuScene::sync_lights(const Scene& scene) {
    suns_.clear();
    lamps_.clear();
    for (const Entity entity : scene.all<Light>()) {
        if (!scene.is_visible(entity)) continue;
        const DMat4& world = scene.world_from_local(entity);
        const Light& light = *scene.get<Light>(entity);
        (light.kind == LightKind::sun ? suns_ : lamps_)
            .push_back({entity, light, world[3], normalize_or(-DVec3(world[2]), DVec3(0, 0, -1))});
    }
}

SceneSlots GpuScene::add_passes(FrameGraph& graph, const Scene& scene, std::size_t copies_that_pay,
                                shader::Globals globals) {
    batches_.arrange(copies_that_pay, pool_.prepare(graph.device, copies_that_pay));

    Deformations deformations;
    for (const Entity entity : std::exchange(posed_, {})) {
        const MeshPose& pose = pose_of(scene, entity);
        float joint_scale = 0.0f;
        for (const Mat4& joint : pose.part_from_bind) joint_scale = std::max(joint_scale, longest_axis(Mat3(joint)));
        for (const Part& part : objects_.at(entity.id).parts) {
            if (!part.deformed) continue;
            const PartPose& own = pose.parts[part.index];
            deformations.add(*part.geometry,
                             pool_.pose(*part.deformed, *part.geometry, own.bounds, own.skinned ? joint_scale : 1.0f),
                             std::span(pose.part_from_bind).first(own.skinned ? own.source->of_joint.size() : 0),
                             scene.get<Mesh>(entity)->morph_weights);
        }
    }

    SceneSlots slots{pool_.flush(graph) + batches_.flush_instances(graph), batches_.flush_tables(graph)};
    slots.materials = materials_.flush(graph, scene, slots.camera_textures);
    slots.geometry.push_back({"motions", graph.upload(bytes_of(motions_))});
    globals.past_time = static_cast<float>(past_time_);
    globals.pool = pool_.address();
    globals.instances = batches_.address();
    slots.geometry.push_back({"globals", graph.upload_value(globals)});
    deformations.add_pass(graph, slots.geometry);
    return slots;
}

}  // namespace lambent
