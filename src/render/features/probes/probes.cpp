#include "render/features/probes/probes.h"

#include "core/math.h"
#include "gpu/upload.h"
#include "render/base/panorama/cube.h"
#include "render/features/probes/capture_filter.h"

namespace lambent {
namespace {

constexpr std::uint32_t computed = gpu::bit_of(gpu::Layout::general) | gpu::bit_of(gpu::Layout::sampled);

bool is_in_use(const Scene& scene, Entity entity) {
    return scene.contains(entity) && scene.get<ReflectionProbe>(entity) && scene.is_visible(entity);
}

}  // namespace

bool Probes::is_due(const ReflectionProbe& probe, Entity entity, const Occasion& now) const {
    const auto known = pictures_.find(entity);
    if (known == pictures_.end() || known->second.occasion.panorama || !known->second.occasion.faces.empty())
        return probe.update != ProbeUpdate::manual || probe.captures != 0;
    const Occasion& last = known->second.occasion;
    return last.captures != now.captures || last.resolution != now.resolution ||
           (probe.update == ProbeUpdate::on_move && last.eye != now.eye) ||
           (probe.update == ProbeUpdate::interval && last.time != now.time &&
            std::abs(now.time - last.time) >= probe.interval);
}

void Probes::sync(gpu::Device& device, const Scene& scene) {
    is_stale_ |= std::erase_if(pictures_, [&](const auto& entry) { return !is_in_use(scene, entry.first); }) > 0;
    if (capture_ && !is_in_use(scene, capture_->probe)) capture_.reset();

    std::optional<Capture> next;
    for (const Entity entity : scene.all<ReflectionProbe>()) {
        if (!scene.is_visible(entity)) continue;
        const ReflectionProbe& probe = *scene.get<ReflectionProbe>(entity);
        const auto known = pictures_.find(entity);
        const Occasion last = known == pictures_.end() ? Occasion{} : known->second.occasion;
        const Occasion now{probe.panorama,   probe.faces,    scene.world_from_local(entity)[3],
                           probe.resolution, probe.captures, scene.time(),
                           last.turn};
        if (now.panorama || !now.faces.empty()) {
            if (now.panorama != last.panorama || now.faces != last.faces) {
                const SkyMaps maps = prefilter_sky(*panorama_of(now.panorama, now.faces));
                keep(entity, {now,
                              {upload_image(device, maps.atlas, gpu::Format::r32u).image, {gpu::Layout::sampled}},
                              maps.levels,
                              maps.scale});
            }
        } else if (is_due(probe, entity, now) && (!next || now.turn < next->occasion.turn)) {
            next = {entity, now};
        }
    }
    if (!capture_) capture_ = std::move(next);
}

std::vector<View> Probes::faces_to_capture(const Bounds& bounds) const {
    if (!capture_) return {};
    std::vector<View> views;
    const auto side = static_cast<std::uint32_t>(capture_->occasion.resolution);
    for (int face = capture_->faces_taken; face < 6; ++face) {
        const Viewpoint viewpoint{{capture_->occasion.eye, quat_cast(DMat3(axes_of_cube_face(face)))}, {.fov = 90.0f}};
        views.emplace_back(make_view(viewpoint, {side, side}, bounds)).role = ViewRole::capture;
    }
    return views;
}

void Probes::add_next_face(FrameGraph& graph, const Scene& scene, ImageId light, float exposure) {
    if (!capture_) return;
    Capture& capture = *capture_;
    gpu::Device& device = graph.device;
    const std::uint32_t side = graph.size_of(light).width;
    if (capture.faces_taken == 0) {
        capture.faces = {device.create_image({{3 * side, 2 * side}, gpu::Format::rgba16f, 1, computed})};
        capture.picture = {.occasion = capture.occasion, .scale = 1.0f / exposure};
    }
    const ImageId faces = graph.import("probe faces", capture.faces);
    add_face(graph, light, capture.faces_taken, 1.0f / (exposure * capture.picture.scale), faces);
    if (++capture.faces_taken < 6) return;

    const SkyLayout layout(std::max(4 * side, 128u));
    capture.picture.places = layout.places;
    capture.picture.texels = {device.create_image({layout.size, gpu::Format::r32u, 1, computed})};
    add_capture_filter(graph, faces, layout, graph.import("probe", capture.picture.texels));
    graph.on_commit([this, &capture, &device, &scene] {
        keep(capture.probe, std::move(capture.picture));
        capture_.reset();
        sync(device, scene);
    });
}

void Probes::keep(Entity entity, Picture picture) {
    picture.occasion.turn = ++turns_;
    pictures_[entity] = std::move(picture);
    is_stale_ = true;
}

// Each picture goes below the last, in as many columns as it takes.
void Probes::add_atlas(FrameGraph& graph) {
    atlas_in_graph_.reset();
    if (pictures_.empty()) return void(atlas_ = {});
    if (!std::exchange(is_stale_, false)) return void(atlas_in_graph_ = graph.import("probe atlas", atlas_));

    glm::uvec2 cell(0);
    for (const Picture& picture : std::views::values(pictures_)) {
        const Size own = picture.texels.resource->desc.size;
        cell = max(cell, {own.width, own.height});
    }
    const auto rows = std::min<std::uint32_t>(pictures_.size(), graph.device.capabilities().max_image_side / cell.y);
    const Size size{cell.x * divide_up<std::uint32_t>(pictures_.size(), rows), cell.y * rows};
    const Vec2 whole(size.width, size.height);

    // A shader cannot write RGB9E5, but words can be copied into it.
    const ImageId words = graph.create_image("probe words", {size, gpu::Format::r32u});
    for (const auto& [index, picture] : std::views::enumerate(std::views::values(pictures_))) {
        const Size own = picture.texels.resource->desc.size;
        const glm::uvec2 corner = cell * glm::uvec2(index / rows, index % rows);
        graph.add_compute({.name = "probe atlas",
                           .pipeline = {{"features/probes/place.comp"}},
                           .slots = {{"source", graph.import("probe", picture.texels)},
                                     {"target", words, index == 0 ? Mode::write : Mode::modify}},
                           .params = push_constants(corner),
                           .groups = divide_up(own, 8).area()});
        const Vec2 scale = Vec2(own.width, own.height) / whole;
        for (int level = 0; level < sky_levels; ++level)
            picture.levels.places[level] =
                picture.places[level] * Vec4(scale, scale) + Vec4(Vec2(corner) / whole, 0.0f, 0.0f);
    }
    if (!atlas_.resource || atlas_.resource->desc.size != size)
        atlas_ = {
            graph.device.create_image({size, gpu::Format::rgb9e5, 1,
                                       gpu::bit_of(gpu::Layout::copy_source) | gpu::bit_of(gpu::Layout::copy_target) |
                                           gpu::bit_of(gpu::Layout::sampled)})};
    const ImageId atlas = atlas_in_graph_.emplace(graph.import("probe atlas", atlas_));
    graph.add_copy("probe atlas", gpu::Queue::graphics, {{"", words}, {"", atlas, Mode::write}},
                   [=](const PassContext& pass) { pass.commands.copy(pass[words], pass[atlas]); });
}

std::optional<ProbeAtlas> Probes::atlas_for(FrameGraph& graph, const Scene& scene, const View& view,
                                            float exposure) const {
    if (!atlas_in_graph_) return std::nullopt;
    // A probe does not see the others.
    if (view.role == ViewRole::capture) return {{*atlas_in_graph_, graph.upload({})}};
    const std::vector<Vec4> planes = view.planes();
    std::multimap<int, shader::Probe, std::greater<>> by_priority;
    for (const auto& [entity, picture] : pictures_) {
        const ReflectionProbe& probe = *scene.get<ReflectionProbe>(entity);
        const DMat4& world = scene.world_from_local(entity);
        const Transform placed = Transform::from_matrix(world);
        const Vec3 center(DVec3(world * DVec4(probe.offset, 1.0)) - view.origin);
        const Vec3 half_size = 0.5f * probe.size * Vec3(abs(placed.scale));
        if (!touches(planes, center, length(half_size + probe.blend_distance))) continue;
        const bool is_authored = picture.occasion.panorama || !picture.occasion.faces.empty();
        by_priority.insert({probe.priority,
                            {transpose(Mat3(mat3_cast(placed.rotation))), center, half_size,
                             (is_authored ? placed.translation : picture.occasion.eye) - view.origin,
                             1.0f / std::max(probe.blend_distance, 1e-9f), exposure * probe.intensity * picture.scale,
                             0, picture.levels}});
    }
    std::vector<shader::Probe> records;
    for (auto entry = by_priority.begin(); entry != by_priority.end(); ++entry) {
        records.emplace_back(entry->second).ends_priority = std::next(entry) == by_priority.upper_bound(entry->first);
    }
    return {{*atlas_in_graph_, graph.upload(bytes_of(records)), static_cast<std::uint32_t>(records.size())}};
}

}  // namespace lambent
