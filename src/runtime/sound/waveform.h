#pragma once

#include <filesystem>
#include <vector>

namespace lambent {

struct Waveform {
    std::vector<float> samples;  // the channels take turns
    int channels = 1;            // or 2
    int rate = 48000;

    double seconds() const { return static_cast<double>(samples.size()) / channels / rate; }
};

// Reads WAV, OGG or FLAC, whatever the file's name. More than two channels are mixed down to one.
Waveform load_waveform(const std::filesystem::path& file);

}  // namespace lambent
