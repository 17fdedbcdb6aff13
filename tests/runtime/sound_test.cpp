#include <sndfile.h>

#include <algorithm>
#include <numbers>

#include "support/games.h"

namespace lambent::test {
namespace {

class Hearing : public testing::Test {
protected:
    // Half a second of 500 Hz. A second channel is silent.
    std::filesystem::path tone(const std::string& name = "tone.wav", int format = int{SF_FORMAT_WAV} | SF_FORMAT_PCM_16,
                               int channels = 1) const {
        SF_INFO info{.samplerate = 44100, .channels = channels, .format = format};
        std::vector<float> samples(22050uz * channels);
        for (int i = 0; i < 22050; ++i)
            samples[i * channels] = 0.25f * std::sin(2 * std::numbers::pi * 500 * i / 44100);
        SNDFILE* stream = sf_open((folder / name).c_str(), SFM_WRITE, &info);
        sf_writef_float(stream, samples.data(), 22050);
        sf_close(stream);
        return folder / name;
    }

    static Game game_of(Scene scene) { return Game(std::move(scene), {.sound = SoundOutput::loopback}); }

    // Plays that many frames.
    static std::vector<Vec2> hear(Game& game, int frames = 12) {
        std::vector<Vec2> heard;
        for (int i = 0; i < frames; ++i) {
            game.step(frame);
            heard.append_range(game.listen(800));
        }
        return heard;
    }

    // Of each ear, after the first frame.
    static Vec2 loudness(const std::vector<Vec2>& heard) {
        Vec2 sum(0.0f);
        for (const Vec2& sample : std::span(heard).subspan(800)) sum += sample * sample;
        return sqrt(sum / static_cast<float>(heard.size() - 800));
    }

    static double hertz(const std::vector<Vec2>& heard) {
        int rises = 0;
        for (std::size_t i = 801; i < heard.size(); ++i) rises += heard[i - 1].x < 0.0f && heard[i].x >= 0.0f;
        return rises * 48000.0 / static_cast<double>(heard.size() - 800);
    }

    Vec2 loudness_from(const DVec3& place, const Transform& ears = {}) const {
        Scene scene;
        scene.add("ears", ears, Listener());
        scene.add("source", Transform{place}, Sound{tone()});
        Game game = game_of(std::move(scene));
        return loudness(hear(game));
    }

    Folder folder;
};

TEST_F(Hearing, ASoundOnTheLeftIsLouderOnTheLeft) {
    const Vec2 left = loudness_from({-2, 0, 0});
    EXPECT_GT(left.x, 0.03f);
    EXPECT_GT(left.x, 4 * left.y);
    EXPECT_TRUE(near(loudness_from({2, 0, 0}), glm::dvec2(left.y, left.x), 1e-3));
    // Far out, and turned round.
    const Transform turned{{1e9, 0, 0}, angleAxis(std::numbers::pi, DVec3(0, 1, 0))};
    EXPECT_TRUE(near(loudness_from({1e9 + 2, 0, 0}, turned), glm::dvec2(left), 1e-3));
}

TEST_F(Hearing, AmplitudeFallsAsOneOverTheDistance) {
    const Vec2 close = loudness_from({0, 0, -1});
    EXPECT_NEAR(close.x, close.y, 1e-3);
    EXPECT_NEAR(loudness_from({0, 0, -0.5}).x, close.x, 1e-3);
    EXPECT_NEAR(loudness_from({0, 0, -8}).x, close.x / 8, 1e-3);
}

TEST_F(Hearing, ReadsWavOggAndFlacAtTheirPitch) {
    for (const auto& file : {tone("a.wav", int{SF_FORMAT_WAV} | SF_FORMAT_PCM_24, 2),
                             tone("a.ogg", int{SF_FORMAT_OGG} | SF_FORMAT_VORBIS, 2),
                             tone("a.flac", int{SF_FORMAT_FLAC} | SF_FORMAT_PCM_16, 2)}) {
        Scene scene;
        scene.add("music", Transform{{50, 0, 0}}, Sound{.file = file, .volume = 2, .pitch = 1.5f, .positioned = false});
        Game game = game_of(std::move(scene));
        const std::vector<Vec2> heard = hear(game);
        EXPECT_NEAR(hertz(heard), 750, 10) << file;
        EXPECT_TRUE(near(loudness(heard), glm::dvec2(2 * 0.25 / std::numbers::sqrt2, 0), 0.02)) << file;
    }
}

TEST_F(Hearing, SoundsEndLoopPauseAndGoWithTheirEntity) {
    Scene scene;
    const Entity source = scene.add("source", Sound{.file = tone(), .positioned = false});
    Game game = game_of(std::move(scene));
    const auto is_heard = [&] { return loudness(hear(game, 4)).x > 0.05f; };
    hear(game, 24);
    EXPECT_TRUE(is_heard());
    hear(game, 4);
    EXPECT_FALSE(game.scene().get<Sound>(source)->playing);
    EXPECT_FALSE(is_heard());

    game.scene().edit<Sound>(source).playing = game.scene().edit<Sound>(source).loop = true;
    hear(game, 65);
    EXPECT_TRUE(is_heard());
    game.scene().edit<Sound>(source).playing = false;
    EXPECT_FALSE(is_heard());
    EXPECT_NEAR(game.scene().get<Sound>(source)->time, 69 * frame - 1.0, 1e-9);
    game.scene().edit<Sound>(source).playing = true;
    EXPECT_TRUE(is_heard());
    game.scene().destroy(source);
    EXPECT_FALSE(is_heard());

    game.play_sound({tone()});
    EXPECT_TRUE(is_heard());
}

TEST_F(Hearing, WithNoDeviceTheyKeepTimeAndABadFileIsOneWarning) {
    Scene scene;
    const Entity source = scene.add("source", Sound{tone()});
    scene.add("junk", Sound{folder.write("junk.wav", "RIFF but no more")});
    scene.add("lost", Sound{folder / "lost.ogg"});
    const Warnings warnings;
    Game game(std::move(scene), silent);
    EXPECT_EQ(loudness(hear(game, 15)), Vec2(0.0f));
    EXPECT_NEAR(game.scene().get<Sound>(source)->time, 0.25, 1e-9);
    EXPECT_TRUE(mentions(warnings.text(), {"\"junk\"", "junk.wav", "not WAV", "lost.ogg", "No such file"}));
    EXPECT_EQ(std::ranges::count(warnings.text(), '\n'), 2);
}

}  // namespace
}  // namespace lambent::test
