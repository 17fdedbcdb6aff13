#include <charconv>

#include "assets/gltf/accessor.h"
#include "assets/gltf/properties.h"
#include "assets/gltf/sections.h"

namespace lambent::gltf {
namespace {

using Kind = ChannelTarget::Property;

// One thing that a glTF channel moves. A channel may move several: a colour and its alpha, or each user of a light.
struct Destination {
    ChannelTarget target;
    std::size_t count = 0;  // numbers that it takes from each value; 0 is all of them
    Conversion conversion{.min = std::numeric_limits<float>::lowest()};
};

void add_node_property(std::uint32_t node, std::string_view path, std::vector<Destination>& out) {
    if (path == "translation") out.push_back({{Kind::translation, node}, 3});
    if (path == "rotation") out.push_back({{Kind::rotation, node}, 4});
    if (path == "scale") out.push_back({{Kind::scale, node}, 3});
    if (path == "weights") out.push_back({{Kind::morph_weights, node}});
    if (path == "extensions/KHR_node_visibility/visible")
        out.push_back({{Kind::node_field, node, "visibility.visible"}, 1});
}

template <class Owner>
void add_fields(const ChannelTarget& owner, std::span<const Property<Owner>> properties, std::string_view path,
                std::vector<Destination>& out) {
    Owner example;
    for (const Property<Owner>& property : properties) {
        if (property.path != path) continue;
        out.push_back({{owner.property, owner.index, text("{}.{}", owner.field, property.field)},
                       property.numbers(example).size(),
                       property.conversion});
    }
}

// Takes "/list/7/" from the front of a pointer, and returns the 7.
std::optional<std::uint32_t> take_item(std::string_view& pointer, std::string_view list, const Json& items) {
    const std::string prefix = text("/{}/", list);
    if (!pointer.starts_with(prefix)) return std::nullopt;
    std::uint32_t index = 0;
    const auto [end, error] = std::from_chars(pointer.data() + prefix.size(), pointer.data() + pointer.size(), index);
    if (error != std::errc() || end == pointer.data() + pointer.size()) return std::nullopt;
    pointer.remove_prefix(end + 1 - pointer.data());
    return checked_index(list, items.items().size(), static_cast<double>(index));
}

std::vector<Destination> resolve_pointer(const Document& document, std::string_view pointer) {
    std::vector<Destination> out;
    const auto for_each_user = [&](std::string_view reference, std::uint32_t index, const auto& add) {
        const std::span<const Json> nodes = document["nodes"].items();
        for (std::uint32_t node = 0; node < nodes.size(); ++node) {
            if (follow(nodes[node], reference).number_or(-1) == index) add(node);
        }
    };
    const Json& lights = follow(document["extensions"], "KHR_lights_punctual/lights");
    if (const auto node = take_item(pointer, "nodes", document["nodes"])) {
        add_node_property(*node, pointer, out);
    } else if (const auto material = take_item(pointer, "materials", document["materials"])) {
        add_fields({Kind::material_field, *material, "material"}, material_properties(), pointer, out);
        for (const TextureProperty& slot : texture_properties()) {
            if (!pointer.starts_with(text("{}/", slot.path))) continue;
            add_fields({Kind::material_field, *material, text("material.{}", slot.field)},
                       texture_transform_properties(), pointer.substr(slot.path.size() + 1), out);
        }
    } else if (const auto mesh = take_item(pointer, "meshes", document["meshes"]); mesh && pointer == "weights") {
        for_each_user("mesh", *mesh, [&](std::uint32_t user) { add_node_property(user, pointer, out); });
    } else if (const auto camera = take_item(pointer, "cameras", document["cameras"])) {
        for_each_user("camera", *camera, [&](std::uint32_t user) {
            add_fields({Kind::node_field, user, "camera"}, camera_properties(), pointer, out);
        });
    } else if (const auto light = take_item(pointer, "extensions/KHR_lights_punctual/lights", lights)) {
        for_each_user("extensions/KHR_lights_punctual/light", *light, [&](std::uint32_t user) {
            add_fields({Kind::node_field, user, "light"}, light_properties(), pointer, out);
        });
    }
    return out;
}

std::vector<Destination> resolve_target(const Document& document, const Json& target) {
    std::vector<Destination> out;
    if (const Json& pointer = follow(target, "extensions/KHR_animation_pointer/pointer")) {
        out = resolve_pointer(document, pointer.string());
        if (out.empty())
            warn(text("{}: the animation of {} has no effect", document.file().string(), pointer.string()));
    } else if (target["node"]) {
        add_node_property(document.index("nodes", target["node"]), target["path"].string(), out);
    }
    return out;
}

ClipChannel read_sampler(const Document& document, const Json& sampler) {
    const std::string mode = sampler["interpolation"].string_or("LINEAR");
    ClipChannel channel{.interpolation = mode == "STEP"          ? Interpolation::step
                                         : mode == "CUBICSPLINE" ? Interpolation::cubic
                                                                 : Interpolation::linear,
                        .times = read_accessor<float>(document, sampler["input"]).as<float>(),
                        .values = read_accessor<float>(document, sampler["output"]).numbers};
    channel.width = channel.values.size() / std::max(1uz, channel.times.size() * (mode == "CUBICSPLINE" ? 3 : 1));
    check_channel(channel);
    return channel;
}

ClipChannel convert(const ClipChannel& source, const Destination& destination) {
    const Conversion& conversion = destination.conversion;
    ClipChannel channel{.target = destination.target,
                        .interpolation = source.interpolation,
                        .width = destination.count ? destination.count : source.width,
                        .times = source.times,
                        .min = conversion.min,
                        .max = conversion.max};
    if (conversion.first + channel.width > source.width) fail("its values have only {} numbers", source.width);
    for (std::size_t element = 0; element < source.values.size() / source.width; ++element) {
        const bool is_tangent = source.interpolation == Interpolation::cubic && element % 3 != 1;
        for (const float value :
             std::span(source.values).subspan(element * source.width + conversion.first, channel.width)) {
            channel.values.push_back(value * conversion.factor + (is_tangent ? 0.0f : conversion.shift));
        }
    }
    return channel;
}

}  // namespace

void read_animations(const Document& document, Model& model) {
    for_each_item("animations", document["animations"], [&](const Json& animation, std::size_t) {
        Clip& clip = model.clips.emplace_back(animation["name"].string_or(""));
        const std::span<const Json> samplers = animation["samplers"].items();
        for_each_item("channels", animation["channels"], [&](const Json& channel, std::size_t) {
            const ClipChannel keys =
                read_sampler(document, samplers[checked_index("samplers", samplers.size(), channel["sampler"])]);
            for (const Destination& destination : resolve_target(document, channel["target"])) {
                clip.channels.push_back(convert(keys, destination));
            }
        });
    });
}

}  // namespace lambent::gltf
