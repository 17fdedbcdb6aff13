#pragma once

#include <set>

#include "render/material/records.h"
#include "render/scene/batches.h"
#include "render/scene/texture_cache.h"

namespace lambent {

// What the materials of a pass need between them; shaders leave the rest out.
struct MaterialFeatures {
    std::uint32_t maps = 0;
    std::uint32_t layers = 0;
};

// Those that its textures show.
std::vector<Entity> cameras_of(const Material& material);

class MaterialTable {
public:
    struct Entry {
        Entity owner;
        std::uint32_t index = 0;
        Coverage coverage = Coverage::opaque;
        bool double_sided = false;
        std::vector<Entity> cameras;
        std::size_t users = 0;
    };

    explicit MaterialTable(int anisotropy) : textures_(anisotropy) {}

    // The material of a mesh's slot.
    Entry& acquire(const Scene& scene, Entity entity, std::size_t slot);
    void release(Entry& entry);
    // Follows a change to an entity's Material. Returns false if meshes must find their materials and batches anew.
    bool update(const Scene& scene, Entity owner);

    bool is_masked(Entity owner) const {
        return entries_.contains(owner) && entries_.at(owner).coverage == Coverage::masked;
    }
    MaterialFeatures features(Coverage coverage) const;
    bool has_transmission() const {
        return (features(Coverage::transmissive).layers | features(Coverage::blended).layers) &
               shader::layer_transmission;
    }
    Slots flush(FrameGraph& graph, const Scene& scene, std::map<Entity, ImageId>& camera_textures);

private:
    void write(Entry& entry, const Material& material, bool is_new);
    // Takes a record out of the counts of features, and lets go of its textures.
    void retire(const shader::Material& record, Coverage coverage);

    std::map<Entity, Entry> entries_;
    std::set<Entity> awaited_;  // named by a slot, but without a Material
    RangeAllocator indices_;
    Table<shader::Material> records_;
    TextureCache textures_;
    std::array<std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t>, 4> feature_counts_;  // by coverage
};

}  // namespace lambent
