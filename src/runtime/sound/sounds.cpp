#include "runtime/sound/sounds.h"

#include <algorithm>
#include <ranges>
#include <utility>
#include "core/text.h"
#include "scene/label.h"

namespace lambent {

std::shared_ptr<const Waveform> Sounds::waveform_of(const std::filesystem::path& file) {
    std::shared_ptr<const Waveform>& waveform = waveforms_[file];
    if (!waveform) waveform = std::make_shared<const Waveform>(load_waveform(file));
    return waveform;
}

void Sounds::play_once(const Sound& sound, const DVec3& place) {
    constexpr std::size_t voices = 256;  // that OpenAL has
    if (cues_.size() >= voices) return;
    cues_.push_back({.waveform = waveform_of(sound.file), .sound = sound, .ends = true});
    cues_.back().sound.loop = false;
    places_.push_back(place);
}

void Sounds::follow(Scene& scene, Entity entity, double seconds, const std::map<Entity, Playing>& before) {
    Sound& sound = scene.edit<Sound>(entity);
    Cue cue{.owner = entity, .waveform = waveform_of(sound.file)};
    const double length = cue.waveform->seconds();
    const auto last = before.find(entity);
    cue.seeks = last == before.end() || last->second.file != sound.file || last->second.time != sound.time;
    if (cue.seeks) sound.time = std::fmod(sound.time, length);
    cue.sound = sound;

    sound.time += seconds * sound.pitch;
    cue.ends = sound.time >= length && !sound.loop;
    sound.time = cue.ends ? 0.0 : std::fmod(sound.time, length);
    sound.playing = !cue.ends;
    if (!cue.ends) playing_[entity] = {sound.file, sound.time};
    cues_.push_back(std::move(cue));
    places_.emplace_back(scene.world_from_local(entity)[3]);
}

void Sounds::follow(Scene& scene, double seconds, Size size) {
    const std::map<Entity, Playing> before = std::exchange(playing_, {});
    for (const Entity entity : scene.all<Sound>()) {
        if (!scene.get<Sound>(entity)->playing || scene.get<Sound>(entity)->file.empty()) continue;
        try {
            follow(scene, entity, seconds, before);
        } catch (const Error& error) {
            warn(text("{}: sound: {}", label_of(scene, entity), error.what()));
            scene.edit<Sound>(entity).playing = false;
        }
    }

    const std::vector<Entity> listeners = scene.all<Listener>();
    volume_ = listeners.empty() ? 1.0f : scene.get<Listener>(listeners[0])->volume;
    if (std::ranges::none_of(cues_, [](const Cue& cue) { return cue.sound.positioned; })) return;
    const Transform ears = listeners.empty() ? viewpoint_of(scene, size).pose
                                             : Transform::from_matrix(scene.world_from_local(listeners[0]));
    // OpenAL's listener stays at the origin, so that its floats serve however far out the scene is.
    for (const auto& [cue, place] : std::views::zip(cues_, places_)) {
        if (cue.sound.positioned) cue.place = inverse(ears.rotation) * (place - ears.translation);
    }
}

void Sounds::flush() {
    if (!mixer_ && !cues_.empty()) mixer_.emplace(output_);
    if (mixer_) mixer_->play(cues_, volume_);
    cues_.clear();
    places_.clear();
}

std::vector<Vec2> Sounds::render(std::size_t samples) {
    return mixer_ ? mixer_->render(samples) : std::vector(samples, Vec2(0.0f));
}

void Sounds::forget_level() {
    playing_.clear();
    waveforms_.clear();
}

}  // namespace lambent
