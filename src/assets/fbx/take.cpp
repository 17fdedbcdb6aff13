#include "assets/fbx/take.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"

namespace lambent::fbx {
namespace {

constexpr double longest_take = 1e7;  // seconds; an endless one is stored as the ends of a 64-bit integer

DVec3 signed_power(const DVec3& base, double exponent) {
    return sign(base) * pow(abs(base), DVec3(exponent));
}

DVec3 blend(const DVec3& below, const Track& track, double time, std::optional<RotationOrder> order) {
    const DVec3 value = track.curves.at(time);
    if (track.blend == Track::Blend::replace) return value;
    const double weight = std::clamp(track.weight.at(time).x / 100.0, 0.0, 1.0);
    const bool adds = track.blend == Track::Blend::add;
    if (weight == 0.0) return below;
    if (!track.composes) return adds ? below + weight * value : mix(below, value, weight);
    if (!order) return (adds ? below : signed_power(below, 1.0 - weight)) * signed_power(value, weight);
    const DQuat from = rotation_of(below, *order);
    const DQuat turn = rotation_of(value, *order);
    return degrees_of(slerp(from, adds ? from * turn : turn, weight), *order);
}

DVec3 rest_of(const Object& object, std::string_view property) {
    return object.vector(property, property == "Lcl Scaling" || property == "Visibility" ? 1.0 : 0.0);
}

class TakeReader {
public:
    explicit TakeReader(const Document& document) : document_(document) {}

    Take read_stack(const Object& stack) {
        Take take{.name = stack.name};
        const std::vector<const Object*> layers = stack.sources_of("AnimationLayer");
        for (const Object* layer : layers) {
            if (layer->integer("Mute", 0) == 0) read_layer(*layer, layer == layers[0], take);
        }
        set_range(take, stack.number("LocalStart", 0), stack.number("LocalStop", 0));
        return take;
    }

    // Before version 7000.
    Take read_channels(const Record& record) {
        Take take{.name = std::string(record.string())};
        for (const Record& owner : record.children) {
            const Object* object = document_.find(owner);
            if (!object) continue;
            for (const auto& [property, components] : channels_of(owner)) {
                Curves curves{rest_of(*object, property)};
                for (int i = 0; i < 3 && components[i]; ++i) {
                    curves.fixed[i] = (*components[i])["Default"].number_or(curves.fixed[i]);
                    curves.components[i] = curve_of(*components[i]);
                }
                take.tracks[{object, property}] = {{std::move(curves)}};
            }
        }
        std::vector<double> range = record["LocalTime"].numbers<double>();
        range.resize(2);
        set_range(take, range[0], range[1]);
        return take;
    }

private:
    std::shared_ptr<const Curve> curve_of(const Record& record) {
        const auto [entry, is_new] = curves_.try_emplace(&record);
        if (!is_new) return entry->second;
        if (auto curve = read_curve(document_, record)) entry->second = std::make_shared<Curve>(std::move(*curve));
        return entry->second;
    }

    // A curve node names its numbers "d|X", "d|Y" and "d|Z", or has one that is named for the property.
    Curves curves_of(const Object& node, const DVec3& rest) {
        document_.spend(32 + node.properties.size() + node.sources.size());
        const auto component = [](std::string_view name) { return name == "d|Y" ? 1 : name == "d|Z" ? 2 : 0; };
        Curves curves{rest};
        for (const auto& [name, property] : node.properties) {
            if (name.starts_with("d|")) curves.fixed[component(name)] = property.value.x;
        }
        for (const auto& [curve, name] : node.sources) {
            auto& slot = curves.components[component(name)];
            if (curve->kind == "AnimationCurve" && !slot) slot = curve_of(*curve->record);
        }
        return curves;
    }

    void read_layer(const Object& layer, bool is_base, Take& take) {
        document_.spend(layer.sources.size());
        const int mode = is_base ? 1 : layer.integer("BlendMode", 0);
        Track track{.blend = mode == 0   ? Track::Blend::add
                             : mode == 2 ? Track::Blend::mix
                                         : Track::Blend::replace,
                    .weight = {layer.vector("Weight", 100.0)}};
        for (const auto& [node, property] : layer.sources) {
            if (property == "Weight") track.weight = curves_of(*node, track.weight.fixed);
        }
        for (const Object* node : layer.sources_of("AnimationCurveNode")) {
            document_.spend(node->destinations.size());
            for (const auto& [object, property] : node->destinations) {
                if (property.empty()) continue;
                track.composes = (property == "Lcl Rotation" && layer.integer("RotationAccumulationMode", 0) == 0) ||
                                 (property == "Lcl Scaling" && layer.integer("ScaleAccumulationMode", 0) == 0);
                const DVec3 neutral(track.composes && property == "Lcl Scaling" ? 1.0 : 0.0);
                track.curves = curves_of(*node, mode == 0 ? neutral : rest_of(*object, property));
                take.tracks[{object, property}].push_back(track);
            }
        }
    }

    // A take that states no range has that of its keys.
    void set_range(Take& take, double first_tick, double last_tick) const {
        take.start = first_tick / document_.ticks_per_second();
        take.stop = last_tick / document_.ticks_per_second();
        if (take.start < take.stop && take.stop - take.start < longest_take) return;
        take.start = std::numeric_limits<double>::infinity();
        take.stop = -take.start;
        for (const Track& track : take.tracks | std::views::values | std::views::join) {
            for (const auto& curve : track.curves.components) {
                if (!curve) continue;
                take.start = std::min(take.start, curve->keys.front().time);
                take.stop = std::max(take.stop, curve->keys.back().time);
            }
        }
        if (take.start > take.stop) take.start = take.stop = 0.0;
        take.stop = std::min(take.stop, take.start + longest_take);
    }

    const Document& document_;
    std::map<const Record*, std::shared_ptr<const Curve>> curves_;
};

}  // namespace

DVec3 Curves::at(double time) const {
    DVec3 value = fixed;
    for (int i = 0; i < 3; ++i) {
        if (components[i]) value[i] = components[i]->at(time);
    }
    return value;
}

bool Curves::is_constant() const {
    return std::ranges::all_of(components, [](const auto& curve) { return !curve || curve->is_constant(); });
}

DVec3 Signal::at(double time) const {
    DVec3 value = rest;
    for (const Track& track : tracks) value = blend(value, track, time, order);
    return value;
}

Signal Take::signal(const Object& object, std::string_view property, double fallback,
                    std::optional<RotationOrder> order) const {
    Signal found{.rest = object.vector(property, fallback), .order = order};
    const auto entry = tracks.find({&object, property});
    if (entry == tracks.end()) return found;
    found.tracks = entry->second;
    found.is_driven = true;
    if (std::ranges::all_of(found.tracks, [](const Track& track) {
            return track.curves.is_constant() && track.weight.is_constant();
        })) {
        found.rest = found.at(start);
        found.tracks = {};
    }
    return found;
}

std::vector<Take> read_takes(const Document& document) {
    TakeReader reader(document);
    std::vector<Take> takes;
    for (const Object& stack : document.all("AnimationStack"))
        takes.push_back(within(text("take \"{}\"", stack.name), [&] { return reader.read_stack(stack); }));
    for (const Record& record : document.root()["Takes"].all("Take")) {
        if (document.version() >= 7000) break;
        takes.push_back(within(text("take \"{}\"", record.string()), [&] { return reader.read_channels(record); }));
    }
    // Exporters write a take whether or not anything moves.
    std::erase_if(takes, [](const Take& take) { return take.tracks.empty(); });
    return takes;
}

}  // namespace lambent::fbx
