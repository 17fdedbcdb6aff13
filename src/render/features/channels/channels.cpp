#include "render/features/channels/channels.h"

#include "core/math.h"
#include "scene/objects.h"

namespace lambent {
namespace {

constexpr std::uint32_t pixels_in_a_band = 1 << 20;

shader::PosedLens describe(const LensView& camera, const DVec3& origin) {
    const Mat3& axes = camera.view.axes;
    return {camera.lens, {axes[0], -axes[1], -axes[2]}, camera.view.origin - origin, camera.view.perspective};
}

void take_in(SeenObject& object, const glm::uvec2& pixel) {
    if (object.pixels++ == 0) object.corner = pixel;
    const glm::uvec2 end = max(object.corner + glm::uvec2(object.size.width, object.size.height), pixel + 1u);
    object.corner = min(object.corner, pixel);
    object.size = {end.x - object.corner.x, end.y - object.corner.y};
}

}  // namespace

ChannelTaker::ChannelTaker(const Scene& world, const GpuScene& scene, const LensView& camera, const LensView& past,
                           std::span<const Channel> wanted)
    : camera_(camera), past_(past) {
    const auto prepare = [&]<class Pixel>(Channel channel, Pixels<Pixel>& image) {
        if (std::ranges::contains(wanted, channel)) image = Pixels<Pixel>(camera.view.size);
    };
    prepare(Channel::depth, channels.depth);
    prepare(Channel::normal, channels.normal);
    prepare(Channel::position, channels.position);
    prepare(Channel::albedo, channels.albedo);
    prepare(Channel::id, channels.id);
    prepare(Channel::material, channels.material);
    prepare(Channel::uv, channels.uv);
    prepare(Channel::motion, channels.motion);
    if (!channels.id.pixels.empty() || !channels.material.pixels.empty()) number(world, scene);
}

void ChannelTaker::number(const Scene& world, const GpuScene& scene) {
    ObjectNumbers numbers(world);
    id_of_slot_.resize(scene.batches().slot_count());
    for (std::uint32_t slot = 0; slot < id_of_slot_.size(); ++slot) {
        const SlotOwner& owner = scene.batches().owner_of(slot);
        if (owner.entity) id_of_slot_[slot] = numbers.id_of(owner.entity, owner.copy);
    }
    channels.objects = std::move(numbers.objects);

    std::map<Entity, std::uint32_t> id_of_owner;
    for (const Entity owner : world.all<Material>()) {
        channels.materials.push_back(world.name(owner));
        id_of_owner[owner] = channels.materials.size();
    }
    channels.materials.emplace_back("default");
    for (const MaterialTable::Entry& entry : scene.materials().entries()) {
        const auto id = id_of_owner.find(entry.key.owner);
        id_of_material_.resize(std::max<std::size_t>(id_of_material_.size(), entry.index + 1));
        id_of_material_[entry.index] = id == id_of_owner.end() ? channels.materials.size() : id->second;
    }
}

Size ChannelTaker::band() const {
    const auto [width, height] = camera_.view.size;
    return {width, std::min(pixels_in_a_band / width, height - row_)};
}

void ChannelTaker::add_band(FrameGraph& graph, const Tracer& tracer, bool culls_back_faces, Readback& readback) const {
    const View& view = camera_.view;
    const Size size = band();
    const shader::ChannelParams params{describe(camera_, view.origin),
                                       describe(past_, view.origin),
                                       {size.width, size.height},
                                       row_,
                                       view.near,
                                       std::min(view.far, 1e30f),
                                       culls_back_faces};
    const std::uint64_t bytes = size.area() * sizeof(shader::ChannelSample);
    const BufferId channel_samples = graph.create_buffer("channel_samples", bytes);
    tracer.add_tiled_pass(
        graph, view,
        {.name = "channels",
         .pipeline = {{"features/channels/sight.comp"}},
         .slots = {{"params", graph.upload_value(params)}, {"channel_samples", channel_samples, Mode::write}}},
        {size}, shader::carries_uv0);
    readback.add(graph, channel_samples, bytes);
}

void ChannelTaker::take_band(const Readback& readback) {
    const Size size = band();
    for (const auto& [index, seen] : std::views::enumerate(readback.items<shader::ChannelSample>())) {
        if (seen.slot == 0) continue;
        const glm::uvec2 pixel(index % size.width, row_ + index / size.width);
        const auto put = [&](auto& image, const auto& value) {
            if (!image.pixels.empty()) image.at(pixel.x, pixel.y) = value;
        };
        put(channels.depth, seen.depth);
        put(channels.normal, seen.normal);
        put(channels.position, camera_.view.origin + DVec3(seen.position));
        put(channels.albedo, seen.albedo);
        put(channels.uv, seen.uv);
        put(channels.motion, seen.motion);
        const std::uint32_t id = id_of_slot_.empty() ? 0 : id_of_slot_[seen.slot - 1];
        if (id == 0) continue;
        put(channels.id, id);
        put(channels.material, id_of_material_[seen.material]);
        take_in(channels.objects[id - 1], pixel);
    }
    row_ += size.height;
}

}  // namespace lambent
