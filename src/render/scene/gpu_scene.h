// The scene as the device has it. Keeping it up to date costs as much as has changed.
#pragma once

#include "render/csg/cutter_table.h"
#include "render/deform/deform.h"
#include "render/particles/emitters.h"
#include "scene/changes.h"

namespace lambent {

// A change in any of these takes a new GpuScene.
struct GpuSceneOptions {
    bool meshlets = false;
    int anisotropy = 1;

    bool operator==(const GpuSceneOptions&) const = default;
};

struct PlacedLight {
    Entity entity;
    Light light;
    DVec3 position;
    Vec3 direction;  // in which the light travels
};

struct PlacedMirror {
    std::uint32_t index = 0;
    bool double_sided = false;
};

// The scene's part of descriptor sets 0 and 1, in one graph.
struct SceneSlots {
    Slots geometry;
    Slots batches;
    Slots materials;
    std::map<Entity, ImageId> camera_textures;
};

class FlatScene;

class GpuScene {
public:
    GpuScene(const GpuSceneOptions& chosen, ShaderBuilds& builds);
    ~GpuScene();

    const GpuSceneOptions options;
    bool tracks_motion = false;

    // Takes in the changes, or with none the whole scene. New builds are those of users' shaders.
    void sync(const Scene& scene, std::optional<std::span<const Change>> changes, bool has_new_builds);
    // Adds the uploads and the deformation. Geometry gets levels of detail if it has that many copies.
    SceneSlots add_passes(FrameGraph& graph, const Scene& scene, std::size_t copies_that_pay, shader::Globals globals);

    const Batches& batches() const { return batches_; }
    const GeometryPool& pool() const { return pool_; }
    const MaterialTable& materials() const { return materials_; }
    // Null unless a shader takes the place of the sky's.
    const MaterialTable::Entry* sky_material() const { return sky_; }
    std::span<const PlacedLight> suns() const { return suns_; }
    std::span<const PlacedLight> lamps() const { return lamps_; }
    std::size_t light_count() const { return suns_.size() + lamps_.size(); }
    const std::map<Entity, PlacedMirror>& mirrors() const { return mirrors_; }
    // Each mesh that shows cameras in its textures, with those cameras.
    const std::map<Entity, std::vector<Entity>>& screens() const { return screens_; }
    // Those, or anything 2D, or a widget.
    bool shows_cameras() const;
    // Where shadow casters were and are, of those that the last sync changed.
    std::span<const Bounds> disturbed() const { return disturbed_; }
    // Whether any surface is elsewhere than at the sync before.
    bool has_motion() const { return !motions_.empty() || (time_ != past_time_ && materials_.greatest_reach() > 0.0f); }
    const CutterTable& cutters() const { return cutters_; }
    const Emitters& emitters() const { return emitters_; }
    // Drawing adds to its glyphs.
    FlatScene& flat() const { return *flat_; }
    std::uint64_t sync_count() const { return sync_count_; }
    // Whether the instances lie in other slots than a new GpuScene would give them, which can change the order of ties.
    bool is_reshuffled() const { return is_reshuffled_; }
    struct SlotOwner {
        Entity mesh;
        std::size_t part = 0;
        std::size_t copy = 0;
    };
    void for_each_slot(const std::function<void(const SlotOwner&, std::uint32_t slot)>& visit) const;
    // The carries_ bits for the colours and regions that vertices and instances have.
    std::uint32_t carried() const {
        return (colored_ ? shader::carries_colors : 0) | (cropped_ ? shader::carries_regions : 0);
    }

private:
    struct Part {
        std::size_t index = 0;  // in its mesh
        PooledGeometry* geometry = nullptr;
        MaterialTable::Entry* material = nullptr;
        std::optional<DeformedGeometry> deformed;
        DrawState state;
        std::array<Batches::Batch*, 2> batches{};  // plain and mirrored
        std::vector<std::uint32_t> slots;
        std::vector<shader::Instance> past;  // of one that is being replaced
        bool colored = false;
        bool cropped = false;
    };

    struct Object {
        std::vector<Part> parts;
        Bounds caster;  // empty if it casts no shadows

        // The rest is for a receiver.
        std::optional<CutterTable::Groups> groups;
        std::vector<bool> closed;  // for each part
        std::vector<Part> caps;    // they borrow all that they point to
        MaterialTable::Entry* cap_material = nullptr;
        Range solids;  // a number for each copy
    };

    void sync_object(const Scene& scene, Entity entity);
    void add_object(const Scene& scene, Entity entity, Object& before);
    void note_motion(const Part& part, const Part& before, bool has_past_positions);
    void add_copies(const Scene& scene, Entity entity, Part& part, std::uint32_t flags, std::uint32_t cut);
    void add_caps(const Scene& scene, Entity entity, const Object& before, std::uint32_t flags, std::uint32_t set);
    void remove_copies(Part& part);
    void sync_lights(const Scene& scene);
    void sync_sky(const Scene& scene);

    GeometryPool pool_;
    MaterialTable materials_;
    Batches batches_;
    std::unordered_map<std::uint64_t, Object> objects_;
    std::set<Entity> posed_;     // whose deformation is still to run
    std::set<Entity> coded_;     // that ask for a shader
    std::set<Entity> restless_;  // whose shadows change with time
    std::set<Entity> receivers_;
    CutterTable cutters_;
    RangeAllocator solid_numbers_;
    double time_ = 0.0;
    double past_time_ = 0.0;
    std::vector<shader::Motion> motions_;
    std::vector<std::uint32_t> moved_slots_;
    Emitters emitters_;
    std::unique_ptr<FlatScene> flat_;
    ShaderSettings default_shaders_;
    MaterialTable::Entry* sky_ = nullptr;
    std::vector<PlacedLight> suns_;
    std::vector<PlacedLight> lamps_;
    std::map<Entity, PlacedMirror> mirrors_;
    RangeAllocator mirror_indices_;
    std::map<Entity, std::vector<Entity>> screens_;
    std::vector<Bounds> disturbed_;
    std::uint64_t sync_count_ = 0;
    bool is_reshuffled_ = false;
    std::size_t colored_ = 0;
    std::size_t cropped_ = 0;
};

}  // namespace lambent
