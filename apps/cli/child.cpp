#include "child.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <utility>

#include "commands.h"

namespace lambent::cli {
namespace {

// Those of a terminal, of kill, and of batch schedulers.
constexpr std::array stop_signals{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU};

std::string name_of(int signal) {
    return std::string("SIG") + (sigabbrev_np(signal) ? sigabbrev_np(signal) : std::to_string(signal));
}

}  // namespace

Child::Child(const std::function<void(int pipe)>& work) {
    const pid_t parent = getpid();
    std::array<int, 2> ends{};
    std::fflush(nullptr);
    id_ = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
    if (id_ < 0) throw Error("no process can be started: " + std::generic_category().message(errno));
    close(ends[id_ == 0 ? 0 : 1]);
    pipe_ = ends[0];
    if (id_ != 0) return;

    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(1);
    std::ofstream("/proc/self/oom_score_adj") << 1000;  // if memory runs out, the kernel ends this one first
    const std::optional<Error> error = attempt([&] { work(ends[1]); });
    std::exit(error ? report(*error) : 0);
}

Child::~Child() {
    kill();
    wait();
    close(pipe_);
}

std::size_t Child::resident_bytes() const {
    std::size_t mapped = 0;
    std::size_t resident = 0;
    std::ifstream("/proc/" + std::to_string(id_) + "/statm") >> mapped >> resident;
    return resident * sysconf(_SC_PAGESIZE);
}

void Child::kill() const {
    if (id_ > 0) ::kill(id_, SIGKILL);
}

std::string Child::wait() {
    int status = 0;
    if (id_ > 0) waitpid(std::exchange(id_, 0), &status, 0);
    if (status == 0) return "";
    if (!WIFSIGNALED(status)) return "it crashed, with status " + std::to_string(WEXITSTATUS(status));
    if (WTERMSIG(status) == SIGKILL) return "it was killed, most likely for want of memory";
    return "it crashed, with " + name_of(WTERMSIG(status));
}

StopSignals::StopSignals() {
    sigemptyset(&held_);
    for (const int signal : stop_signals) {
        struct sigaction action{};
        sigaction(signal, nullptr, &action);
        if (action.sa_handler != SIG_IGN) sigaddset(&held_, signal);  // as nohup has it
    }
    pthread_sigmask(SIG_BLOCK, &held_, nullptr);
    descriptor_ = signalfd(-1, &held_, SFD_CLOEXEC);
}

StopSignals::~StopSignals() {
    close(descriptor_);
    release();
}

void StopSignals::release() const {
    pthread_sigmask(SIG_UNBLOCK, &held_, nullptr);
}

std::string StopSignals::received() const {
    sigset_t pending;
    sigpending(&pending);
    for (const int signal : stop_signals) {
        if (sigismember(&held_, signal) && sigismember(&pending, signal)) return name_of(signal);
    }
    return "";
}

std::size_t memory_bytes() {
    std::size_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    for (const char* file : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
        if (std::size_t limit = 0; std::ifstream(file) >> limit) bytes = std::min(bytes, limit);
    }
    return bytes;
}

}  // namespace lambent::cli
