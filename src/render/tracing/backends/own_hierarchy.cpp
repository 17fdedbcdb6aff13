// Lambent's own hierarchy on the device. The host plans each tree once, and fit.comp fills it in whenever it has moved.
#include "core/math.h"
#include "core/parallel.h"
#include "render/scene/growing_buffer.h"
#include "render/tracing/backends/hierarchy.h"
#include "render/tracing/backends/records.h"

namespace lambent {
namespace {

Tree plan_mesh(const Geometry& geometry) {
    std::vector<Box> boxes(geometry.indices.size() / 3);
    for (std::size_t corner = 0; corner < 3 * boxes.size(); ++corner) {
        const Vec3& position = geometry.positions[geometry.indices[corner]];
        boxes[corner / 3].add({position, position});
    }
    return plan_tree(boxes, 2);
}

struct PlacedTree {
    Range cells;
    std::vector<std::uint32_t> level_ends;
};

// The work of fitting some trees, by level.
struct Fitting {
    std::vector<std::vector<shader::FitChunk>> levels;

    void add(const PlacedTree& tree, const MeshUpdate& mesh = {}) {
        levels.resize(std::max(levels.size(), tree.level_ends.size()));
        for (std::uint32_t first = 0; const auto& [chunks, end] : std::views::zip(levels, tree.level_ends)) {
            for (; first < end; first += chunks.back().count)
                chunks.push_back({mesh.indices, mesh.positions, mesh.is_displaced, tree.cells.first + first,
                                  std::min(end - first, shader::fit_group_size)});
        }
    }

    void add_passes(FrameGraph& graph, std::string_view name, const Slots& slots) const {
        for (const auto& chunks : std::views::reverse(levels)) {
            graph.add_compute({.name = name,
                               .pipeline = {{"tracing/backends/fit.comp"}},
                               .slots = slots + Slots{{"chunks", graph.upload(bytes_of(chunks))}},
                               .groups = chunks.size()});
        }
    }
};

class OwnHierarchy final : public Hierarchy {
public:
    Slots add_passes(FrameGraph& graph, std::optional<HierarchyUpdate> update) override {
        if (update) place_trees(graph.device, *update);
        const BufferId cells = buffer_.flush(graph, "ray cells", sizeof(shader::Cell) * ranges_.end());
        const Slot globals{"bvh", graph.upload_value(shader::BvhGlobals{buffer_.address(), top_.cells.first})};
        if (update)
            add_fitting(graph, *update,
                        update->inputs + Slots{globals} + shared(Slots{{"cells", cells, Mode::modify}}));
        return shared(Slots{globals, {"cells", cells}});
    }

private:
    PlacedTree place(gpu::Device& device, const Tree& tree, std::uint32_t leaf_type) {
        const Range cells = ranges_.allocate(tree.cells.size());
        const gpu::BufferRange staging = device.staging(sizeof(shader::Cell) * cells.count);
        for (const auto& [cell, plan] : std::views::zip(staging.mapped<shader::Cell>(), tree.cells)) {
            cell.words[shader::cell_link] = plan.first + (plan.is_leaf ? 0 : cells.first);
            cell.words[shader::cell_tag] =
                (plan.is_leaf ? leaf_type : shader::cell_node) << shader::cell_type_shift | plan.second;
        }
        buffer_.write(staging, {{0, sizeof(shader::Cell) * cells.first, staging.size}});
        return {cells, tree.level_ends};
    }

    void place_trees(gpu::Device& device, const HierarchyUpdate& update) {
        for (const std::uint32_t id : update.dropped) ranges_.free(meshes_.extract(id).mapped().cells);

        // Every pose of a geometry is grouped as it is at rest.
        std::map<const Geometry*, Tree> plans;
        for (const MeshUpdate& mesh : update.meshes) {
            if (!meshes_.contains(mesh.id)) plans.try_emplace(mesh.rest);
        }
        const std::vector geometries(std::from_range, std::views::keys(plans));
        parallel_for(geometries.size(), [&](std::size_t i) { plans.at(geometries[i]) = plan_mesh(*geometries[i]); });
        for (const MeshUpdate& mesh : update.meshes) {
            if (!meshes_.contains(mesh.id))
                meshes_[mesh.id] = place(device, plans.at(mesh.rest), shader::cell_triangles);
        }

        if (!update.boxes) return;
        ranges_.free(top_.cells);
        top_ = place(device, plan_tree(*update.boxes, 1), shader::cell_instance);
    }

    void add_fitting(FrameGraph& graph, HierarchyUpdate& update, const Slots& slots) {
        Fitting meshes;
        for (const MeshUpdate& mesh : update.meshes) meshes.add(meshes_.at(mesh.id), mesh);
        meshes.add_passes(graph, "fit meshes", slots + Slots{{"placements"}});

        for (auto& [place, instance] : update.instances) {
            instance.reference = meshes_.at(instance.reference).cells.first;
            instances_.set(place, instance);
        }
        const BufferId instances = instances_.flush(graph, "ray instances");
        Fitting top;
        top.add(top_);
        top.add_passes(graph, "fit instances", slots + Slots{{"placements", instances}});
    }

    RangeAllocator ranges_;
    GrowingBuffer buffer_;
    std::map<std::uint32_t, PlacedTree> meshes_;
    PlacedTree top_;
    Table<gpu::AccelerationInstance> instances_;
};

}  // namespace

std::unique_ptr<Hierarchy> make_own_hierarchy() {
    return std::make_unique<OwnHierarchy>();
}

}  // namespace lambent
