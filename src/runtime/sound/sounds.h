#pragma once

#include "runtime/sound/mixer.h"

namespace lambent {

// Plays a scene's Sounds. They keep to the game's time, so a game runs the same whether or not anything is heard.
class Sounds {
public:
    explicit Sounds(SoundOutput output) : output_(output) {}

    // Throws if the file cannot be read.
    void play_once(const Sound& sound, const DVec3& place);
    // Moves the Sounds on, and works out what the listener hears. A file that cannot be read is a warning.
    void follow(Scene& scene, double seconds, Size size);
    // Hands that to the device. It does not touch the scene, and so can run beside whatever does.
    void flush();
    std::vector<Vec2> render(std::size_t samples);
    void forget_level();

private:
    struct Playing {
        std::filesystem::path file;
        double time = 0.0;  // that the Sound was left at
    };

    std::shared_ptr<const Waveform> waveform_of(const std::filesystem::path& file);
    void follow(Scene& scene, Entity entity, double seconds, const std::map<Entity, Playing>& before);

    SoundOutput output_;
    std::optional<Mixer> mixer_;  // from the first sound on
    std::map<std::filesystem::path, std::shared_ptr<const Waveform>> waveforms_;
    std::map<Entity, Playing> playing_;
    std::vector<Cue> cues_;
    std::vector<DVec3> places_;  // of the cues, in the world
    float volume_ = 1.0f;
};

}  // namespace lambent
