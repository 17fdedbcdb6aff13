// The scene's cutters, and the sets in which they cut receivers.
#pragma once

#include "render/base/code/compiler.h"
#include "render/csg/records.h"
#include "render/scene/gpu_scene.h"

namespace lambent {

struct PlacedCutter {
    Cutter cutter;
    DMat4 world_from_local;
    MaterialTable::Entry* custom = nullptr;  // the shader and the parameters of a custom shape
    std::uint32_t shape = 0;                 // as shaders number it

    // In its own space. A plane has none.
    std::optional<Vec3> half_size() const;
};

class CutterTable {
public:
    using Groups = std::vector<std::string>;

    // Before the meshes that they cut.
    void sync(const SceneUpdate& update, GpuScene& gpu_scene);
    // Whether the last update may have changed what they take away.
    bool has_changed() const { return has_changed_; }

    // Receivers that name the same groups share a set.
    std::uint32_t acquire(const Groups& groups);
    void release(const Groups& groups);
    bool has_receivers() const { return !sets_.empty(); }
    // By the set's number.
    std::vector<std::vector<const PlacedCutter*>> sets() const;
    // What cutters.glsl reads, about that origin. Each shape grows by a margin, in metres, for its distance from there.
    Slots describe(FrameGraph& graph, const DVec3& origin, const std::function<float(float distance)>& margin) const;

    // The built-in shaders with the cut, the custom shapes, and any material of a user's.
    std::shared_ptr<gpu::ShaderSet> code_for(gpu::Device& device, const MaterialTable& materials, std::uint32_t program,
                                             Cut cut) const;
    // What such a composition needs for the custom shapes.
    const Extras& shapes() const { return shapes_; }

private:
    struct Set {
        std::uint32_t index = 0;
        std::size_t users = 0;
    };

    std::vector<PlacedCutter> cutters_;
    bool follows_time_ = false;
    bool has_changed_ = false;
    std::map<Groups, Set> sets_;
    RangeAllocator set_indices_;
    Extras shapes_;
    // By the material's own code, and then by whether it is for caps.
    mutable std::map<std::weak_ptr<gpu::ShaderSet>, std::array<std::shared_ptr<gpu::ShaderSet>, 2>, std::owner_less<>>
        coded_;
    mutable std::array<std::shared_ptr<gpu::ShaderSet>, 2> built_in_;
};

}  // namespace lambent
