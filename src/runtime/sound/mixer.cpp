#include "runtime/sound/mixer.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>
#include <ranges>
#include <utility>

namespace lambent {
namespace {

// The context is this thread's alone, so several games can run in one process.
class Current {
public:
    explicit Current(ALCcontext* context) { alcSetThreadContext(context); }
    Current(const Current&) = delete;
    Current& operator=(const Current&) = delete;
    ~Current() { alcSetThreadContext(nullptr); }
};

void shape(ALuint voice, const Cue& cue) {
    const Sound& sound = cue.sound;
    alSourcef(voice, AL_GAIN, sound.volume);
    alSourcef(voice, AL_PITCH, sound.pitch);
    alSourcei(voice, AL_LOOPING, sound.loop);
    alSourcei(voice, AL_SOURCE_SPATIALIZE_SOFT, sound.positioned);
    alSourcef(voice, AL_REFERENCE_DISTANCE, sound.near);
    alSourcefv(voice, AL_POSITION, &cue.place.x);
}

}  // namespace

Mixer::Mixer(SoundOutput output) : loops_back_(output == SoundOutput::loopback) {
    if (output == SoundOutput::none) return;
    device_ = loops_back_ ? alcLoopbackOpenDeviceSOFT(nullptr) : alcOpenDevice(nullptr);
    constexpr ALCint stereo[] = {
        ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT, ALC_FREQUENCY, 48000, 0};
    if (device_) context_ = alcCreateContext(device_, loops_back_ ? stereo : nullptr);
}

Mixer::~Mixer() {
    if (context_) {
        play({}, 0.0f);
        const Current current(context_);
        alDeleteSources(std::ssize(playing_out_), playing_out_.data());
        for (const ALuint buffer : std::views::values(buffers_)) alDeleteBuffers(1, &buffer);
    }
    if (context_) alcDestroyContext(context_);
    if (device_) alcCloseDevice(device_);
}

unsigned Mixer::buffer_of(const std::shared_ptr<const Waveform>& waveform) {
    ALuint& buffer = buffers_[waveform];
    if (buffer) return buffer;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, waveform->channels == 2 ? AL_FORMAT_STEREO_FLOAT32 : AL_FORMAT_MONO_FLOAT32,
                 waveform->samples.data(), std::span(waveform->samples).size_bytes(), waveform->rate);
    return buffer;
}

unsigned Mixer::start(const Cue& cue) {
    ALuint voice = 0;
    alGenSources(1, &voice);
    if (!voice) return 0;
    alSourcei(voice, AL_BUFFER, static_cast<ALint>(buffer_of(cue.waveform)));
    alSourcef(voice, AL_MAX_GAIN, 16.0f);
    alSourcef(voice, AL_SEC_OFFSET, static_cast<float>(cue.sound.time));
    shape(voice, cue);
    alSourcePlay(voice);
    return voice;
}

void Mixer::release_unused() {
    std::erase_if(playing_out_, [](ALuint voice) {
        ALint state = AL_STOPPED;
        alGetSourcei(voice, AL_SOURCE_STATE, &state);
        if (state != AL_PLAYING) alDeleteSources(1, &voice);
        return state != AL_PLAYING;
    });
    // OpenAL refuses to delete a buffer that a voice still plays.
    std::erase_if(buffers_, [](const auto& entry) {
        if (entry.first.use_count() == 1) alDeleteBuffers(1, &entry.second);
        return !alIsBuffer(entry.second);
    });
}

void Mixer::play(std::span<const Cue> cues, float volume) {
    if (!context_) return;
    const Current current(context_);
    release_unused();
    alListenerf(AL_GAIN, volume);
    std::map<Entity, ALuint> before = std::exchange(voices_, {});
    for (const Cue& cue : cues) {
        const bool goes_on = !cue.seeks && before.contains(cue.owner);
        const ALuint voice = goes_on ? before.extract(cue.owner).mapped() : start(cue);
        if (!voice) continue;
        if (goes_on) shape(voice, cue);
        if (cue.ends) playing_out_.push_back(voice);
        if (!cue.ends) voices_[cue.owner] = voice;
    }
    for (const ALuint voice : std::views::values(before)) alDeleteSources(1, &voice);
}

std::vector<Vec2> Mixer::render(std::size_t samples) {
    std::vector<Vec2> heard(samples, Vec2(0.0f));
    if (context_ && loops_back_) alcRenderSamplesSOFT(device_, heard.data(), static_cast<ALCsizei>(samples));
    return heard;
}

}  // namespace lambent
