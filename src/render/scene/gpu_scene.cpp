#include "render/scene/gpu_scene.h"

#include "core/math.h"

namespace lambent {

void GpuScene::begin_update(double time) {
    ++update_count_;
    past_time_ = std::exchange(time_, time);
    disturbed_.clear();
    motions_.clear();
    for (const std::uint32_t slot : std::exchange(moved_slots_, {})) batches_.set_motion(slot, 0);
}

Stale GpuScene::update(const SceneUpdate& update, bool has_new_builds) {
    const Scene& world = update.world;
    has_new_lights_ = update.touches<Light>();
    if (has_new_lights_) {
        ++light_revision_;
        std::erase_if(suns_, [](const PlacedLight& sun) { return static_cast<bool>(sun.entity); });
        const std::ptrdiff_t of_sky = std::ssize(suns_);
        lamps_.clear();
        for (const Entity entity : world.all<Light>()) {
            if (!world.is_visible(entity)) continue;
            const PlacedLight placed = place_light(world, entity);
            (placed.is_distant ? suns_ : lamps_).push_back(placed);
        }
        std::ranges::rotate(suns_, suns_.begin() + of_sky);
        std::ranges::stable_partition(lamps_, [](const PlacedLight& lamp) { return lamp.face.has_value(); });
    }

    std::set<Entity> owners;
    for (const Change& change : update.changes.value_or(std::span<const Change>())) {
        if (change.edits<Material>()) owners.insert(change.entity);
    }
    Stale stale = materials_.set_default_shaders(update.settings.shaders) || !update.changes ? Stale::all
                  : has_new_builds                                                           ? Stale::coded
                                                                                             : Stale::none;
    for (const Entity owner : owners) {
        stale = std::max(stale, materials_.update(world, owner));
        if (materials_.shapes_shadows(owner)) disturb(world.bounds());
    }
    if (update.touches<Decal>() || (materials_.has_decals && (!owners.empty() || stale != Stale::none)))
        decals_.rebuild(world, materials_);
    return stale;
}

void GpuScene::set_sky_sun(const std::optional<PlacedLight>& sun) {
    if (!suns_.empty() && !suns_.back().entity) suns_.pop_back();
    if (sun) suns_.push_back(*sun);
}

void GpuScene::disturb(const Bounds& caster) {
    disturbed_.push_back(caster);
    ++caster_revision_;
}

void GpuScene::add_motion(std::uint32_t slot, const shader::Motion& motion) {
    motions_.push_back(motion);
    moved_slots_.push_back(slot);
    batches_.set_motion(slot, motions_.size());
}

void GpuScene::release(const DeformedGeometry& deformed) {
    poses_.erase(deformed.record);
    pool_.release(deformed);
}

Bounds GpuScene::bounds_of(const Scene& world) const {
    return grown(world.bounds(), materials_.greatest_reach());
}

std::uint32_t GpuScene::carried_for(const MaterialFeatures& features, const CompiledShader* code) const {
    using namespace shader;
    const auto reads = [&](std::string_view input) { return code && code->usage.inputs.contains(input); };
    const bool has_frame = (features.maps & (1 << map_normal | 1 << map_clearcoat_normal)) ||
                           (features.layers & layer_anisotropy) || reads("tbn");
    return carries_material | when(batches_.colored_parts > 0, carries_colors) |
           when(batches_.cropped_parts > 0, carries_regions) |
           when(code || (features.layers & layer_decals), carries_surface) | when(features.maps || code, carries_uv0) |
           when((features.layers & layer_second_uvs) || reads("uv1"), carries_uv1) |
           when((features.layers & layer_volume) || reads("scale"), carries_scale) |
           when(has_frame, carries_tangents | carries_uv0);
}

SceneResources GpuScene::add_uploads(FrameGraph& graph, const Scene& world, std::size_t lod_min_copies,
                                     shader::Globals globals) {
    batches_.arrange(lod_min_copies, pool_.prepare(graph.device, lod_min_copies));
    Deformations deformations;
    for (const Pose& pose : std::exchange(poses_, {}) | std::views::values) {
        deformations.add(*pose.geometry, pool_.pose(pose.target, *pose.geometry, pose.bounds, pose.scale),
                         pose.part_from_bind, pose.morph_weights);
    }

    const auto [words, records] = pool_.flush(graph);
    const BufferId instances = batches_.flush_instances(graph);
    globals.past_time = static_cast<float>(past_time_);
    globals.pool_address = pool_.address();
    globals.instance_address = batches_.address();
    globals.slot_count = batches_.slot_count();
    SceneResources resources{*this, bounds_of(world), words,
                             shared(Slots{{"pool_words", words},
                                          {"instance_table", instances},
                                          {"geometries", records},
                                          {"motions", graph.upload(bytes_of(motions_))},
                                          {"globals", graph.upload_value(globals)}}),
                             shared(batches_.flush_tables(graph))};
    resources.textures = materials_.textures().flush(graph, world);
    resources.materials = shared(materials_.flush(graph) + resources.textures.slots +
                                 Slots{{"decals", graph.upload(bytes_of(decals_.nodes()))}});
    deformations.add_pass(graph, resources.geometry, words);
    return resources;
}

}  // namespace lambent
