#include "render/features/channels/channels.h"

#include "core/math.h"
#include "core/text.h"
#include "render/features/channels/labelling.h"
#include "scene/parameters.h"

namespace lambent {
namespace {

constexpr std::uint32_t pixels_in_a_band = 1 << 20;

shader::PosedLens describe(const LensView& camera, const DVec3& origin) {
    const Mat3& axes = camera.view.axes;
    return {camera.lens, {axes[0], -axes[1], -axes[2]}, camera.view.origin - origin, camera.view.perspective};
}

bool is_of_surface(Channel channel) {
    using enum Channel;
    return channel != depth && channel != id && channel != material && channel != category;
}

void take_in(SeenObject& object, const glm::uvec2& pixel) {
    if (object.pixels++ == 0) object.corner = pixel;
    const glm::uvec2 end = max(object.corner + glm::uvec2(object.size.width, object.size.height), pixel + 1u);
    object.corner = min(object.corner, pixel);
    object.size = {end.x - object.corner.x, end.y - object.corner.y};
}

}  // namespace

ChannelTaker::ChannelTaker(const Scene& world, const GpuScene& scene, const LensView& camera, const LensView& past,
                           const RenderOptions& options, ChannelMemory& memory)
    : world_(world),
      camera_(camera),
      past_(past),
      memory_(memory),
      labels_(options.labels),
      takes_surfaces_(std::ranges::any_of(options.channels, is_of_surface)) {
    const auto prepare = [&]<class Pixel>(Channel channel, Pixels<Pixel>& image) {
        if (std::ranges::contains(options.channels, channel) || (channel == Channel::id && labels_))
            image = Pixels<Pixel>(camera.view.size);
    };
    prepare(Channel::depth, channels_.depth);
    prepare(Channel::normal, channels_.normal);
    prepare(Channel::position, channels_.position);
    prepare(Channel::albedo, channels_.albedo);
    prepare(Channel::id, channels_.id);
    prepare(Channel::material, channels_.material);
    prepare(Channel::uv, channels_.uv);
    prepare(Channel::motion, channels_.motion);
    prepare(Channel::category, channels_.category);
    if (!channels_.id.pixels.empty() || !channels_.material.pixels.empty() || !channels_.category.pixels.empty())
        number(scene, options);
}

void ChannelTaker::number(const GpuScene& scene, const RenderOptions& options) {
    const ObjectNumbers& numbers = numbers_.emplace(world_, labels_);
    id_of_slot_.resize(scene.batches().slot_count());
    for (std::uint32_t slot = 0; slot < id_of_slot_.size(); ++slot) {
        const SlotOwner& owner = scene.batches().owner_of(slot);
        if (owner.entity) id_of_slot_[slot] = numbers.id_of(owner.entity, owner.copy);
    }
    channels_.objects = numbers.objects;
    if (labels_ || !channels_.category.pixels.empty()) {
        ClassNumbers classes(world_, numbers.objects, options.classes);
        channels_.classes = std::move(classes.names);
        class_of_object_ = std::move(classes.of_object);
        hidden_pixels_.resize(numbers.objects.size());
    }

    for (const Entity owner : world_.all<Material>()) {
        channels_.materials.push_back(world_.name(owner));
        id_of_owner_[owner] = channels_.materials.size();
    }
    channels_.materials.emplace_back("default");
    for (const MaterialTable::Entry& entry : scene.materials().entries()) {
        const auto id = id_of_owner_.find(entry.key.owner);
        id_of_material_.resize(std::max<std::size_t>(id_of_material_.size(), entry.index + 1));
        id_of_material_[entry.index] = id == id_of_owner_.end() ? channels_.materials.size() : id->second;
    }
}

Size ChannelTaker::band() const {
    const auto [width, height] = camera_.view.size;
    return {width, std::clamp(2 * pixels_in_a_band / std::max(memory_.hidden_layers / 4, 2u) / width, 1u,
                              std::max(height - row_, 1u))};
}

std::uint32_t ChannelTaker::hidden_capacity() const {
    return labels_ ? band().area() * memory_.hidden_layers : 0;
}

void ChannelTaker::add_band(FrameGraph& graph, const Tracer& tracer, bool culls_back_faces) const {
    const View& view = camera_.view;
    const Size size = band();
    const shader::ChannelParams params{describe(camera_, view.origin),
                                       describe(past_, view.origin),
                                       {size.width, size.height},
                                       row_,
                                       view.near,
                                       std::min(view.far, 1e30f),
                                       culls_back_faces,
                                       hidden_capacity()};
    const std::uint64_t bytes = size.area() * sizeof(shader::ChannelSample);
    const std::uint64_t surface_bytes = (takes_surfaces_ ? size.area() : 1) * sizeof(shader::SurfaceSample);
    const std::uint64_t hidden_bytes = sizeof(std::uint32_t) + (hidden_capacity() + 1) * sizeof(shader::HiddenSurface);
    const BufferId samples = graph.create_buffer("channel_samples", bytes);
    const BufferId surfaces = graph.create_buffer("surface_samples", surface_bytes);
    const BufferId hidden = graph.add_zeroed_buffer("hidden", hidden_bytes);
    tracer.add_tiled_pass(graph, view,
                          {.name = "channels",
                           .pipeline = {{"features/channels/sight.comp"},
                                        {{"takes_surfaces", takes_surfaces_}, {"takes_hidden", labels_}}},
                           .slots = {{"params", graph.upload_value(params)},
                                     {"channel_samples", samples, Mode::write},
                                     {"surface_samples", surfaces, Mode::write},
                                     {"hidden_count", hidden, Mode::modify}}},
                          {size}, shader::carries_uv0);
    memory_.samples.add(graph, samples, bytes);
    if (takes_surfaces_) memory_.surfaces.add(graph, surfaces, surface_bytes);
    if (labels_) memory_.hidden.add(graph, hidden, hidden_bytes);
}

void ChannelTaker::add_sightings(FrameGraph& graph, Drawable& drawable, const GeometrySettings& settings) {
    sightings_.clear();
    for (View view : views_for(camera_, {{0, row_}, band()})) {
        view.point_size = settings.point_size;
        view.point_scale = settings.point_scale;
        std::optional<Sighting> sighting = drawable.add_sighting(graph, world_, view);
        if (!sighting) continue;
        memory_.sightings.at(sightings_.size()).add(graph, sighting->surfaces);
        sightings_.emplace_back(view, std::move(sighting->owners));
    }
    const bool wants_more = !channels_.normal.pixels.empty() || !channels_.albedo.pixels.empty() ||
                            !channels_.uv.pixels.empty() || !channels_.motion.pixels.empty();
    if (!sightings_.empty() && wants_more && row_ == 0)
        warn("splats and point clouds have no normal, albedo, uv or motion in the data channels");
}

void ChannelTaker::note_hidden(std::uint32_t id, const glm::uvec2& pixel) {
    if (labels_ && id != 0 && class_of_object_[id - 1] != 0) hidden_pixels_[id - 1].emplace_back(pixel);
}

void ChannelTaker::take_hidden(std::span<const shader::HiddenSurface> hidden) {
    const std::uint32_t width = camera_.view.size.width;
    for (const auto [pixel, slot] : hidden) note_hidden(id_of_slot_[slot], {pixel % width, row_ + pixel / width});
}

// Each pixel's ray is looked up in the pinhole views that were drawn. They have a depth and an owner, and no more.
std::optional<ChannelTaker::Sighted> ChannelTaker::sighted_at(const glm::uvec2& pixel) const {
    const View& eye = camera_.view;
    const Vec3 seen = direction_behind(camera_.lens, Vec2(pixel) + 0.5f) * Vec3(1, -1, -1);
    const Vec3 origin = eye.perspective ? Vec3(0.0f) : eye.axes * Vec3(seen.x, seen.y, 0.0f);
    const Vec3 direction = eye.perspective ? eye.axes * seen : eye.forward();
    for (const auto& [sighting, readback] : std::views::zip(sightings_, memory_.sightings)) {
        const auto& [view, owners] = sighting;
        const Vec3 own = (origin + direction) * view.axes;
        if (!(own.z < 0.0f)) continue;
        const Vec2 place = view.pixel_of(Vec2(own), -own.z);
        if (place != clamp(place, Vec2(0.0f), Vec2(view.size.width, view.size.height) - 0.01f)) continue;
        const Vec4& surface =
            readback
                .items<Vec4>()[static_cast<std::size_t>(place.y) * view.size.width + static_cast<std::size_t>(place.x)];
        if (surface.y == 0.0f) continue;
        const float depth = surface.x / -own.z;
        return Sighted{depth, origin + depth * direction, owners.at(static_cast<std::size_t>(surface.y) - 1)};
    }
    return std::nullopt;
}

void ChannelTaker::put(const glm::uvec2& pixel, float depth, const shader::SurfaceSample& surface, std::uint32_t id,
                       std::uint32_t material) {
    const auto set = [&](auto& image, const auto& value) {
        if (!image.pixels.empty()) image.at(pixel.x, pixel.y) = value;
    };
    set(channels_.depth, depth);
    if (takes_surfaces_) {
        set(channels_.normal, surface.normal);
        set(channels_.position, camera_.view.origin + DVec3(surface.position));
        set(channels_.albedo, surface.albedo);
        set(channels_.uv, surface.uv);
        set(channels_.motion, surface.motion);
    }
    if (id == 0) return;
    set(channels_.id, id);
    set(channels_.material, material);
    if (!class_of_object_.empty()) set(channels_.category, class_of_object_[id - 1]);
    take_in(channels_.objects[id - 1], pixel);
}

void ChannelTaker::take_band() {
    const Size size = band();
    if (labels_) {
        const std::span words = memory_.hidden.items<std::uint32_t>();
        if (words[0] > hidden_capacity()) {
            memory_.hidden_layers = words[0] / size.area() + 2;
            return;
        }
        take_hidden({reinterpret_cast<const shader::HiddenSurface*>(&words[1]), words[0]});
    }
    std::span<const shader::SurfaceSample> surfaces;
    if (takes_surfaces_) surfaces = memory_.surfaces.items<shader::SurfaceSample>();
    for (const auto& [index, seen] : std::views::enumerate(memory_.samples.items<shader::ChannelSample>())) {
        if (seen.slot == 0 && sightings_.empty()) continue;
        const glm::uvec2 pixel(index % size.width, row_ + index / size.width);
        const std::uint32_t id = seen.slot == 0 || !numbers_ ? 0 : id_of_slot_[seen.slot - 1];
        const std::optional<Sighted> scan = sightings_.empty() ? std::nullopt : sighted_at(pixel);
        const std::uint32_t scan_id = scan && numbers_ ? numbers_->id_of(scan->owner.entity, scan->owner.copy) : 0;
        if (scan && (seen.slot == 0 || scan->depth < seen.depth)) {
            const auto material = id_of_owner_.find(material_in_slot(world_, scan->owner.entity, scan->owner.part));
            put(pixel, scan->depth, {.position = scan->position}, scan_id,
                material == id_of_owner_.end() ? channels_.materials.size() : material->second);
            note_hidden(id, pixel);
        } else if (seen.slot != 0) {
            put(pixel, seen.depth, takes_surfaces_ ? surfaces[index] : shader::SurfaceSample{}, id,
                id == 0 ? 0 : id_of_material_[seen.material]);
            note_hidden(scan_id, pixel);
        }
    }
    row_ += size.height;
}

void ChannelTaker::finish(const Camera& camera, Frame& frame) {
    if (labels_ && numbers_) {
        std::vector<ObjectLabel> labels;
        for (std::uint32_t id = 1; id <= class_of_object_.size(); ++id) {
            const bool is_in_picture = channels_.objects[id - 1].pixels > 0 || !hidden_pixels_[id - 1].empty();
            if (class_of_object_[id - 1] != 0 && is_in_picture) labels.push_back({.id = id});
        }
        describe_objects(world_, *numbers_, labels);
        frame.labels = place_in_picture(std::move(labels), hidden_pixels_, channels_, camera, camera_);
    }
    frame.channels = std::move(channels_);
}

}  // namespace lambent
