#include "lambent/video.h"

#include <utility>

#include "assets/images/codecs.h"
#include "core/draft.h"
#include "core/math.h"
#include "core/text.h"
#include "platform/process.h"

namespace lambent {
namespace {

using Words = std::vector<std::string>;

class Ffmpeg {
public:
    explicit Ffmpeg(Words words, const platform::LockedFile* held = nullptr) try
        : program_(with_name(std::move(words)), held) {
    } catch (const std::system_error& error) {
        if (error.code() == std::errc::no_such_file_or_directory)
            fail(
                "a video needs the ffmpeg program, and there is none on the PATH; install it, or save numbered "
                "pictures, as in frame_####.png");
        fail("cannot start ffmpeg: {}", error.what());
    }

    void send(ByteSpan bytes) {
        if (program_.send(bytes)) return;
        wait();
        fail("ffmpeg took no more frames");
    }

    void wait() {
        if (program_.wait()) return;
        const std::string said = program_.output();
        fail("ffmpeg failed: {}", said.empty() ? "it gave no reason" : said.substr(0, said.find_first_of("\r\n")));
    }

private:
    static Words with_name(Words words) {
        words.insert_range(words.begin(), Words{"ffmpeg", "-hide_banner", "-loglevel", "error"});
        return words;
    }

    platform::Program program_;
};

// Players guess what the colours mean unless they are told. H.273 has the power of 2.2 under the name of BT.470 M.
Words encoding_for(const std::string& extension, double rate, Encoding encoding) {
    const std::string to_video =
        text("scale=out_color_matrix=bt709:out_range=tv,setparams=color_primaries=bt709:color_trc={}:colorspace=bt709",
             encoding == Encoding::gamma22 ? "bt470m" : "iec61966-2-1");
    if (extension == ".mp4")
        return {"-vf", to_video, "-pix_fmt", "yuv420p", "-crf", "17", "-movflags", "+faststart", "-f", "mp4"};
    if (extension == ".webm")
        return {"-vf", to_video, "-pix_fmt", "yuva420p",  "-c:v", "libvpx-vp9", "-crf",
                "24",  "-b:v",   "0",        "-cpu-used", "4",    "-f",         "webm"};
    // Browsers slow a GIF down if a frame lasts less than a fiftieth of a second.
    const std::string thinning = rate > 50.0 ? "fps=50," : "";
    return {"-vf", thinning + "split[a][b];[a]palettegen[p];[b][p]paletteuse", "-f", "gif"};
}

Words command_for(const std::filesystem::path& file, const Draft& draft, const Image& first, double rate) {
    Words words{"-f",         "rawvideo",       "-pix_fmt",
                "rgba",       "-video_size",    text("{}x{}", first.size.width, first.size.height),
                "-framerate", text("{}", rate), "-i",
                "pipe:0",     "-fflags",        "+bitexact"};
    words.append_range(encoding_for(extension_of(file), rate, first.encoding));
    words.append_range(Words{"-y", "file:" + draft.file().name_in_program()});
    return words;
}

// H.264 with colour at half resolution, which is all that players take, needs even sides. The edge is repeated.
Image with_even_sides(const Image& frame) {
    const auto [width, height] = frame.size;
    Image even({width + width % 2, height + height % 2});
    even.encoding = frame.encoding;
    for (std::uint32_t y = 0; y < even.size.height; ++y) {
        for (std::uint32_t x = 0; x < even.size.width; ++x)
            even.at(x, y) = frame.at(std::min(x, width - 1), std::min(y, height - 1));
    }
    return even;
}

// A GIF cannot name its encoding, and is shown as sRGB.
Image in_srgb(Image frame) {
    if (std::exchange(frame.encoding, Encoding::srgb) != Encoding::gamma22) return frame;
    std::array<std::uint8_t, 256> table{};
    for (int value = 0; value < 256; ++value)
        table[value] = std::lround(255.0f * srgb_from_linear(std::pow(value / 255.0f, 2.2f)));
    for (Rgba8& pixel : frame.pixels) pixel = {table[pixel.r], table[pixel.g], table[pixel.b], pixel.a};
    return frame;
}

}  // namespace

struct VideoWriter::State {
    std::filesystem::path file;
    Size size;
    double rate = 0.0;
    Draft draft{file};
    std::optional<Ffmpeg> ffmpeg;  // from the first frame, which tells the encoding
};

VideoWriter::VideoWriter(const std::filesystem::path& file, Size size, double frames_per_second)
    : state_(within(file.string(), [&] {
          if (!std::ranges::contains(std::array{".mp4", ".webm", ".gif"}, extension_of(file)))
              fail("a video is saved as .mp4, .webm or .gif");
          return std::make_unique<State>(file, size, frames_per_second);
      })) {}

VideoWriter::~VideoWriter() = default;

void VideoWriter::add(const Image& frame) {
    State& state = *state_;
    within(state.file.string(), [&] {
        if (frame.size != state.size) fail("all frames of a video must have one size");
        const std::string extension = extension_of(state.file);
        const Image suited = extension == ".mp4"   ? over_white(with_even_sides(frame))
                             : extension == ".gif" ? in_srgb(frame)
                                                   : frame;
        if (!state.ffmpeg)
            state.ffmpeg.emplace(command_for(state.file, state.draft, suited, state.rate), &state.draft.file());
        state.ffmpeg->send(bytes_of(suited.pixels));
    });
}

void VideoWriter::finish() {
    within(state_->file.string(), [&] {
        if (!state_->ffmpeg) fail("the video has no frames");
        state_->ffmpeg->wait();
        state_->draft.commit();
    });
}

void VideoWriter::require_ffmpeg() {
    Ffmpeg({"-version"}).wait();
}

}  // namespace lambent
