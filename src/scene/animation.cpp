#include "scene/animation.h"

#include <ranges>
#include <set>

#include "core/files.h"
#include "scene/tables.h"

namespace lambent {
namespace {

using Property = ChannelTarget::Property;

// Scenes and saves of format 1 call a Collada file's clip "combinedAnim_INDEX", or "NAME_INNER" after an animation
// inside it.
std::string migrated_clip_name(const std::string& name, std::span<const std::string> names) {
    constexpr std::string_view combined = "combinedAnim_";
    if (name.starts_with(combined)) return name.substr(combined.size());
    const auto outer = std::ranges::find_if(names, [&](const std::string& own) { return name.starts_with(own + "_"); });
    return outer == names.end() ? name : *outer;
}

std::vector<const Clip*> clips_named(const Asset<Model>& asset, const std::string& name) {
    const Model& model = *asset;
    if (!name.empty()) {
        // Every frame asks, so the names are listed only for an index, an old name or an error.
        if (const auto found = std::ranges::find(model.clips, name, &Clip::name); found != model.clips.end())
            return {&*found};
        const std::vector<std::string> names(std::from_range, model.clips | std::views::transform(&Clip::name));
        const bool is_collada = extension_of(asset.file) == ".dae";
        return {&model.clips[index_of_name("animation", names, is_collada ? migrated_clip_name(name, names) : name)]};
    }
    // Some files have a clip for each moving part; others have a walk and a run for the same skeleton.
    std::vector<const Clip*> clips;
    std::set<ChannelTarget> taken;
    for (const Clip& clip : model.clips) {
        if (std::ranges::any_of(clip.channels,
                                [&](const ClipChannel& channel) { return taken.contains(channel.target); }))
            continue;
        for (const ClipChannel& channel : clip.channels) taken.insert(channel.target);
        clips.push_back(&clip);
    }
    return clips;
}

std::vector<double> read_target(const Scene& scene, Entity entity, const ChannelTarget& target) {
    const Transform& at = *scene.get<Transform>(entity);
    switch (target.property) {
        case Property::translation: return {at.translation.x, at.translation.y, at.translation.z};
        case Property::rotation: return {at.rotation.x, at.rotation.y, at.rotation.z, at.rotation.w};
        case Property::scale: return {at.scale.x, at.scale.y, at.scale.z};
        case Property::morph_weights: return {std::from_range, scene.get<Mesh>(entity)->morph_weights};
        default: break;
    }
    const Json value = read_field(scene, entity, target.field);
    if (value.is<bool>()) return {value.boolean() ? 1.0 : 0.0};
    if (value.is<double>()) return {value.number()};
    return {std::from_range, value.items() | std::views::transform(&Json::number)};
}

void write_target(Scene& scene, const Track& track, const std::vector<double>& v) {
    if (!scene.contains(track.entity)) return;
    switch (track.target->property) {
        case Property::translation: scene.edit<Transform>(track.entity).translation = {v[0], v[1], v[2]}; return;
        case Property::rotation:
            scene.edit<Transform>(track.entity).rotation = normalize(DQuat(v[3], v[0], v[1], v[2]));
            return;
        case Property::scale: scene.edit<Transform>(track.entity).scale = {v[0], v[1], v[2]}; return;
        case Property::morph_weights: scene.edit<Mesh>(track.entity).morph_weights.assign(v.begin(), v.end()); return;
        default: break;
    }
    const std::string& key = track.target->field;
    const bool is_switch = read_field(scene, track.entity, key).is<bool>();
    write_field(scene, track.entity, key,
                is_switch       ? Json(v[0] > 0.5)
                : v.size() == 1 ? Json(v[0])
                                : Json(Json::Array(v.begin(), v.end())));
}

// The end of a looped clip shows its last pose, not its first: asking for a clip's length means the end.
float time_in_clip(double time, float duration, bool loop) {
    if (!loop || duration <= 0.0f || (time >= 0.0 && static_cast<float>(time) <= duration))
        return static_cast<float>(time);
    return static_cast<float>(time - duration * std::floor(time / duration));
}

float duration_of(const Asset<Model>& model, const std::string& clip) {
    float longest = 0.0f;
    for (const Clip* own : clips_named(model, clip)) longest = std::max(longest, own->duration());
    return longest;
}

// A clip that is playing.
struct Playing {
    const std::string& clip;
    double time = 0.0;
    float weight = 1.0f;
    bool loop = true;
    float cycle = 0.0f;  // in a blend, the time after which each clip has played once
    const AnimationLayer* layer = nullptr;

    double time_for(float duration) const { return cycle > 0.0f ? time * duration / cycle : time; }
};

// A hat over each point, which falls to zero at its neighbours.
float weight_in_blend(const Animator& animator, const BlendPoint& point) {
    const float away = animator.parameter - point.at;
    float reach = INFINITY;
    for (const BlendPoint& other : animator.blend) {
        if (other.at == point.at && &other < &point) return 0.0f;
        if ((other.at - point.at) * away > 0.0f) reach = std::min(reach, std::abs(other.at - point.at));
    }
    return std::max(1.0f - std::abs(away) / reach, 0.0f);
}

bool is_blend(const Animator& animator, const std::string& clip) {
    return clip.empty() && !animator.blend.empty();
}

float cycle_of(const Asset<Model>& model, const Animator& animator, const std::string& clip) {
    if (!is_blend(animator, clip)) return duration_of(model, clip);
    float longest = 0.0f;
    for (const BlendPoint& point : animator.blend) longest = std::max(longest, duration_of(model, point.clip));
    return longest;
}

// Seconds of its time in one of the scene's. A blend takes as long as the mix of its clips' lengths.
double rate_of(const Asset<Model>& model, const Animator& animator, const std::string& clip) {
    if (!model || !is_blend(animator, clip)) return animator.speed;
    double mixed = 0.0;
    for (const BlendPoint& point : animator.blend)
        mixed += weight_in_blend(animator, point) * duration_of(model, point.clip);
    return mixed > 0.0 ? animator.speed * cycle_of(model, animator, clip) / mixed : animator.speed;
}

// The layers come last. The weights of the others add up to 1.
std::vector<Playing> playing_in(const Asset<Model>& model, const Animator& animator) {
    std::vector<Playing> all;
    const auto add = [&](const std::string& clip, double time, float weight) {
        if (!is_blend(animator, clip)) return void(all.emplace_back(clip, time, weight, animator.loop));
        const float cycle = cycle_of(model, animator, clip);
        for (const BlendPoint& point : animator.blend)
            all.emplace_back(point.clip, time, weight * weight_in_blend(animator, point), animator.loop, cycle);
    };
    add(animator.clip, animator.time, 1.0f - animator.fading_weight);
    if (animator.fading_weight > 0.0f) add(animator.fading_clip, animator.fading_time, animator.fading_weight);
    for (const AnimationLayer& layer : animator.layers)
        all.emplace_back(layer.clip, layer.time, layer.weight, layer.loop, 0.0f, &layer);
    return all;
}

std::uint32_t bone_named(const Model& model, const std::string& name) {
    const auto found = std::ranges::find(model.nodes, name, &Model::Node::name);
    if (found != model.nodes.end()) return found - model.nodes.begin();
    const std::vector names(std::from_range, model.nodes | std::views::transform(&Model::Node::name));
    fail("no bone \"{}\"; did you mean \"{}\"?", name, nearest_word(name, names));
}

std::set<std::uint32_t> mask_of(const Model& model, const std::string& bone) {
    std::vector nodes{bone_named(model, bone)};
    for (std::size_t i = 0; i < nodes.size(); ++i) nodes.append_range(model.nodes[nodes[i]].children);
    return {std::from_range, nodes};
}

// From the space that a bone moves in to its owner's.
DMat3 owner_from_parent(const Scene& scene, Entity owner, Entity bone) {
    DMat3 matrix(1.0);
    for (Entity above = scene.parent(bone); above && above != owner; above = scene.parent(above))
        matrix = DMat3(scene.get<Transform>(above)->matrix()) * matrix;
    return matrix;
}

// Where a bone is, if each round of a loop starts where the last one ended.
DVec3 travel_of(const Asset<Model>& model, const Playing& playing, std::uint32_t bone) {
    for (const Clip* clip : clips_named(model, playing.clip)) {
        const auto channel =
            std::ranges::find(clip->channels, ChannelTarget{Property::translation, bone}, &ClipChannel::target);
        const float duration = clip->duration();
        if (channel == clip->channels.end() || duration <= 0.0f) continue;
        const auto place_at = [&](float time) {
            DVec3 place;
            sample_channel(*channel, time, {&place.x, 3});
            return place;
        };
        const double time = playing.time_for(duration);
        const float in_clip = time_in_clip(time, duration, playing.loop);
        return place_at(in_clip) + std::round((time - in_clip) / duration) * (place_at(duration) - place_at(0.0f));
    }
    return DVec3(0.0);
}

void move_by_root(Scene& scene, Entity owner, const Animator& before, const Animator& after, double seconds) {
    const Unfolded* unfolded = unfolded_of(scene, owner);
    if (!unfolded || !unfolded->source.model || seconds == 0.0) return;
    const Asset<Model>& model = unfolded->source.model;
    const std::uint32_t bone = bone_named(*model, after.root_motion);
    if (!scene.contains(unfolded->nodes[bone])) return;
    DVec3 step(0.0);
    for (const auto& [from, to] : std::views::zip(playing_in(model, before), playing_in(model, after))) {
        if (!to.layer) step += double{to.weight} * (travel_of(model, to, bone) - travel_of(model, from, bone));
    }
    step = DVec3(1, 0, 1) * (owner_from_parent(scene, owner, unfolded->nodes[bone]) * step);

    Entity walker = owner;
    while (walker && !scene.get<Character>(walker)) walker = scene.parent(walker);
    if (walker) {
        scene.edit<Character>(walker).walk = clamp(DMat3(scene.world_from_local(owner)) * step / seconds, -1e6, 1e6);
    } else if (step != DVec3(0.0)) {
        Transform& place = scene.edit<Transform>(owner);
        place.translation += DMat3(place.matrix()) * step;
    }
}

// Keeps the bone above its place at rest.
void pin_root(Scene& scene, Entity owner, const Unfolded& unfolded, const std::string& name) {
    const ChannelTarget target{Property::translation, bone_named(*unfolded.source.model, name)};
    const auto track = std::ranges::find(unfolded.tracks, target, [](const Track& own) { return *own.target; });
    if (track == unfolded.tracks.end() || !scene.contains(track->entity)) return;
    const DMat3 matrix = owner_from_parent(scene, owner, track->entity);
    if (determinant(matrix) == 0.0) return;
    const DVec3 rest(track->rest[0], track->rest[1], track->rest[2]);
    DVec3& place = scene.edit<Transform>(track->entity).translation;
    place = rest + inverse(matrix) * (DVec3(0, 1, 0) * (matrix * (place - rest)));
}

bool passes_end(double time, double step, double duration, bool loop) {
    if (duration <= 0.0) return false;
    const double from = step > 0.0 ? time : duration - time;
    const double to = from + std::abs(step);
    return loop ? std::floor(to / duration) > std::floor(from / duration) : from < duration && to >= duration;
}

Asset<Model> model_of(const Scene& scene, Entity owner) {
    return scene.get<ModelInstance>(owner) ? scene.get<ModelInstance>(owner)->model : Asset<Model>();
}

}  // namespace

void Animator::cross_fade(std::string next_clip, float seconds) {
    fading_clip = std::exchange(clip, std::move(next_clip));
    fading_time = std::exchange(time, 0.0);
    fading_weight = seconds > 0.0f ? 1.0f : 0.0f;
    fade_seconds = seconds;
}

void advance_animators(Scene& scene, double seconds) {
    for (const Entity entity : scene.all<Animator>()) {
        const bool has_root_motion = !scene.get<Animator>(entity)->root_motion.empty();
        if (has_root_motion && !unfolded_of(scene, entity)) scene.update();
        const Asset<Model> model = model_of(scene, entity);
        Animator& animator = scene.edit<Animator>(entity);
        const Animator before = has_root_motion ? animator : Animator();
        animator.time += seconds * rate_of(model, animator, animator.clip);
        if (animator.fading_weight > 0.0f)
            animator.fading_time += seconds * rate_of(model, animator, animator.fading_clip);
        for (AnimationLayer& layer : animator.layers) layer.time += seconds * layer.speed;
        if (has_root_motion) move_by_root(scene, entity, before, animator, seconds);
        if (animator.fading_weight > 0.0f && animator.fade_seconds > 0.0f) {
            animator.fading_weight =
                std::clamp(animator.fading_weight - static_cast<float>(seconds) / animator.fade_seconds, 0.0f, 1.0f);
        }
    }
}

std::vector<std::pair<Entity, std::string>> clips_ending(const Scene& scene, double seconds) {
    std::vector<std::pair<Entity, std::string>> ends;
    for (const Entity entity : scene.all<Animator>()) {
        const Asset<Model> model = model_of(scene, entity);
        const Animator& animator = *scene.get<Animator>(entity);
        if (!model) continue;
        if (passes_end(animator.time, seconds * rate_of(model, animator, animator.clip),
                       cycle_of(model, animator, animator.clip), animator.loop))
            ends.emplace_back(entity, animator.clip);
        for (const AnimationLayer& layer : animator.layers) {
            if (passes_end(layer.time, seconds * layer.speed, duration_of(model, layer.clip), layer.loop))
                ends.emplace_back(entity, layer.clip);
        }
    }
    return ends;
}

void choose_tracks(Scene& scene, const Animator* animator, Unfolded& unfolded) {
    const Asset<Model>& model = unfolded.source.model;
    decltype(unfolded.clips) wanted;
    if (animator && model) {
        for (const Playing& playing : playing_in(model, *animator))
            wanted.emplace_back(playing.clip, playing.layer ? playing.layer->bone : "");
    }
    if (wanted == unfolded.clips) return;

    std::map<ChannelTarget, Track> tracks;
    for (const auto& [index, playing] : std::views::enumerate(wanted)) {
        const std::set mask = playing.second.empty() ? std::set<std::uint32_t>() : mask_of(*model, playing.second);
        for (const Clip* clip : clips_named(model, playing.first)) {
            const float duration = clip->duration();
            for (const ClipChannel& channel : clip->channels) {
                const ChannelTarget& target = channel.target;
                const bool is_of_node = target.property != Property::material_field;
                const Entity entity = (is_of_node ? unfolded.nodes : unfolded.materials)[target.index];
                if (!scene.contains(entity) || (target.property == Property::morph_weights && !scene.get<Mesh>(entity)))
                    continue;
                if (!mask.empty() && !(is_of_node && mask.contains(target.index))) continue;
                Track& track = tracks.try_emplace(target, &target, entity).first->second;
                track.channels.resize(wanted.size());
                track.channels[index] = {&channel, duration};
                track.rest.resize(std::max(track.rest.size(), channel.width));
            }
        }
    }
    for (const Track& track : unfolded.tracks) write_target(scene, track, track.rest);
    for (Track& track : std::views::values(tracks)) {
        const std::size_t width = track.rest.size();
        track.rest = read_target(scene, track.entity, *track.target);
        track.rest.resize(std::max(track.rest.size(), width));
    }
    unfolded.tracks.assign_range(tracks | std::views::values);
    unfolded.clips = std::move(wanted);
}

void sample_tracks(const Animator& animator, Unfolded& unfolded) {
    if (unfolded.tracks.empty()) return;
    const std::vector<Playing> all = playing_in(unfolded.source.model, animator);
    std::vector<double> other;
    for (Track& track : unfolded.tracks) {
        float total = 0.0f;
        for (const auto& [playing, source] : std::views::zip(all, track.channels)) {
            const auto& [channel, duration] = source;
            if (playing.weight == 0.0f || (playing.layer && !channel)) continue;
            std::vector<double>& out = total == 0.0f ? track.value : other;
            out = track.rest;
            if (channel) {
                sample_channel(*channel, time_in_clip(playing.time_for(duration), duration, playing.loop),
                               std::span(out).first(channel->width));
            }
            total += playing.weight;
            if (&out == &other)
                blend_values(track.target->property, track.value, other,
                             playing.weight / (playing.layer ? 1.0 : total));
        }
    }
}

void apply_tracks(Scene& scene, Entity owner, const Unfolded& unfolded) {
    for (const Track& track : unfolded.tracks) write_target(scene, track, track.value);
    const std::string& root = scene.get<Animator>(owner)->root_motion;
    if (!root.empty() && unfolded.source.model) pin_root(scene, owner, unfolded, root);
}

}  // namespace lambent
