#include <ranges>
#include <set>

#include "core/files.h"
#include "scene/tables.h"
#include "scene/unfold.h"

namespace lambent {
namespace {

using Property = ChannelTarget::Property;

// Scenes and saves of format 1 call a Collada file's clip "combinedAnim_INDEX", or "NAME_INNER" after an animation
// inside it.
std::string migrated_clip_name(const std::string& name, std::span<const std::string> names) {
    constexpr std::string_view combined = "combinedAnim_";
    if (std::ranges::contains(names, name)) return name;
    if (name.starts_with(combined)) return name.substr(combined.size());
    const auto outer = std::ranges::find_if(names, [&](const std::string& own) { return name.starts_with(own + "_"); });
    return outer == names.end() ? name : *outer;
}

std::vector<const Clip*> clips_named(const Asset<Model>& asset, const std::string& name) {
    const Model& model = *asset;
    if (!name.empty()) {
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

}  // namespace

void Animator::cross_fade(std::string next_clip, float seconds) {
    fading_clip = std::exchange(clip, std::move(next_clip));
    fading_time = std::exchange(time, 0.0);
    fading_weight = seconds > 0.0f ? 1.0f : 0.0f;
    fade_seconds = seconds;
}

void advance_animators(Scene& scene, double seconds) {
    for (const Entity entity : scene.all<Animator>()) {
        Animator& animator = scene.edit<Animator>(entity);
        animator.time += seconds * animator.speed;
        if (animator.fading_weight == 0.0f) continue;
        animator.fading_time += seconds * animator.speed;
        if (animator.fade_seconds > 0.0f) {
            animator.fading_weight =
                std::clamp(animator.fading_weight - static_cast<float>(seconds) / animator.fade_seconds, 0.0f, 1.0f);
        }
    }
}

void choose_tracks(Scene& scene, const Animator* animator, Unfolded& unfolded) {
    decltype(unfolded.clips) wanted;
    std::vector<const Clip*> clips[2];
    if (animator && unfolded.source.model) {
        wanted = {animator->clip, animator->fading_weight > 0.0f ? std::optional(animator->fading_clip) : std::nullopt};
        if (wanted == unfolded.clips) return;
        clips[0] = clips_named(unfolded.source.model, animator->clip);
        if (animator->fading_weight > 0.0f) clips[1] = clips_named(unfolded.source.model, animator->fading_clip);
    }
    for (const Track& track : unfolded.tracks) write_target(scene, track, track.rest);

    std::map<ChannelTarget, Track> tracks;
    for (int side = 0; side < 2; ++side) {
        for (const Clip* clip : clips[side]) {
            const float duration = clip->duration();
            for (const ClipChannel& channel : clip->channels) {
                const ChannelTarget& target = channel.target;
                const Entity entity =
                    (target.property == Property::material_field ? unfolded.materials : unfolded.nodes)[target.index];
                if (!scene.contains(entity) || (target.property == Property::morph_weights && !scene.get<Mesh>(entity)))
                    continue;
                Track& track = tracks[target];
                if (!track.target)
                    track = {.target = &target, .entity = entity, .rest = read_target(scene, entity, target)};
                track.channels[side] = &channel;
                track.durations[side] = duration;
                track.rest.resize(std::max(track.rest.size(), channel.width));
            }
        }
    }
    unfolded.tracks.assign_range(tracks | std::views::values);
    unfolded.clips = std::move(wanted);
}

void sample_tracks(const Animator& animator, Unfolded& unfolded) {
    std::vector<double> fading;
    for (Track& track : unfolded.tracks) {
        const auto sample = [&](int side, double time, std::vector<double>& out) {
            out = track.rest;
            if (const ClipChannel* channel = track.channels[side]) {
                sample_channel(*channel, time_in_clip(time, track.durations[side], animator.loop),
                               std::span(out).first(channel->width));
            }
        };
        sample(0, animator.time, track.value);
        if (animator.fading_weight == 0.0f) continue;
        sample(1, animator.fading_time, fading);
        blend_values(track.target->property, track.value, fading, animator.fading_weight);
    }
}

void apply_tracks(Scene& scene, const Unfolded& unfolded) {
    for (const Track& track : unfolded.tracks) write_target(scene, track, track.value);
}

}  // namespace lambent
