#include "render/features/splats/splats.h"

#include <glm/gtc/packing.hpp>

#include "assets/geometry.h"
#include "core/math.h"
#include "core/parallel.h"
#include "scene/parameters.h"

namespace lambent {
namespace {

constexpr std::size_t splats_in_a_piece = 1 << 20;  // which any device can bind

std::uint32_t stride_of(const Geometry& geometry) {
    return geometry.splats ? shader::gaussian_words + geometry.splats->words_for_each() : shader::disc_words;
}

std::uint32_t traits_of(const Splats* splats) {
    if (!splats) return shader::splats_are_discs | shader::splats_are_linear;
    return when(splats->is_linear, shader::splats_are_linear) |
           when(splats->is_antialiased, shader::splats_are_antialiased);
}

float reach_of(const Geometry& geometry) {
    if (!geometry.splats) return point_width(geometry);
    Vec3 widest(0.0f);
    for (const Gaussian& gaussian : geometry.splats->gaussians) widest = max(widest, abs(gaussian.scale));
    return 3.4f * std::max({widest.x, widest.y, widest.z});  // there it has fallen to 1/255
}

void pack(const Geometry& geometry, std::size_t index, std::uint32_t* words) {
    const auto put = [&](const Vec3& vector) {
        words = std::ranges::copy(std::bit_cast<std::array<std::uint32_t, 3>>(vector), words).out;
    };
    const auto put_halves = [&](const Vec4& color) {
        *words++ = packHalf2x16(Vec2(color));
        *words++ = packHalf2x16(Vec2(color.z, color.w));
    };
    const std::uint32_t vertex = geometry.indices[index];
    put(geometry.positions[vertex]);
    if (!geometry.splats) return put_halves(geometry.colors.empty() ? Vec4(1.0f) : geometry.colors[vertex]);
    const auto& [scale, rotation, color, opacity] = geometry.splats->gaussians[vertex];
    put_halves({color, opacity});
    put(scale);
    const Quat unit = normalize(rotation);
    *words++ = packSnorm2x16(Vec2(unit.x, unit.y));
    *words++ = packSnorm2x16(Vec2(unit.z, unit.w));
    const std::size_t count = geometry.splats->words_for_each();
    std::ranges::copy(std::span(geometry.splats->harmonics).subspan(vertex * count, count), words);
}

shader::SplatCopy describe(const Copy& copy, const View& view, const Geometry& geometry, const Material* material) {
    const DMat4& matrix = copy.world_from_part;
    const DVec4 eye = view.perspective ? DVec4(view.origin, 1.0) : DVec4(-view.forward(), 0.0);
    // A splat has its colour already, and glTF says that no material changes it.
    const Vec4 paint =
        material && !geometry.splats
            ? Vec4(material->base_color, material->alpha_mode == AlphaMode::opaque ? 1.0f : material->alpha)
            : Vec4(1.0f);
    return {Mat3(matrix), DVec3(matrix[3]) - view.origin, inverse(matrix) * eye, paint * copy.color,
            0.5f * point_width(geometry) * longest_axis(Mat3(matrix))};
}

void add_composite(FrameGraph& graph, const View& view, const BlendedSplats& blended, std::uint32_t taken,
                   bool undoes_tonemap, const shader::CompositeParams& params, const RenderTarget& target) {
    const gpu::PipelineDesc pipeline{
        .shaders = {"base/screen.vert", "features/splats/composite.frag"},
        .constants = {{"taken", taken}, {"undoes_tonemap", undoes_tonemap}, {"has_discs", blended.has_discs}},
        .blend = taken == shader::take_opaque ? gpu::Blend::none : gpu::Blend::over};
    graph.add_raster(
        "composite splats", target, {slot_of(graph, view), {"colors", blended.colors}, {"surfaces", blended.surfaces}},
        [=](const PassContext& pass) {
            pass.bind(pipeline);
            pass.commands.push_constants(push_constants(params));
            pass.commands.set_state({taken == shader::take_clear ? gpu::DepthTest::off : gpu::DepthTest::write});
            pass.commands.draw(3, 0);
        });
}

}  // namespace

void SplatClouds::sync(const SceneUpdate& update) {
    const Scene& world = update.world;
    std::vector<Entity> entities(std::from_range, placed_ | std::views::transform(&Placed::entity));
    if (!update.changes) entities = world.all<Mesh>();
    for (const Change& change : update.changes.value_or(std::span<const Change>())) {
        if (change.touches<Mesh>()) entities.push_back(change.entity);
    }
    std::erase_if(entities, [&](Entity entity) {
        const Mesh* mesh = world.contains(entity) ? world.get<Mesh>(entity) : nullptr;
        return !mesh || std::ranges::none_of(mesh->parts, [](const auto& part) { return is_scan(*part); }) ||
               !world.is_visible(entity);
    });
    std::ranges::sort(entities);
    entities.erase(std::ranges::unique(entities).begin(), entities.end());

    placed_.clear();
    for (const Entity entity : entities) {
        for (const auto& [slot, part] : std::views::enumerate(pose_of(world, entity).parts)) {
            const std::shared_ptr<const Geometry>& geometry = part.source->geometry;
            if (!is_scan(*geometry) || geometry->indices.empty()) continue;
            Cloud& cloud = clouds_[geometry.get()];
            if (!cloud.geometry) cloud = {geometry, reach_of(*geometry)};
            Placed& placed = placed_.emplace_back(entity, slot, &cloud,
                                                  is_drawn_as_splats(world, entity, slot, update.settings.shaders));
            for_each_copy(world, entity, part, [&](const Copy& copy) {
                placed.bounds.add(grown(part.bounds, cloud.reach).transformed(copy.world_from_part));
            });
        }
    }
    std::erase_if(clouds_,
                  [&](const auto& entry) { return !std::ranges::contains(placed_, &entry.second, &Placed::cloud); });
    importer_.reset();
}

DrawableSummary SplatClouds::summary(const Scene& /*world*/) const {
    DrawableSummary summary;
    for (const Placed& placed : placed_) {
        if (!placed.is_drawn) continue;
        summary.bounds.add(placed.bounds);
        summary.has_splats = true;
    }
    return summary;
}

const std::vector<BufferId>& SplatClouds::import(FrameGraph& graph, Cloud& cloud) {
    if (importer_.expired()) {
        imports_.clear();
        const auto token = std::make_shared<bool>();
        importer_ = token;
        graph.on_commit([this, token] { importer_.reset(); });
    }
    std::vector<BufferId>& ids = imports_[&cloud];
    if (!ids.empty()) return ids;
    const Geometry& geometry = *cloud.geometry;
    const std::size_t stride = stride_of(geometry);
    cloud.pieces.resize(divide_up(geometry.indices.size(), splats_in_a_piece));
    for (const auto& [index, piece] : std::views::enumerate(cloud.pieces)) {
        const std::size_t first = index * splats_in_a_piece;
        const std::size_t count = std::min(splats_in_a_piece, geometry.indices.size() - first);
        const std::uint64_t bytes = count * stride * sizeof(std::uint32_t);
        const bool is_new = !piece.resource;
        if (is_new) piece = {graph.device.create_buffer(bytes, gpu::Heap::device)};
        const BufferId id = ids.emplace_back(graph.import("splats", piece));
        if (!is_new) continue;

        const gpu::BufferRange staging = graph.device.staging(bytes);
        const std::span words = staging.mapped<std::uint32_t>();
        constexpr std::size_t run = 4096;
        parallel_for(divide_up(count, run), [&](std::size_t job) {
            for (std::size_t i = job * run; i < std::min((job + 1) * run, count); ++i)
                pack(geometry, first + i, &words[i * stride]);
        });
        graph.add_copy(
            "upload splats", gpu::Queue::graphics, {{"", staging}, {"", id, Mode::write}},
            [=](const PassContext& pass) { pass.commands.copy(staging, pass[id], {{gpu::Copy{0, 0, bytes}}}); });
    }
    return ids;
}

std::vector<SplatPiece> SplatClouds::pieces_in(FrameGraph& graph, const Scene& world, const View& view,
                                               std::vector<SlotOwner>* owners) {
    std::vector<SplatPiece> pieces;
    for (const auto& [entity, slot, cloud, is_drawn, bounds] : placed_) {
        if (!is_drawn && !owners) continue;
        const Geometry& geometry = *cloud->geometry;
        const PartPose& part = pose_of(world, entity).parts[slot];
        const Entity paint = material_in_slot(world, entity, slot);
        std::vector<shader::SplatCopy> copies;
        std::uint32_t number = 0;
        for_each_copy(world, entity, part, [&](const Copy& copy) {
            const SlotOwner owner{entity, static_cast<std::uint32_t>(slot), number++};
            if (view.culls && !touches(view, grown(part.bounds, cloud->reach).transformed(copy.world_from_part)))
                return;
            copies.push_back(describe(copy, view, geometry, paint ? world.get<Material>(paint) : nullptr));
            if (!owners) return;
            copies.back().owner = owners->size();
            owners->push_back(owner);
        });
        if (copies.empty()) continue;
        const gpu::BufferRange uploaded = graph.upload(bytes_of(copies));
        for (std::size_t left = geometry.indices.size(); const BufferId words : import(graph, *cloud)) {
            const auto count = static_cast<std::uint32_t>(std::min(left, splats_in_a_piece));
            pieces.push_back({words, count, stride_of(geometry), geometry.splats ? geometry.splats->degree : 0,
                              traits_of(geometry.splats.get()), uploaded, static_cast<std::uint32_t>(copies.size())});
            left -= count;
        }
    }
    return pieces;
}

// What is opaque comes before the sky, so that glass looks into it. What is half opaque still hides the transparent
// meshes behind it.
void SplatClouds::list_draws(FrameGraph& graph, const DrawRequest& request, ViewDraws& draws) {
    const View& view = request.camera.view;
    std::vector<SplatPiece> pieces = pieces_in(graph, request.world, view, nullptr);
    if (pieces.empty()) return;
    const Settings& settings = request.settings;
    const bool undoes_tonemap =
        settings.tonemap == Tonemap::neutral && settings.encoding != Encoding::pq && !request.raster.frame.is_linear;
    // They are a picture already, so only an exposure that someone has set acts on them.
    const shader::CompositeParams params{std::exp2(settings.exposure.ev), settings.geometry.eye_dome, view.density()};
    const auto blended = std::make_shared<BlendedSplats>();
    const bool has_solids = request.raster.scene.gpu.batches().instance_count > 0;
    draws.ordered.push_back(
        {[=, pieces = std::move(pieces)](FrameGraph& own, const RenderTarget& target) {
             *blended = add_splat_blending(own, view, pieces, has_solids ? target.depth : std::nullopt);
             add_composite(own, view, *blended, shader::take_opaque, undoes_tonemap, params, target);
         },
         [=](FrameGraph& own, const RenderTarget& target) {
             for (const std::uint32_t taken : {shader::take_clear, shader::take_depth})
                 add_composite(own, view, *blended, taken, undoes_tonemap, params, target);
         }});
}

std::optional<Sighting> SplatClouds::add_sighting(FrameGraph& graph, const Scene& world, const View& view) {
    Sighting sighting;
    const std::vector<SplatPiece> pieces = pieces_in(graph, world, view, &sighting.owners);
    if (pieces.empty()) return std::nullopt;
    sighting.surfaces = add_splat_blending(graph, view, pieces, {}).surfaces;
    return sighting;
}

}  // namespace lambent
