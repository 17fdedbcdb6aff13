#include "render/scene/batches.h"

#include <algorithm>

#include "core/math.h"

namespace lambent {
namespace {

constexpr Vec4 no_sphere(0.0f, 0.0f, 0.0f, -1.0f);
// On the compute path, the draws of a group that would need more commands than this are left whole.
constexpr std::uint64_t max_meshlet_commands = 1 << 17;

std::size_t triangles_of(const Batches::Batch& batch) {
    return batch.state.topology == Topology::triangles ? batch.geometry->source->geometry->indices.size() / 3 : 0;
}

}  // namespace

Batches::Batch& Batches::batch_for(const DrawState& state, std::uint32_t record, PooledGeometry& geometry) {
    Batch& batch = batches_.try_emplace({state, record}, state, record).first->second;
    if (batch.capacity == 0) states_seen_.insert(state);
    // A record that was freed and taken again may name another geometry.
    pages_changed_ |= std::exchange(batch.geometry, &geometry) != &geometry;
    return batch;
}

std::uint32_t Batches::add(Batch& batch, const shader::Instance& instance, const Bounds& world_bounds,
                           const SlotOwner& owner) {
    if (batch.free_slots.empty()) {
        // Pages double up to their full size, so that a batch of one instance takes one slot.
        const Range page = batch.pages.emplace_back(slots_.allocate(std::clamp(batch.capacity, 1u, shader::page_size)));
        for (std::uint32_t i = 0; i < page.count; ++i) {
            spheres_.set(page.first + i, no_sphere);
            batch.free_slots.push_back(page.first + page.count - 1 - i);
        }
        tenants_.resize(std::max<std::size_t>(tenants_.size(), slots_.end()));
        batch.capacity += page.count;
        pages_changed_ = true;
    }
    const std::uint32_t slot = batch.free_slots.back();
    batch.free_slots.pop_back();
    instances_.set(slot, instance);
    const DVec3 center = world_bounds.center();
    const double rounding = 0x1p-21 * length(center);  // of the centre to floats
    spheres_.set(slot, Vec4(center, world_bounds.radius() + rounding));
    tenants_[slot] = {&batch, owner};
    note_change(slot);
    batch.revision = revision_;
    if (batch.state.cut == Cut::cap) return slot;
    ++batch.geometry->copies;
    ++instance_count;
    triangle_count += triangles_of(batch);
    return slot;
}

void Batches::remove(Batch& batch, std::uint32_t slot) {
    spheres_.set(slot, no_sphere);
    tenants_[slot] = {};
    note_change(slot);
    batch.free_slots.push_back(slot);
    if (batch.free_slots.size() == batch.capacity) emptied_.emplace_back(batch.state, batch.record);
    if (batch.state.cut == Cut::cap) return;
    --batch.geometry->copies;
    --instance_count;
    triangle_count -= triangles_of(batch);
}

void Batches::note_change(std::uint32_t slot) {
    // Past this length, a reader does better to look at every slot.
    if (changed_.size() > 4 * tenants_.size()) changed_.clear();
    changed_.push_back(slot);
    ++revision_;
}

std::optional<std::span<const std::uint32_t>> Batches::changed_since(std::uint64_t revision) const {
    if (revision_ - revision > changed_.size()) return std::nullopt;
    return std::span(changed_).last(revision_ - revision);
}

void Batches::set_motion(std::uint32_t slot, std::uint32_t motion) {
    shader::Instance instance = instances_[slot];
    instance.motion = motion;
    instances_.set(slot, instance);
}

std::vector<std::uint32_t> Batches::slots_of(const Batch& batch) const {
    std::vector<std::uint32_t> slots;
    for (const Range page : batch.pages) {
        for (std::uint32_t slot = page.first; slot < page.first + page.count; ++slot) {
            if (spheres_[slot].w >= 0.0f) slots.push_back(slot);
        }
    }
    return slots;
}

void Batches::sweep() {
    for (const Key& key : std::exchange(emptied_, {})) {
        const auto found = batches_.find(key);
        if (found == batches_.end() || found->second.free_slots.size() < found->second.capacity) continue;
        for (const Range page : found->second.pages) slots_.free(page);
        batches_.erase(found);
        pages_changed_ = true;
    }
}

void Batches::arrange(std::size_t lod_min_copies, bool levels_changed) {
    if (!pages_changed_ && !levels_changed && lod_min_copies == lod_min_copies_) return;
    pages_changed_ = false;
    lod_min_copies_ = lod_min_copies;
    layout_ = {};
    transparent_.clear();
    caps_.clear();
    std::vector<shader::Page> pages;
    std::vector<shader::Batch> batches;
    std::vector<shader::Level> levels;
    std::vector<std::uint32_t> chunks;
    for (Batch& batch : std::views::values(batches_)) {
        // Levels that an earlier frame built go unused unless this one would build them: a still is always the same.
        // A displaced mesh needs the vertices that a coarser level would take for idle, and a cut one must meet its
        // caps.
        const bool keeps_detail = batch.state.displaces || batch.state.cut != Cut::none;
        batch.level_count =
            batch.geometry->copies >= lod_min_copies && !keeps_detail ? batch.geometry->levels.size() : 1;
        if (batch.state.cut == Cut::cap || batch.state.is_transparent()) {
            (batch.state.cut == Cut::cap ? caps_ : transparent_).push_back(&batch);
            continue;
        }
        if (layout_.groups.empty() || layout_.groups.back().state != batch.state) {
            layout_.groups.push_back({batch.state, {layout_.draws, 0, layout_.meshlet_commands, 0}});
        }
        DrawGroup& group = layout_.groups.back();
        const std::uint64_t meshlets = batch.geometry->levels[0].meshlet_count;
        group.draws.draw_count += batch.level_count;
        group.draws.command_capacity =
            std::min(group.draws.command_capacity + meshlets * batch.capacity, max_meshlet_commands);
        group.may_exceed_tasks |=
            2 * divide_up<std::uint64_t>(meshlets, shader::meshlets_per_task) * batch.capacity > shader::max_tasks;

        const auto page_count = static_cast<std::uint32_t>(batch.pages.size());
        const std::uint32_t chunk_count = std::max(divide_up(page_count, shader::chunk_pages), 1u);
        chunks.insert(chunks.end(), chunk_count, layout_.batches);
        batches.push_back({batch.record, layout_.pages, page_count, layout_.draws, batch.level_count, layout_.slots,
                           batch.state.topology == Topology::triangles, batch.state.casts_shadows, layout_.chunks,
                           chunk_count});
        for (const Range page : batch.pages) pages.push_back({layout_.batches, page.first, page.count});
        levels.append_range(std::span(batch.geometry->levels).first(batch.level_count));
        ++layout_.batches;
        layout_.chunks += chunk_count;
        layout_.pages += page_count;
        layout_.draws += batch.level_count;
        layout_.slots += batch.capacity;
        layout_.meshlet_commands = group.draws.first_command + group.draws.command_capacity;
    }
    page_table_.assign(std::move(pages));
    batch_table_.assign(std::move(batches));
    chunk_table_.assign(std::move(chunks));
    level_table_.assign(std::move(levels));
}

BufferId Batches::flush_instances(FrameGraph& graph) {
    return instances_.flush(graph, "instances");
}

Slots Batches::flush_tables(FrameGraph& graph) {
    return {{"spheres", spheres_.flush(graph, "spheres")},
            {"pages", page_table_.flush(graph, "pages")},
            {"batches", batch_table_.flush(graph, "batches")},
            {"chunks", chunk_table_.flush(graph, "chunks")},
            {"levels", level_table_.flush(graph, "levels")}};
}

}  // namespace lambent
