#include <algorithm>
#include <utility>

#include "assets/fbx/nodes.h"
#include "assets/fbx/optics.h"
#include "assets/fbx/rig.h"
#include "assets/fbx/sampling.h"
#include "core/parallel.h"
#include "core/text.h"

namespace lambent::fbx {
namespace {

using Channels = std::vector<ClipChannel>;
using Kind = ChannelTarget::Property;

void add_transform(const Transform& transform, std::vector<float>& values) {
    const auto& [t, r, s, shear] = transform;
    values.append_range(std::array{t.x, t.y, t.z, r.x, r.y, r.z, r.w, s.x, s.y, s.z, shear.x, shear.y, shear.z});
}

// The channels with which one take moves one node.
class NodeChannels {
public:
    NodeChannels(const Document& document, const Take& take, const Placed& place)
        : document_(document), take_(take), place_(place) {}

    void add_motion(const Rig& rig, std::uint32_t index, const Transform& rest) {
        const std::vector<const Signal*> signals = rig.signals_of(index);
        std::array<ClipChannel, 4> sampled{
            {{.target = {Kind::translation, place_.node}, .width = 3},
             {.target = {Kind::rotation, place_.node}, .width = 4},
             {.target = {Kind::scale, place_.node}, .width = 3},
             {.target = {Kind::node_field, place_.node, "transform.shear"}, .width = 3}}};
        sample_take(
            document_, take_, signals,
            [&](double time, std::vector<float>& values) { add_transform(rig.transform_at(index, time), values); },
            sampled);

        // A node that the take drives keeps its still channels too, so that the clip is seen to claim that node.
        std::vector<float> at_rest;
        add_transform(rest, at_rest);
        for (std::size_t first = 0; ClipChannel& channel : sampled) {
            const auto still = std::span(at_rest).subspan(std::exchange(first, first + channel.width), channel.width);
            bool moves = false;
            for (std::size_t i = 0; i < channel.values.size(); ++i)
                moves |= std::abs(channel.values[i] - still[i % still.size()]) > 1e-6f;
            if (moves || (rig.drives(index) && channel.target.property != Kind::node_field))
                channels.push_back(std::move(channel));
        }
    }

    void add_morphing() {
        std::vector<Signal> percents;
        std::size_t shapes = 0;
        for (const BlendChannel& channel : place_.use.channels) {
            percents.push_back(take_.signal(*channel.owner, channel.property, 0.0));
            shapes += channel.full_at.size();
        }
        document_.spend(percents.size());
        if (shapes == 0) return;
        add({.target = {Kind::morph_weights, place_.content}, .width = shapes}, percents,
            [&](double time, std::vector<float>& values) {
                for (const auto& [channel, percent] : std::views::zip(place_.use.channels, percents))
                    channel.add_weights(percent.number_at(time), values);
            });
    }

    void add_visibility(const Node& node) {
        if (!place_.hidden_by) return;
        const Signal shown = node.visibility(take_);
        add({.target = {Kind::node_field, *place_.hidden_by, "visibility.visible"}, .width = 1}, {&shown, 1},
            [&](double time, std::vector<float>& values) { values.push_back(shown.number_at(time)); });
    }

    void add_zoom(const Object& camera) {
        const Signal zoom = zoom_of(camera, take_);
        add(content_field("camera.fov", 1), {&zoom, 1},
            [&](double time, std::vector<float>& values) { values.push_back(fov_at(camera, zoom.number_at(time))); });
    }

    void add_lighting(const Object& light) {
        const Signal intensity = take_.signal(light, "Intensity", 100.0);
        add(content_field("light.intensity", 1), {&intensity, 1}, [&](double time, std::vector<float>& values) {
            values.push_back(place_.light_scale * intensity.number_at(time));
        });
        const Signal color = take_.signal(light, "Color", 1.0);
        add(content_field("light.color", 3), {&color, 1}, [&](double time, std::vector<float>& values) {
            const DVec3 value = color.at(time);
            values.append_range(std::array{value.r, value.g, value.b});
        });
    }

    Channels channels;

private:
    ClipChannel content_field(std::string field, std::size_t width) const {
        return {.target = {Kind::node_field, place_.content, std::move(field)}, .width = width, .min = 0.0f};
    }

    void add(ClipChannel channel, std::span<const Signal> signals, const Sampler& sampler) {
        if (std::ranges::none_of(signals, &Signal::is_driven)) return;
        const std::vector<const Signal*> read(
            std::from_range, signals | std::views::transform([](const Signal& signal) { return &signal; }));
        sample_take(document_, take_, read, sampler, {&channel, 1});
        channels.push_back(std::move(channel));
    }

    const Document& document_;
    const Take& take_;
    const Placed& place_;
};

}  // namespace

Clip clip_of(const Document& document, const Hierarchy& hierarchy, std::span<const Placed> placed, const Model& model,
             const Take& take) {
    const Rig rig(document, hierarchy, take);
    std::vector<Channels> of_node(placed.size());
    parallel_for(placed.size(), [&](std::size_t index) {
        const Node& node = hierarchy.nodes[index];
        NodeChannels made(document, take, placed[index]);
        within(text("take \"{}\": node \"{}\"", take.name, node.model->name), [&] {
            made.add_motion(rig, index, model.nodes[placed[index].node].transform);
            made.add_morphing();
            made.add_visibility(node);
            if (node.content == Node::Content::camera) made.add_zoom(*node.attribute);
            if (node.content == Node::Content::light) made.add_lighting(*node.attribute);
        });
        of_node[index] = std::move(made.channels);
    });
    return {take.name, {std::from_range, of_node | std::views::join | std::views::as_rvalue}};
}

}  // namespace lambent::fbx
