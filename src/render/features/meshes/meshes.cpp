#include "render/features/meshes/meshes.h"

#include <glm/gtc/packing.hpp>

#include "assets/geometry.h"
#include "core/math.h"
#include "core/text.h"
#include "render/raster/sorted.h"
#include "scene/parameters.h"

namespace lambent {
namespace {

Pose describe_pose(const Mesh& mesh, const MeshPose& pose, const PartPose& part) {
    Pose described{.bounds = part.bounds, .morph_weights = mesh.morph_weights};
    if (!part.skinned) return described;
    described.scale = 0.0f;
    for (const Mat4& joint : pose.part_from_bind)
        described.scale = std::max(described.scale, longest_axis(Mat3(joint)));
    described.part_from_bind.assign_range(std::span(pose.part_from_bind).first(part.source->of_joint.size()));
    return described;
}

}  // namespace

void Meshes::remove_destroyed(const SceneUpdate& update) {
    for (const Change& change : update.changes.value_or(std::span<const Change>())) {
        if (change.touches<Mesh>() && !update.world.contains(change.entity)) sync_object(update.world, change.entity);
    }
}

void Meshes::sync(const SceneUpdate& update) {
    std::vector<Entity> entities;
    for (const Change& change : update.changes.value_or(std::span<const Change>())) {
        if (change.touches<Mesh, Skin, Mirror>() || change.edits<Material>()) entities.push_back(change.entity);
    }
    if (update.stale == Stale::all) entities.append_range(update.world.all<Mesh>());
    if (update.stale == Stale::coded) entities.append_range(coded_);
    std::ranges::sort(entities);
    entities.erase(std::ranges::unique(entities).begin(), entities.end());
    for (const Entity entity : entities) sync_object(update.world, entity);
    batches_.sweep();

    if (cutters_.has_changed()) {
        for (const Entity entity : receivers_) gpu_.disturb(objects_.at(entity.id).caster);
    }
    if (gpu_.has_time_moved()) {
        for (const Entity entity : restless_) gpu_.disturb(objects_.at(entity.id).caster);
    }
}

DrawableSummary Meshes::summary(const Scene& world) const {
    DrawableSummary summary{.bounds = gpu_.bounds_of(world), .shows_cameras = !screens_.empty()};
    for (const Batches::Batch& batch : batches_.all()) {
        summary.is_transparent = summary.needs_order |= batch.state.is_transparent();
        if (batch.state.topology != Topology::triangles && !is_scan(*batch.geometry->source->geometry))
            summary.untraced = "points and lines";
    }
    return summary;
}

std::vector<Entity> Meshes::cameras_seen_by(const Scene& world, const View& view) const {
    std::vector<Entity> seen;
    for (const auto& [screen, cameras] : screens_) {
        if (touches(view, pose_of(world, screen).world_bounds)) seen.append_range(cameras);
    }
    return seen;
}

void Meshes::list_draws(FrameGraph& /*graph*/, const DrawRequest& request, ViewDraws& draws) {
    draws.transparent.append_range(cull_instances(request.raster, request.camera, batches_.transparent()));
    std::ranges::copy_if(request.camera.cuts.caps, std::back_inserter(draws.transparent),
                         [](const SortedInstance& cap) { return cap.batch->state.is_transparent(); });
}

void Meshes::count(FrameStats& stats) const {
    stats.objects.submitted = batches_.instance_count;
    stats.triangles.submitted = batches_.triangle_count;
    stats.batches = batches_.layout().batches + batches_.transparent().size() + batches_.caps().size();
}

// What the entity uses now is acquired before what it used is released, so that what stays is not uploaded again.
void Meshes::sync_object(const Scene& scene, Entity entity) {
    Object before;
    if (auto known = objects_.extract(entity.id)) before = std::move(known.mapped());
    for (Part& cap : std::views::reverse(before.caps)) remove_copies(cap);
    solid_numbers_.free(before.solids);
    for (Part& part : std::views::reverse(before.parts)) {
        if (gpu_.tracks_motion) {
            for (const std::uint32_t slot : part.slots) part.past.push_back(batches_.instance(slot));
        }
        remove_copies(part);
    }
    screens_.erase(entity);
    coded_.erase(entity);
    restless_.erase(entity);
    receivers_.erase(entity);
    if (!before.caster.empty()) gpu_.disturb(before.caster);

    if (scene.contains(entity) && scene.get<Mesh>(entity) && scene.is_visible(entity))
        add_object(scene, entity, before);
    if (gpu_.update_count() > 1 && !batches_.is_reshuffled) {
        const auto now = objects_.find(entity.id);
        batches_.is_reshuffled = now == objects_.end() ? !before.parts.empty()
                                                       : !std::ranges::equal(now->second.parts, before.parts, {},
                                                                             &Part::slots, &Part::slots);
    }
    for (const Part& part : before.parts) {
        if (part.deformed) gpu_.release(*part.deformed);
        pool_.release(*part.geometry);
        materials_.release(*part.material);
    }
    if (before.cap_material) materials_.release(*before.cap_material);
    if (before.groups) cutters_.release(*before.groups);
}

void Meshes::add_object(const Scene& scene, Entity entity, Object& before) {
    const Mesh& mesh = *scene.get<Mesh>(entity);
    std::uint32_t flags = (mesh.receives_shadows ? 0 : shader::instance_unshadowed) |
                          (mesh.receives_lights ? 0 : shader::instance_unlit) |
                          (mesh.receives_decals ? 0 : shader::instance_bare) |
                          (mesh.receives_sky ? 0 : shader::instance_skyless);
    flags |= mirror_of_(entity) << shader::instance_mirror_shift;
    Object& object = objects_[entity.id];
    const Receiver* receiver = receiver_of(scene, entity);
    const std::uint32_t set = receiver ? cutters_.acquire(object.groups.emplace(receiver->groups)) : 0;
    for (const auto& [index, pose] : std::views::enumerate(pose_of(scene, entity).parts)) {
        if (pose.source->geometry->indices.empty()) continue;
        if (is_drawn_as_splats(scene, entity, index, materials_.default_shaders())) continue;
        Part& part =
            object.parts.emplace_back(index, &pool_.acquire(pose.source), &materials_.acquire(scene, entity, index));
        const std::size_t place = object.parts.size() - 1;
        Part* was = place < before.parts.size() && before.parts[place].geometry == part.geometry ? &before.parts[place]
                                                                                                 : nullptr;
        const bool keeps_room = (pose.skinned || pose.morphed) && was && was->deformed;
        if (pose.skinned || pose.morphed) {
            part.deformed = keeps_room ? std::exchange(was->deformed, {}) : pool_.acquire_deformed(*part.geometry);
            Pose posed = describe_pose(mesh, pose_of(scene, entity), pose);
            posed.geometry = part.geometry;
            if (part.deformed) posed.target = *part.deformed;
            gpu_.set_pose(std::move(posed));
        }
        part.state = part.material->state;
        part.state.cut = receiver ? Cut::surface : Cut::none;
        add_copies(scene, entity, part, flags, set);
        if (was && was->past.size() == part.slots.size()) note_motion(part, *was, keeps_room);
        const MaterialTable::Entry& material = *part.material;
        if (shader_in_slot(scene, entity, index, materials_.default_shaders())) coded_.insert(entity);
        if (!material.cameras.empty()) screens_[entity].append_range(material.cameras);
        if (!mesh.casts_shadows || material.state.is_transparent()) continue;
        object.caster.add(grown(pose_of(scene, entity).world_bounds, material.reach()));
        if (material.build && material.shapes_shadows()) restless_.insert(entity);
    }
    if (receiver) receivers_.insert(entity);
    if (receiver && receiver->capped) add_caps(scene, entity, before, flags, set);
    if (gpu_.update_count() > 1 && !object.caster.empty()) gpu_.disturb(object.caster);
}

void Meshes::add_caps(const Scene& scene, Entity entity, const Object& before, std::uint32_t flags, std::uint32_t set) {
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

void Meshes::add_copies(const Scene& scene, Entity entity, Part& part, std::uint32_t flags, std::uint32_t cut) {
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
        part.slots.push_back(batches_.add(
            *batch, instance, grown(pose.bounds.transformed(copy.world_from_part), instance.reach),
            {entity, static_cast<std::uint32_t>(part.index), static_cast<std::uint32_t>(part.slots.size())}));
        part.colored |= copy.color != Copy{}.color;
        part.cropped |= copy.region != Copy{}.region;
    });
    batches_.colored_parts += part.colored;
    batches_.cropped_parts += part.cropped;
}

void Meshes::note_motion(const Part& part, const Part& before, bool has_past_positions) {
    const Range room = has_past_positions ? part.deformed.value_or(DeformedGeometry{}).range : Range{};
    const std::uint32_t positions = room.first + room.count / shader::deformed_words * shader::past_positions_offset;
    for (const auto& [slot, past] : std::views::zip(part.slots, before.past)) {
        const shader::Instance& now = batches_.instance(slot);
        const Vec3 shift =
            (past.translation_high - now.translation_high) + (past.translation_low - now.translation_low);
        if (positions == 0 && shift == Vec3(0.0f) && past.axes == now.axes) continue;
        gpu_.add_motion(slot, {past.axes, shift, positions});
    }
}

void Meshes::remove_copies(Part& part) {
    for (const std::uint32_t slot : std::views::reverse(part.slots)) {
        batches_.remove(*part.batches[(batches_.instance(slot).material & shader::instance_mirrored) != 0], slot);
    }
    batches_.colored_parts -= part.colored;
    batches_.cropped_parts -= part.cropped;
}

}  // namespace lambent
