#include "render/features/probes/probes.h"

#include "core/math.h"
#include "gpu/upload.h"
#include "render/base/panorama/cube.h"

namespace lambent {
namespace {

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
            if (now.panorama != last.panorama || now.faces != last.faces)
                keep(entity, now, *panorama_of(now.panorama, now.faces));
        } else if (is_due(probe, entity, now) && (!next || now.turn < next->occasion.turn)) {
            next = {entity, now};
        }
    }
    if (!capture_) capture_ = std::move(next);
    if (std::exchange(is_stale_, false)) upload(device);
}

std::vector<View> Probes::faces_to_capture(const Bounds& bounds) const {
    if (!capture_) return {};
    std::vector<View> views;
    const auto side = static_cast<std::uint32_t>(capture_->occasion.resolution);
    for (auto face = static_cast<int>(capture_->faces.size()); face < 6; ++face) {
        const Viewpoint viewpoint{{capture_->occasion.eye, quat_cast(DMat3(axes_of_cube_face(face)))}, {.fov = 90.0f}};
        views.emplace_back(make_view(viewpoint, {side, side}, bounds)).role = ViewRole::capture;
    }
    return views;
}

void Probes::take_face(gpu::Device& device, const Scene& scene, HdrImage face) {
    if (!capture_) return;
    capture_->faces.push_back(make_asset(std::move(face)));
    if (capture_->faces.size() < 6) return;
    keep(capture_->probe, capture_->occasion, *panorama_of({}, capture_->faces));
    capture_.reset();
    sync(device, scene);
}

void Probes::keep(Entity entity, Occasion occasion, const HdrImage& panorama) {
    occasion.turn = ++turns_;
    Picture& picture = pictures_[entity] = {std::move(occasion), prefilter_sky(panorama)};
    picture.maps.panorama = {};
    is_stale_ = true;
}

// Each picture's atlas goes below the last, in as many columns as it takes.
void Probes::upload(gpu::Device& device) {
    atlas_ = {};
    if (pictures_.empty()) return;
    glm::uvec2 cell(0);
    for (const Picture& picture : std::views::values(pictures_))
        cell = max(cell, {picture.maps.atlas.size.width, picture.maps.atlas.size.height});
    const auto rows = std::min<std::uint32_t>(pictures_.size(), device.capabilities().max_image_side / cell.y);
    Pixels<std::uint32_t> all({cell.x * divide_up<std::uint32_t>(pictures_.size(), rows), cell.y * rows});
    const Vec2 size(all.size.width, all.size.height);

    for (const auto& [index, picture] : std::views::enumerate(std::views::values(pictures_))) {
        const Pixels<std::uint32_t>& own = picture.maps.atlas;
        const glm::uvec2 corner = cell * glm::uvec2(index / rows, index % rows);
        for (std::uint32_t y = 0; y < own.size.height; ++y)
            std::copy_n(&own.at(0, y), own.size.width, &all.at(corner.x, corner.y + y));
        const Vec2 scale = Vec2(own.size.width, own.size.height) / size;
        for (int level = 0; level < sky_levels; ++level)
            picture.levels.places[level] =
                picture.maps.levels[level] * Vec4(scale, scale) + Vec4(Vec2(corner) / size, 0.0f, 0.0f);
    }
    atlas_ = upload_image(device, all, gpu::Format::rgb9e5);
}

std::optional<ProbeAtlas> Probes::atlas_for(FrameGraph& graph, const Scene& scene, const View& view,
                                            float exposure) const {
    if (!atlas_.image) return std::nullopt;
    // A probe does not see the others.
    if (view.role == ViewRole::capture) return {{atlas_, graph.upload({})}};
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
                             1.0f / std::max(probe.blend_distance, 1e-9f),
                             exposure * probe.intensity * picture.maps.scale, 0, picture.levels}});
    }
    std::vector<shader::Probe> records;
    for (auto entry = by_priority.begin(); entry != by_priority.end(); ++entry) {
        records.emplace_back(entry->second).ends_priority = std::next(entry) == by_priority.upper_bound(entry->first);
    }
    return {{atlas_, graph.upload(bytes_of(records)), static_cast<std::uint32_t>(records.size())}};
}

}  // namespace lambent
