#include "lambent/video.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <utility>

#include "assets/images/codecs.h"
#include "core/draft.h"
#include "core/math.h"
#include "core/text.h"

namespace lambent {
namespace {

using Words = std::vector<std::string>;

struct Descriptor {
    int number = -1;

    ~Descriptor() { reset(); }
    void reset() {
        if (number >= 0) close(std::exchange(number, -1));
    }
};

// It reads what is sent to it, and what it says is kept for the error. No shell is involved.
class Ffmpeg {
public:
    // It holds one more of our descriptors for as long as it runs.
    explicit Ffmpeg(Words words, int held = STDIN_FILENO) {
        words.insert_range(words.begin(), Words{"ffmpeg", "-hide_banner", "-loglevel", "error"});
        std::vector<char*> arguments;
        for (std::string& word : words) arguments.push_back(word.data());
        arguments.push_back(nullptr);

        // Unlike a pipe, a socket can be written to without a signal if the reader has gone.
        std::array<int, 2> ends{-1, -1};
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
        input_.number = ends[0];
        const Descriptor theirs{ends[1]};
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, theirs.number, STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, log_.number, STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, log_.number, STDERR_FILENO);
        posix_spawn_file_actions_adddup2(&actions, held, held);
        const int error = posix_spawnp(&process_, "ffmpeg", &actions, nullptr, arguments.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        if (error == ENOENT) fail("a video needs the ffmpeg program, and there is none on the PATH");
        if (error != 0) fail("cannot start ffmpeg: {}", std::generic_category().message(error));
    }
    Ffmpeg(const Ffmpeg&) = delete;
    ~Ffmpeg() {
        if (process_ != 0 && kill(process_, SIGKILL) == 0) waitpid(process_, nullptr, 0);
    }

    void send(ByteSpan bytes) {
        while (!bytes.empty()) {
            const ssize_t sent = ::send(input_.number, bytes.data(), bytes.size(), MSG_NOSIGNAL);
            if (sent < 0) {
                wait();
                fail("ffmpeg took no more frames");
            }
            bytes = bytes.subspan(sent);
        }
    }

    void wait() {
        input_.reset();
        int status = -1;
        if (process_ != 0) waitpid(std::exchange(process_, 0), &status, 0);
        if (status == 0) return;
        std::string said(1000, '\0');
        said.resize(std::max<ssize_t>(pread(log_.number, said.data(), said.size(), 0), 0));
        fail("ffmpeg failed: {}", said.empty() ? "it gave no reason" : said.substr(0, said.find('\n')));
    }

private:
    Descriptor input_;
    Descriptor log_{memfd_create("ffmpeg", MFD_CLOEXEC)};
    pid_t process_ = 0;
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

// It writes through the draft's descriptor, so it cannot make the file again once that has been discarded.
Words command_for(const std::filesystem::path& file, const Draft& draft, const Image& first, double rate) {
    Words words{"-f",         "rawvideo",       "-pix_fmt",
                "rgba",       "-video_size",    text("{}x{}", first.size.width, first.size.height),
                "-framerate", text("{}", rate), "-i",
                "pipe:0",     "-fflags",        "+bitexact"};
    words.append_range(encoding_for(extension_of(file), rate, first.encoding));
    words.append_range(Words{"-y", text("file:/proc/self/fd/{}", draft.descriptor())});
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
            state.ffmpeg.emplace(command_for(state.file, state.draft, suited, state.rate), state.draft.descriptor());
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
