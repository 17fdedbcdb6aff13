// A channel may move any number of any of a node's transforms, so a node's channels are sampled together, and baked
// into keys of translation, rotation and scale.
#include <algorithm>
#include <charconv>
#include <ranges>

#include "assets/collada/curve.h"
#include "assets/collada/nodes.h"

namespace lambent::collada {
namespace {

using Property = ChannelTarget::Property;

// The numbers that a channel moves.
struct Target {
    Element owner;  // a <node> or a <morph>
    std::size_t step = 0;
    std::size_t first = 0;
    std::size_t width = 1;
};

struct Interval {
    std::optional<double> start;
    std::optional<double> end;
};

// The place of the number that ".X", "(2)" or "(3)(0)" selects.
std::optional<std::size_t> selected(std::string_view member) {
    constexpr std::string_view members[] = {".X", ".Y", ".Z", ".ANGLE"};
    if (const auto* found = std::ranges::find(members, member); found != std::end(members)) return found - members;
    std::optional<std::size_t> place;
    // Exporters put a matrix's column first: "(3)(0)" is the translation in x.
    for (std::size_t stride = 1; member.starts_with('(') && stride <= 4; stride *= 4) {
        std::uint32_t index = 0;
        const auto [end, error] = std::from_chars(member.begin() + 1, member.end(), index);
        if (error != std::errc() || end == member.end()) return std::nullopt;
        place = place.value_or(0) + stride * index;
        member = {end + 1, member.end()};
    }
    return place;
}

std::vector<Element> channels_in(Element animation) {
    std::vector<Element> channels;
    for (Element element = animation; element; element = next_element(element, animation)) {
        if (is(element, "channel")) channels.push_back(element);
    }
    return channels;
}

class ClipReader {
public:
    ClipReader(const Document& document, const Hierarchy& hierarchy, Model& model)
        : document_(document), hierarchy_(hierarchy), model_(model) {
        for (const auto& [morph, nodes] : hierarchy.morphed) {
            const Element input = input_of(morph.child("targets"), "MORPH_WEIGHT");
            const Element source = document.find("source", attribute(input, "source"), input);
            for (const Element named : {source, source.child("float_array")})
                morph_with_weights_.try_emplace(attribute(named, "id"), morph);
        }
    }

    void add_clip(std::string_view name, std::span<const Element> channels, const Interval& interval = {}) {
        document_.account_for(16 * channels.size());
        std::vector<Element> owners;
        std::map<Element, std::vector<Motion>> motions;
        for (const Element channel : channels) {
            const std::string_view address = attribute(channel, "target");
            const std::optional<Target> target = target_of(address);
            if (!target) {
                document_.warn_once("animation of anything but the scene's transforms and morphs is left out");
                continue;
            }
            const Element sampler = document_.follow("sampler", channel, "source");
            Curve curve = within(text("the animation of \"{}\"", address),
                                 [&] { return Curve(document_, sampler, target->width); });
            if (curve.empty()) continue;
            if (!motions.contains(target->owner)) owners.push_back(target->owner);
            motions[target->owner].push_back({*target, std::move(curve)});
        }
        Clip clip{std::string(name)};
        for (const Element owner : owners)
            within(text("animation \"{}\"", name), [&] { bake(owner, motions[owner], interval, clip); });
        if (!clip.channels.empty()) model_.clips.push_back(std::move(clip));
    }

private:
    struct Motion {
        Target target;
        Curve curve;
    };

    // A morph's weights count as its one step.
    const std::vector<Step>& steps_at_rest(Element owner) {
        const auto [entry, is_new] = steps_.try_emplace(owner);
        if (is_new && is(owner, "morph")) {
            const Model::Node& node = model_.nodes[hierarchy_.morphed.at(owner)[0]];
            entry->second.push_back({owner, {std::from_range, node.morph_weights}});
        } else if (is_new) {
            entry->second = steps_of(owner);
        }
        return entry->second;
    }

    std::optional<Target> select(Element owner, std::size_t step, std::string_view member) {
        const std::size_t size = steps_at_rest(owner)[step].numbers.size();
        if (member.empty() && size > 0) return Target{owner, step, 0, size};
        const std::optional<std::size_t> place = selected(member);
        return place && *place < size ? std::optional(Target{owner, step, *place}) : std::nullopt;
    }

    // An address is an id, the sids on the way down from there, and perhaps a member.
    std::optional<Target> target_of(std::string_view address) {
        const std::size_t slash = address.rfind('/');
        if (slash == std::string_view::npos) {
            const std::string_view id = address.substr(0, address.find('('));
            const auto morph = morph_with_weights_.find(id);
            return morph == morph_with_weights_.end() ? std::nullopt
                                                      : select(morph->second, 0, address.substr(id.size()));
        }
        Element node = document_.find("node", address.substr(0, slash));
        if (!node) node = follow_path(address.substr(0, slash));
        if (!hierarchy_.copies.contains(node)) return std::nullopt;
        const std::string_view last = address.substr(slash + 1);
        const std::vector<Step>& steps = steps_at_rest(node);
        document_.account_for(steps.size());
        for (std::size_t step = 0; step < steps.size(); ++step) {
            const std::string_view sid = attribute(steps[step].element, "sid");
            if (sid.empty() || !last.starts_with(sid)) continue;
            if (const auto target = select(node, step, last.substr(sid.size()))) return target;
        }
        return std::nullopt;
    }

    Element follow_path(std::string_view path) const {
        Element at;
        for (const auto word : std::views::split(path, '/')) {
            const std::string_view name(word);
            const Element top = at;
            if (!top)
                at = document_.find("node", name) ? document_.find("node", name) : document_.find("visual_scene", name);
            while (top && at && (at == top || attribute(at, "sid") != name)) {
                document_.account_for(1);
                at = next_element(at, top);
            }
            if (!at) break;
        }
        return at;
    }

    std::vector<double> times_of(std::span<const Motion> motions, std::span<const Step> steps,
                                 const Interval& interval) const {
        std::vector<double> times;
        for (const auto& [target, curve] : motions) {
            const bool has_angle = is(steps[target.step].element, "rotate") && target.first + target.width > 3;
            curve.add_times(has_angle && target.first <= 3 ? std::optional(3 - target.first) : std::nullopt, times);
        }
        if (interval.end) times.push_back(*interval.end);
        for (double& time : times)
            time = std::max(std::min(time, interval.end.value_or(time)), interval.start.value_or(std::min(time, 0.0)));
        std::ranges::sort(times);
        times.erase(std::ranges::unique(times).begin(), times.end());
        return times;
    }

    void bake(Element owner, std::span<const Motion> motions, const Interval& interval, Clip& clip) {
        std::vector<Step> steps = steps_at_rest(owner);
        const bool is_morph = is(owner, "morph");
        const std::vector<std::uint32_t>& nodes = (is_morph ? hierarchy_.morphed : hierarchy_.copies).at(owner);
        std::vector<ClipChannel> channels{{.target = {Property::translation}, .width = 3},
                                          {.target = {Property::rotation}, .width = 4},
                                          {.target = {Property::scale}, .width = 3}};
        if (is_morph) channels = {{.target = {Property::morph_weights}, .width = steps[0].numbers.size()}};

        const std::vector<double> times = times_of(motions, steps, interval);
        const std::size_t width = is_morph ? channels[0].width : 10;
        document_.account_for(times.size() * (width * nodes.size() + motions.size() + steps.size()));
        for (const double time : times) {
            for (const auto& [target, curve] : motions)
                curve.sample(time, std::span(steps[target.step].numbers).subspan(target.first, target.width));
            for (ClipChannel& channel : channels)
                channel.times.push_back(static_cast<float>(time - interval.start.value_or(0.0)));
            if (is_morph) {
                channels[0].values.append_range(steps[0].numbers);
                continue;
            }
            const auto [place, turn, size, shear] = transform_of(steps);
            channels[0].values.append_range(std::array{place.x, place.y, place.z});
            channels[1].values.append_range(std::array{turn.x, turn.y, turn.z, turn.w});
            channels[2].values.append_range(std::array{size.x, size.y, size.z});
        }
        for (ClipChannel& channel : channels) {
            check_channel(channel);
            for (const std::uint32_t node : nodes) {
                channel.target.index = node;
                clip.channels.push_back(channel);
            }
        }
    }

    const Document& document_;
    const Hierarchy& hierarchy_;
    Model& model_;
    std::map<std::string_view, Element> morph_with_weights_;
    std::map<Element, std::vector<Step>> steps_;
};

std::string_view name_of(Element element) {
    return attribute(element, attribute(element, "name").empty() ? "id" : "name");
}

void read_listed_clips(const Document& document, ClipReader& reader) {
    for (const Element clip : document.all("animation_clip")) {
        std::vector<Element> channels;
        for (const Element instance : clip.children("instance_animation")) {
            channels.append_range(channels_in(document.follow("animation", instance, "url")));
            document.account_for(channels.size() / 16);
        }
        const auto seconds = [&](const char* name) {
            const double value = clip.attribute(name).as_double(std::nan(""));
            return std::isfinite(value) ? std::optional(value) : std::nullopt;
        };
        Interval interval{seconds("start"), seconds("end")};
        if (interval.end <= interval.start.value_or(0.0)) interval.end.reset();
        reader.add_clip(name_of(clip), channels, interval);
    }
}

// Animations share one timeline, so they are one clip, up to any that moves the same numbers as an earlier one.
void read_timeline(const Document& document, ClipReader& reader) {
    std::string_view name;
    std::vector<Element> channels;
    std::set<std::string_view> targets;
    for (const Element animation : document.all("animation")) {
        if (!is(animation.parent(), "library_animations")) continue;
        const std::vector<Element> own = channels_in(animation);
        if (std::ranges::any_of(own, [&](Element channel) { return targets.contains(attribute(channel, "target")); })) {
            reader.add_clip(name, std::exchange(channels, {}));
            targets.clear();
        }
        if (channels.empty()) name = animation.attribute("name").as_string("animation");
        channels.append_range(own);
        for (const Element channel : own) targets.insert(attribute(channel, "target"));
    }
    reader.add_clip(name, channels);
}

}  // namespace

void read_animations(const Document& document, const Hierarchy& hierarchy, Model& model) {
    ClipReader reader(document, hierarchy, model);
    read_listed_clips(document, reader);
    if (model.clips.empty()) read_timeline(document, reader);
}

}  // namespace lambent::collada
