#include "render/tracing/transport/light_tables.h"

#include <numeric>

#include "core/math.h"
#include "render/base/panorama/records.h"

namespace lambent {
namespace {

// Turns weights into the probabilities of picking each or an earlier one.
std::vector<float> cumulative_distribution(std::vector<double> weights) {
    std::partial_sum(weights.begin(), weights.end(), weights.begin());
    std::vector<float> probabilities;
    probabilities.reserve(weights.size());
    for (const double sum : weights)
        probabilities.push_back(weights.back() > 0.0 ? static_cast<float>(sum / weights.back()) : 1.0f);
    return probabilities;
}

struct TriangleRange {
    std::uint32_t first_triangle = 0;
    double area = 0.0;
};

TriangleRange list_triangles(const Geometry& geometry, std::vector<float>& probabilities) {
    std::vector<double> areas(geometry.indices.size() / 3);
    for (std::size_t i = 0; i < areas.size(); ++i) {
        const auto corner = [&](std::size_t k) { return DVec3(geometry.positions[geometry.indices[3 * i + k]]); };
        areas[i] = 0.5 * length(cross(corner(1) - corner(0), corner(2) - corner(0)));
    }
    const TriangleRange mesh{static_cast<std::uint32_t>(probabilities.size()), std::reduce(areas.begin(), areas.end())};
    probabilities.append_range(cumulative_distribution(std::move(areas)));
    return mesh;
}

// How brightly a user's shader shines is a guess, which costs only noise if it is wrong.
float radiance_of(const GpuScene& scene, std::uint32_t slot) {
    const Batches::Batch* batch = scene.batches().batch_of(slot);
    if (!batch || batch->state.topology != Topology::triangles || batch->state.cut == Cut::cap) return 0.0f;
    const CompiledShader* code = scene.materials().shader_of(batch->state.program);
    const std::uint32_t material = scene.batches().instance(slot).material & shader::instance_material_bits;
    return (code && code->usage.outputs.contains("emissive") ? 1.0f : 0.0f) +
           luminance(scene.materials().record(material).emissive);
}

struct EmissiveMeshes {
    std::vector<shader::EmissiveMesh> slots;  // empty if there are none
    std::vector<float> triangles;
};

EmissiveMeshes list_emissive_meshes(const GpuScene& scene) {
    const Batches& batches = scene.batches();
    EmissiveMeshes emissive{std::vector<shader::EmissiveMesh>(batches.slot_count())};
    std::vector<double> powers(batches.slot_count());
    std::map<const Geometry*, TriangleRange> meshes;
    for (const Batches::Batch& batch : batches.all()) {
        const Geometry& geometry = *batch.geometry->source->geometry;
        for (const std::uint32_t slot : batches.slots_of(batch)) {
            const shader::Instance& instance = batches.instance(slot);
            const float radiance = radiance_of(scene, slot);
            if (radiance == 0.0f) continue;
            const auto [mesh, is_new] = meshes.try_emplace(&geometry);
            if (is_new) mesh->second = list_triangles(geometry, emissive.triangles);
            emissive.slots[slot] = {0.0f, mesh->second.first_triangle,
                                    static_cast<std::uint32_t>(geometry.indices.size() / 3)};
            const Mat3& axes = instance.axes;
            const float stretch = length(Vec3(length(cross(axes[0], axes[1])), length(cross(axes[1], axes[2])),
                                              length(cross(axes[2], axes[0]))));
            powers[slot] = radiance * stretch * mesh->second.area;
        }
    }
    if (std::ranges::none_of(powers, [](double power) { return power > 0.0; })) return {};
    for (const auto& [mesh, probability] : std::views::zip(emissive.slots, cumulative_distribution(std::move(powers))))
        mesh.cumulative = probability;
    return emissive;
}

}  // namespace

bool LightTables::is_behind(const GpuScene& scene) const {
    if (!batch_revision_ || material_revision_ != scene.materials().revision() ||
        slot_count_ != scene.batches().slot_count())
        return true;
    const auto changed = scene.batches().changed_since(*batch_revision_);
    return !changed || std::ranges::any_of(*changed, [&](std::uint32_t slot) {
        return slot >= slot_count_ || radiance_of(scene, slot) > 0.0f ||
               (has_emissive_meshes_ && emissive_meshes_[slot].triangle_count > 0);
    });
}

Slots LightTables::flush(FrameGraph& graph, const GpuScene& scene, const Sky* sky) {
    const auto write = [&](std::uint64_t at, ByteSpan bytes) {
        if (!bytes.empty()) tables_.write(graph.upload(bytes), {{0, at, bytes.size()}});
        return at + bytes.size();
    };
    if (sky && std::exchange(sky_, sky->id) != sky->id)
        write(write(0, bytes_of(sky->distribution().table)), bytes_of(sky->distribution().cells));
    if (is_behind(scene)) {
        constexpr std::uint64_t sky_bytes =
            sizeof(std::uint32_t) * (shader::sky_table_size + shader::sky_rows * shader::sky_columns);
        EmissiveMeshes meshes = list_emissive_meshes(scene);
        has_emissive_meshes_ = !meshes.slots.empty();
        bytes_ = write(write(sky_bytes, bytes_of(meshes.slots)), bytes_of(meshes.triangles));
        emissive_meshes_ = std::move(meshes.slots);
    }
    batch_revision_ = scene.batches().revision();
    material_revision_ = scene.materials().revision();
    slot_count_ = scene.batches().slot_count();
    return {{"panorama", sky ? SlotResource(sky->panorama) : SlotResource()},
            {"light_tables", tables_.flush(graph, "light tables", bytes_)}};
}

}  // namespace lambent
