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

// Players want colour at half resolution, which takes even sides, and they guess its meaning unless told.
Words encoding_for(const std::string& extension, double rate) {
    const std::string to_video =
        "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=white,"
        "scale=out_color_matrix=bt709:out_range=tv,"
        "setparams=color_primaries=bt709:color_trc=iec61966-2-1:colorspace=bt709";
    if (extension == ".mp4")
        return {"-vf", to_video, "-pix_fmt", "yuv420p", "-crf", "17", "-movflags", "+faststart", "-f", "mp4"};
    if (extension == ".webm")
        return {"-vf", to_video, "-pix_fmt", "yuva420p",  "-c:v", "libvpx-vp9", "-crf",
                "24",  "-b:v",   "0",        "-cpu-used", "4",    "-f",         "webm"};
    // Browsers slow a GIF down if a frame lasts less than a fiftieth of a second.
    const std::string thinning = rate > 50.0 ? "fps=50," : "";
    if (extension == ".gif") return {"-vf", thinning + "split[a][b];[a]palettegen[p];[b][p]paletteuse", "-f", "gif"};
    fail("a video is saved as .mp4, .webm or .gif");
}

Words command_for(const std::filesystem::path& file, const Draft& draft, Size size, double rate) {
    Words words{
        "-f",         "rawvideo",       "-pix_fmt", "rgba",   "-video_size", text("{}x{}", size.width, size.height),
        "-framerate", text("{}", rate), "-i",       "pipe:0", "-fflags",     "+bitexact"};
    words.append_range(encoding_for(extension_of(file), rate));
    words.append_range(Words{"-y", "file:" + draft.path().string()});
    return words;
}

}  // namespace

struct VideoWriter::State {
    std::filesystem::path file;
    Size size;
    double rate = 0.0;
    Draft draft{file};
    Ffmpeg ffmpeg{command_for(file, draft, size, rate), draft.descriptor()};
};

VideoWriter::VideoWriter(const std::filesystem::path& file, Size size, double frames_per_second)
    : state_(within(file.string(), [&] { return std::make_unique<State>(file, size, frames_per_second); })) {}

VideoWriter::~VideoWriter() = default;

void VideoWriter::add(const Image& frame) {
    within(state_->file.string(), [&] {
        if (frame.size != state_->size) fail("all frames of a video must have one size");
        if (extension_of(state_->file) != ".mp4") return state_->ffmpeg.send(bytes_of(frame.pixels));
        state_->ffmpeg.send(bytes_of(over_white(frame).pixels));
    });
}

void VideoWriter::finish() {
    within(state_->file.string(), [&] {
        state_->ffmpeg.wait();
        state_->draft.commit();
    });
}

void VideoWriter::require_ffmpeg() {
    Ffmpeg({"-version"}).wait();
}

}  // namespace lambent
