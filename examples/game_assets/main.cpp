// Makes the sounds and the art of the two games: `game_assets examples`.
#include <sndfile.h>

#include <cstdio>
#include <functional>
#include <glm/gtc/constants.hpp>

#include "lambent/error.h"
#include "lambent/image.h"

using namespace lambent;

namespace {

constexpr int rate = 22050;
constexpr int side = 16;

float noise(std::uint32_t seed) {
    for (int round = 0; round < 3; ++round) seed = (seed ^ seed >> 15) * 2246822519u + 1;
    return static_cast<float>(seed >> 8) * 0x1p-24f;
}

float sine(float turns) {
    return std::sin(glm::two_pi<float>() * turns);
}

// Notes that ring one after another, in semitones above 440 Hz.
float chime(float time, std::initializer_list<float> notes, float gap) {
    float sum = 0.0f;
    for (const float note : notes) {
        const float turns = 440.0f * std::exp2(note / 12.0f) * time;
        if (time > 0.0f)
            sum += 0.3f * std::min(400.0f * time, std::exp(-9.0f * time)) * (sine(turns) + 0.25f * sine(2 * turns));
        time -= gap;
    }
    return sum;
}

void save_sound(const std::filesystem::path& file, float seconds, const std::function<float(float)>& wave) {
    std::vector<float> samples(static_cast<std::size_t>(seconds * rate));
    for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = wave(static_cast<float>(i) / rate);
    const bool is_ogg = file.extension() == ".ogg";
    SF_INFO info{.samplerate = rate, .channels = 1};
    info.format = is_ogg ? int{SF_FORMAT_OGG} | SF_FORMAT_VORBIS : int{SF_FORMAT_FLAC} | SF_FORMAT_PCM_16;
    SNDFILE* stream = sf_open(file.c_str(), SFM_WRITE, &info);
    if (!stream) throw Error(file.string() + ": " + sf_strerror(nullptr));
    sf_writef_float(stream, samples.data(), std::ssize(samples));
    sf_close(stream);
}

void save_sounds(const std::filesystem::path& folder) {
    for (const std::filesystem::path& game : {folder / "orbs", folder / "cavern"}) {
        save_sound(game / "take.ogg", 0.6f, [](float time) { return chime(time, {7, 14}, 0.07f); });
        save_sound(game / "win.ogg", 1.2f, [](float time) { return chime(time, {3, 7, 10, 15, 19}, 0.12f); });
        save_sound(game / "jump.ogg", 0.2f,
                   [](float time) { return 0.2f * sine(2.5f * time) * sine((220 + 900 * time) * time); });
        save_sound(game / "thud.ogg", 0.3f, [](float time) {
            return std::exp(-22.0f * time) *
                   (0.6f * sine((110 - 90 * time) * time) + 0.3f * (noise(time * 3000) - 0.5f));
        });
    }
    // Whole numbers of cycles, and no lossy coding, so that it loops without a click.
    save_sound(folder / "orbs/hum.flac", 0.5f,
               [](float time) { return 0.1f * (sine(220 * time) + 0.5f * sine(332 * time)); });
}

Rgba8 shade(const Vec3& color, float brightness) {
    return {min(color * brightness, 255.0f), 255};
}

Rgba8 rock(int x, int y, const Vec3& color) {
    const int along = (x + y / 8 * 5) % side;
    const bool is_joint = y % 8 == 7 || along % 8 == 7;
    return shade(color, is_joint ? 0.6f
                                 : (y % 8 == 0 ? 1.05f : 0.8f) + 0.2f * noise(along / 8 + y / 8 * 2) +
                                       0.12f * noise(x + side * y));
}

Rgba8 door(int x, int y, bool is_open) {
    const float reach = length(Vec2(x - 7.5, std::max(7 - y, 0)));
    if (reach > 7.6f) return Rgba8(0);
    if (reach > 5.6f) return shade({170, 160, 150}, 0.85f + 0.3f * noise(x / 2 + y / 3 * side));
    if (is_open) return shade({255, 226, 150}, 1.25f - 0.08f * reach);
    return x == 10 && y == 10 ? Rgba8(250, 210, 90, 255) : shade({130, 80, 44}, x % 3 == 0 ? 0.7f : 1.0f);
}

Rgba8 gem(int x, int y, int phase) {
    const float across = (static_cast<float>(x) - 7.5f) / std::array{4.6f, 3.4f, 1.8f, 3.4f}[phase];
    if (std::abs(across) + std::abs(static_cast<float>(y) - 7.5f) / 6.0f > 1.0f) return Rgba8(0);
    return shade({90, 220, 235}, 0.7f + 0.35f * static_cast<float>((across < 0.0f) + (y < 8)));
}

Rgba8 miner(int x, int y, int pose) {
    constexpr std::string_view body[] = {"  yyyyy   ", " yyyyyyww ", " yyyyyyyy ", "  sssks   ", "  sssss   ",
                                         "  rrrrr   ", " rrrrrrr  ", " srrrrrs  ", "  bbbbb   ", "  bbbbb   "};
    constexpr std::string_view legs[][3] = {{"  bb bb   ", "  bb bb   ", "  kk kkk  "},
                                            {" bb   bb  ", "bb     bb ", "kk     kkk"},
                                            {"   bbb    ", "   bbb    ", "   kkkk   "},
                                            {" bb  bbb  ", " kk   kkk ", "          "}};
    if (x < 3 || x >= 13 || y < 3) return Rgba8(0);
    switch ((y < 13 ? body[y - 3] : legs[pose][y - 13])[x - 3]) {
        case 'y': return {245, 190, 50, 255};
        case 'w': return {255, 255, 230, 255};
        case 's': return {240, 190, 150, 255};
        case 'r': return {205, 70, 60, 255};
        case 'b': return {70, 105, 190, 255};
        case 'k': return {45, 35, 40, 255};
        default: return Rgba8(0);
    }
}

Rgba8 texel(int frame, int x, int y) {
    const bool is_moss = frame == 1 && static_cast<float>(y) < 2.0f + 3.0f * noise(x);
    if (is_moss) return shade({96, 170, 84}, 1.1f - 0.12f * static_cast<float>(y));
    if (frame <= 2) return rock(x, y, frame == 2 ? Vec3(66, 64, 88) : Vec3(150, 136, 128));
    if (frame == 3)
        return y >= 7 + 2 * std::abs(2 * (x % 4) - 3) - 2 ? shade({215, 220, 230}, x % 4 < 2 ? 1.0f : 0.65f) : Rgba8(0);
    if (frame <= 5) return door(x, y, frame == 5);
    return frame < 8 ? Rgba8(0) : frame < 12 ? gem(x, y, frame - 8) : miner(x, y, frame - 12);
}

}  // namespace

int main(int count, char** words) try {
    if (count != 2) throw Error("usage: game_assets FOLDER");
    save_sounds(words[1]);
    Image atlas({8 * side, 2 * side});
    for (int y = 0; y < 2 * side; ++y) {
        for (int x = 0; x < 8 * side; ++x) atlas.at(x, y) = texel(x / side + y / side * 8, x % side, y % side);
    }
    save_image(atlas, std::filesystem::path(words[1]) / "cavern/atlas.png");
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
