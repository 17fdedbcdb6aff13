// The instance table, kept in batches so that the device can cull it and write the draws by itself.
#pragma once

#include <set>

#include "render/scene/geometry_pool.h"

namespace lambent {

// In the order of drawing.
enum class Coverage { opaque, masked, transmissive, blended, billboard };

// A cap is a second copy of a cut mesh, whose back faces are moved forward to where the cutters leave off.
enum class Cut { none, surface, cap };

struct DrawState {
    Coverage coverage = Coverage::opaque;
    std::uint32_t program = 0;  // in the material table; 0 is the built-in
    bool displaces = false;
    bool layered = false;  // the G-buffer cannot hold it
    Topology topology = Topology::triangles;
    bool casts_shadows = true;
    bool double_sided = false;
    bool mirrored = false;
    Cut cut = Cut::none;

    bool is_transparent() const { return coverage >= Coverage::transmissive; }
    auto operator<=>(const DrawState&) const = default;
};

struct DrawGroup {
    DrawState state;
    shader::Group draws{};
    bool may_exceed_tasks = false;
};

// How the batches that the device culls lie in its tables.
struct BatchLayout {
    std::vector<DrawGroup> groups;
    std::uint32_t pages = 0;
    std::uint32_t batches = 0;
    std::uint32_t chunks = 0;
    std::uint32_t draws = 0;
    std::uint32_t slots = 0;
    std::uint32_t meshlet_commands = 0;
};

// Which copy of which part of an entity an instance is.
struct SlotOwner {
    Entity entity;
    std::uint32_t part = 0;
    std::uint32_t copy = 0;
};

class Batches {
public:
    struct Batch {
        DrawState state;
        std::uint32_t record = 0;
        PooledGeometry* geometry = nullptr;
        std::vector<Range> pages;
        std::vector<std::uint32_t> free_slots;
        std::uint32_t capacity = 0;
        std::uint32_t level_count = 1;
        std::uint64_t revision = 0;  // the table's, when it last got an instance
    };

    Batch& batch_for(const DrawState& state, std::uint32_t record, PooledGeometry& geometry);
    // Gives the slot. One that was just removed is the first to be used again.
    std::uint32_t add(Batch& batch, const shader::Instance& instance, const Bounds& world_bounds,
                      const SlotOwner& owner);
    void remove(Batch& batch, std::uint32_t slot);

    void set_motion(std::uint32_t slot, std::uint32_t motion);

    // Drops the batches that were left empty.
    void sweep();
    // Lays the tables out again if pages, levels or the choice of who uses them have changed.
    void arrange(std::size_t lod_min_copies, bool levels_changed);
    BufferId flush_instances(FrameGraph& graph);
    Slots flush_tables(FrameGraph& graph);

    auto all() const { return std::views::values(batches_); }
    std::vector<std::uint32_t> slots_of(const Batch& batch) const;
    // It grows whenever an instance comes, goes, moves or takes another pose.
    std::uint64_t revision() const { return revision_; }
    // The slots that were filled or freed since that revision, with repeats. Nothing if it is too long ago.
    std::optional<std::span<const std::uint32_t>> changed_since(std::uint64_t revision) const;
    // It grows whenever a batch has a state that none had before.
    std::size_t states_seen() const { return states_seen_.size(); }
    const BatchLayout& layout() const { return layout_; }
    // These two are culled and sorted on the host.
    std::span<const Batch* const> transparent() const { return transparent_; }
    std::span<const Batch* const> caps() const { return caps_; }
    const shader::Instance& instance(std::uint32_t slot) const { return instances_[slot]; }
    // Null if the slot is free.
    const Batch* batch_of(std::uint32_t slot) const { return slot < tenants_.size() ? tenants_[slot].batch : nullptr; }
    // Its entity is none if the slot is free.
    const SlotOwner& owner_of(std::uint32_t slot) const { return tenants_[slot].owner; }
    // Its radius is negative if the slot is free.
    const Vec4& sphere(std::uint32_t slot) const { return spheres_[slot]; }
    std::uint32_t slot_count() const { return slots_.end(); }
    std::uint64_t address() const { return instances_.address(); }

    std::size_t instance_count = 0;
    std::size_t triangle_count = 0;
    // How many parts have colours, and regions of their textures. Shaders leave out what none has.
    std::size_t colored_parts = 0;
    std::size_t cropped_parts = 0;
    // The instances lie in other slots than a new table would give them, which can change the order of ties.
    bool is_reshuffled = false;

private:
    using Key = std::pair<DrawState, std::uint32_t>;

    struct Tenant {
        const Batch* batch = nullptr;
        SlotOwner owner;
    };
    void note_change(std::uint32_t slot);

    std::map<Key, Batch> batches_;
    std::set<DrawState> states_seen_;
    std::vector<Tenant> tenants_;
    std::vector<std::uint32_t> changed_;  // a slot for each of the latest revisions
    std::vector<Key> emptied_;
    bool pages_changed_ = true;
    std::uint64_t revision_ = 0;
    std::size_t lod_min_copies_ = 0;
    RangeAllocator slots_;
    Table<shader::Instance> instances_;
    Table<Vec4> spheres_;

    BatchLayout layout_;
    std::vector<const Batch*> transparent_;
    std::vector<const Batch*> caps_;
    Table<shader::Page> page_table_;
    Table<shader::Batch> batch_table_;
    Table<std::uint32_t> chunk_table_;  // the batch of each
    Table<shader::Level> level_table_;
};

}  // namespace lambent
