#include "runtime/sound/waveform.h"

#include <sndfile.h>

#include <cmath>
#include <memory>
#include <numeric>

#include "core/text.h"

namespace lambent {

Waveform load_waveform(const std::filesystem::path& file) {
    constexpr std::size_t max_samples = 1 << 27;  // 23 minutes of stereo
    constexpr sf_count_t chunk = 4096;
    return within(file.string(), [&] {
        std::error_code error;
        if (file_size(file, error) == 0) fail("the file is empty");
        if (error) fail("{}", error.message());
        SF_INFO info{};
        const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> stream(sf_open(file.c_str(), SFM_READ, &info), sf_close);
        if (!stream) fail("not WAV, OGG or FLAC: {}", sf_strerror(nullptr));

        // The header's length is not trusted.
        Waveform sound{.channels = info.channels == 2 ? 2 : 1, .rate = info.samplerate};
        const int merged = info.channels / sound.channels;
        std::vector<float> read(chunk * info.channels);
        while (const sf_count_t frames = sf_readf_float(stream.get(), read.data(), chunk)) {
            for (auto at = read.begin(); at < read.begin() + frames * info.channels; at += merged) {
                const float mean = std::reduce(at, at + merged) / static_cast<float>(merged);
                sound.samples.push_back(std::isfinite(mean) ? mean : 0.0f);
            }
            if (sound.samples.size() > max_samples) fail("it has more than {} samples", max_samples);
        }
        if (sound.samples.empty()) fail("it has no samples");
        return sound;
    });
}

}  // namespace lambent
