// OpenAL, and nothing of the scene.
#pragma once

#include "lambent/game.h"
#include "runtime/sound/waveform.h"

struct ALCdevice;
struct ALCcontext;

namespace lambent {

// One sound that is to be heard in this frame.
struct Cue {
    Entity owner;  // none for one that is only started
    std::shared_ptr<const Waveform> waveform;
    Sound sound;
    Vec3 place{0.0f};    // in the listener's space
    bool seeks = false;  // to the sound's time
    bool ends = false;   // there will be no more cues for it, and it plays out
};

class Mixer {
public:
    // With no device, it is silent.
    explicit Mixer(SoundOutput output);
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer();

    // Stops those that have had a cue and now have none. Any one thread may call it.
    void play(std::span<const Cue> cues, float volume);
    std::vector<Vec2> render(std::size_t samples);

private:
    unsigned buffer_of(const std::shared_ptr<const Waveform>& waveform);
    // 0 if all voices are taken.
    unsigned start(const Cue& cue);
    void release_unused();

    ALCdevice* device_ = nullptr;
    ALCcontext* context_ = nullptr;
    bool loops_back_ = false;
    std::map<std::shared_ptr<const Waveform>, unsigned> buffers_;
    std::map<Entity, unsigned> voices_;
    std::vector<unsigned> playing_out_;
};

}  // namespace lambent
