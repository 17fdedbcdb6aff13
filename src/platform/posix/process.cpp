#include "platform/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <mutex>
#include <utility>

namespace lambent::platform {
namespace {

// Those of a terminal, of kill, and of batch schedulers.
constexpr std::array stop_signals{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU};

std::string name_of(int signal) {
    return std::string("SIG") + (sigabbrev_np(signal) ? sigabbrev_np(signal) : std::to_string(signal));
}

struct Descriptor {
    int number = -1;

    ~Descriptor() { reset(); }
    void reset() {
        if (number >= 0) close(std::exchange(number, -1));
    }
};

// A process that is ended with this object.
struct Started {
    pid_t id = 0;
    int status = -1;

    ~Started() {
        kill();
        wait();
    }
    void kill() const {
        if (id > 0) ::kill(id, SIGKILL);
    }
    int wait() {
        if (id > 0) waitpid(std::exchange(id, 0), &status, 0);
        return status;
    }
};

// A pipe may take or give fewer bytes than it is asked for.
template <class Byte>
bool transfer(const auto& call, std::span<Byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t done = call(bytes.data(), bytes.size());
        if (done <= 0) return false;
        bytes = bytes.subspan(done);
    }
    return true;
}

}  // namespace

struct Program::State {
    Descriptor input;
    Descriptor output{memfd_create("output", MFD_CLOEXEC)};
    Started process;
};

Program::Program(const std::vector<std::string>& words, const LockedFile* held) : state_(std::make_unique<State>()) {
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = const_cast<char*>(words[i].c_str());

    // Unlike a pipe, a socket can be written to without a signal if the reader has gone.
    std::array<int, 2> ends{-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
    state_->input.number = ends[0];
    const Descriptor theirs{ends[1]};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, theirs.number, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, state_->output.number, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, state_->output.number, STDERR_FILENO);
    if (held) posix_spawn_file_actions_adddup2(&actions, held->handle(), held->handle());
    const int error = posix_spawnp(&state_->process.id, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category());
}

Program::~Program() = default;

bool Program::send(std::span<const std::uint8_t> bytes) {
    return transfer(
        [&](auto* data, std::size_t size) { return ::send(state_->input.number, data, size, MSG_NOSIGNAL); }, bytes);
}

bool Program::wait() {
    state_->input.reset();
    return state_->process.wait() == 0;
}

std::string Program::output() const {
    std::string said(1000, '\0');
    said.resize(std::max<ssize_t>(pread(state_->output.number, said.data(), said.size(), 0), 0));
    return said;
}

void become(const std::filesystem::path& program, char** words) {
    execv(program.c_str(), words);
    throw std::system_error(errno, std::generic_category());
}

struct Child::State {
    Descriptor pipe;
    Started process;
};

Child::Child(std::function<int(const Send&)> work) : state_(std::make_shared<State>()) {
    const pid_t parent = getpid();
    std::array<int, 2> ends{};
    std::fflush(nullptr);
    const pid_t id = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
    if (id < 0) throw std::system_error(errno, std::generic_category(), "no process can be started");
    close(ends[id == 0 ? 0 : 1]);
    if (id != 0) {
        state_->pipe.number = ends[0];
        state_->process.id = id;
        return;
    }

    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(1);
    std::ofstream("/proc/self/oom_score_adj") << 1000;  // if memory runs out, the kernel ends this one first
    std::mutex mutex;
    std::exit(std::exchange(work, {})([&](std::string_view bytes) {
        const std::scoped_lock lock(mutex);
        transfer(std::bind_front(write, ends[1]), std::span(bytes));
    }));
}

Child::~Child() = default;

bool Child::has_news(std::chrono::milliseconds patience) const {
    pollfd source{state_->pipe.number, POLLIN};
    return poll(&source, 1, static_cast<int>(patience.count())) > 0;
}

bool Child::receive(std::span<char> bytes) const {
    return transfer(std::bind_front(read, state_->pipe.number), bytes);
}

std::size_t Child::resident_bytes() const {
    const std::filesystem::path processes = "/proc";
    std::vector ids{std::to_string(state_->process.id)};
    std::error_code gone;
    for (std::filesystem::directory_iterator thread(processes / ids[0] / "task", gone); thread != std::default_sentinel;
         thread.increment(gone)) {
        std::ifstream children(thread->path() / "children");
        for (std::string id; children >> id;) ids.push_back(id);
    }
    std::size_t pages = 0;
    for (const std::string& id : ids) {
        std::size_t mapped = 0;
        std::size_t resident = 0;
        std::ifstream(processes / id / "statm") >> mapped >> resident;
        pages += resident;
    }
    return pages * sysconf(_SC_PAGESIZE);
}

void Child::kill() const {
    state_->process.kill();
}

std::string Child::wait() {
    const int status = state_->process.wait();
    if (status == 0) return "";
    if (!WIFSIGNALED(status)) return "it crashed, with status " + std::to_string(WEXITSTATUS(status));
    if (WTERMSIG(status) == SIGKILL) return "it was killed, most likely for want of memory";
    return "it crashed, with " + name_of(WTERMSIG(status));
}

struct StopSignals::State {
    sigset_t held{};
};

StopSignals::StopSignals() : state_(std::make_unique<State>()) {
    sigemptyset(&state_->held);
    for (const int signal : stop_signals) {
        struct sigaction action{};
        sigaction(signal, nullptr, &action);
        if (action.sa_handler != SIG_IGN) sigaddset(&state_->held, signal);  // as nohup has it
    }
    pthread_sigmask(SIG_BLOCK, &state_->held, nullptr);
}

StopSignals::~StopSignals() {
    release();
}

void StopSignals::release() const {
    pthread_sigmask(SIG_UNBLOCK, &state_->held, nullptr);
}

std::string StopSignals::received() const {
    sigset_t pending;
    sigpending(&pending);
    for (const int signal : stop_signals) {
        if (sigismember(&state_->held, signal) && sigismember(&pending, signal)) return name_of(signal);
    }
    return "";
}

void outlive_readers() {
    std::signal(SIGPIPE, SIG_IGN);
}

}  // namespace lambent::platform
