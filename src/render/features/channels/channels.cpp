#include "render/features/channels/channels.h"

#include "core/math.h"
#include "render/features/channels/labelling.h"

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

    std::map<Entity, std::uint32_t> id_of_owner;
    for (const Entity owner : world_.all<Material>()) {
        channels_.materials.push_back(world_.name(owner));
        id_of_owner[owner] = channels_.materials.size();
    }
    channels_.materials.emplace_back("default");
    for (const MaterialTable::Entry& entry : scene.materials().entries()) {
        const auto id = id_of_owner.find(entry.key.owner);
        id_of_material_.resize(std::max<std::size_t>(id_of_material_.size(), entry.index + 1));
        id_of_material_[entry.index] = id == id_of_owner.end() ? channels_.materials.size() : id->second;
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

void ChannelTaker::take_hidden(std::span<const shader::HiddenSurface> hidden) {
    const std::uint32_t width = camera_.view.size.width;
    for (const auto [pixel, slot] : hidden) {
        if (const std::uint32_t id = id_of_slot_[slot]; id != 0 && class_of_object_[id - 1] != 0)
            hidden_pixels_[id - 1].emplace_back(pixel % width, row_ + pixel / width);
    }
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
        if (seen.slot == 0) continue;
        const glm::uvec2 pixel(index % size.width, row_ + index / size.width);
        const auto put = [&](auto& image, const auto& value) {
            if (!image.pixels.empty()) image.at(pixel.x, pixel.y) = value;
        };
        put(channels_.depth, seen.depth);
        if (takes_surfaces_) {
            const shader::SurfaceSample& surface = surfaces[index];
            put(channels_.normal, surface.normal);
            put(channels_.position, camera_.view.origin + DVec3(surface.position));
            put(channels_.albedo, surface.albedo);
            put(channels_.uv, surface.uv);
            put(channels_.motion, surface.motion);
        }
        const std::uint32_t id = id_of_slot_.empty() ? 0 : id_of_slot_[seen.slot - 1];
        if (id == 0) continue;
        put(channels_.id, id);
        put(channels_.material, id_of_material_[seen.material]);
        if (!class_of_object_.empty()) put(channels_.category, class_of_object_[id - 1]);
        take_in(channels_.objects[id - 1], pixel);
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
