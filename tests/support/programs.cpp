#include "support/programs.h"

#include <gtest/gtest.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <fstream>
#include <thread>
#include <utility>

namespace lambent::test {

Process::Process(const std::string& command) : id_(fork()) {
    if (id_ != 0) return;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
    _exit(127);
}

Process::~Process() {
    if (id_ <= 0) return;
    ::kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
}

void Process::kill() {
    if (id_ <= 0) return;
    ::kill(id_, SIGKILL);
    waitpid(std::exchange(id_, 0), nullptr, 0);
}

int Process::wait() {
    int status = 0;
    if (!eventually([&] { return waitpid(id_, &status, WNOHANG) == id_; })) return -1;
    id_ = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

long Process::ticks() const {
    std::ifstream stat("/proc/" + std::to_string(id_) + "/stat");
    std::string skipped;
    for (int field = 1; field < 14; ++field) stat >> skipped;
    long user = 0;
    long system = 0;
    stat >> user >> system;
    return user + system;
}

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    for (int pause = 1; !condition(); pause = std::min(2 * pause, 50)) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(pause));
    }
    return true;
}

std::optional<std::string> Desktop::missing_program() {
    for (std::string program : {"Xvfb", "openbox", "xdotool", "xwd"}) {
        if (Process("command -v " + program + " >/dev/null").wait() != 0) return program;
    }
    return std::nullopt;
}

Desktop::Desktop() {
    const auto has_line = [&](const char* name) {
        std::error_code missing;
        return file_size(folder_ / name, missing) > 0 && !missing && folder_.read(name).ends_with('\n');
    };
    const std::string here = "cd '" + folder_.path().string() + "' && exec ";
    server_.emplace(here + "Xvfb -displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset >display 2>log");
    if (!eventually([&] { return has_line("display"); })) throw std::runtime_error("Xvfb did not start");
    setenv("DISPLAY", (":" + std::to_string(std::stoi(folder_.read("display")))).c_str(), 1);
    setenv("XDG_SESSION_TYPE", "x11", 1);  // or GLFW would rather have Wayland
    setenv("ALSOFT_DRIVERS", "null", 1);
    manager_.emplace(here + "env HOME=\"$PWD\" openbox --sm-disable --startup \"sh -c 'echo >ready'\" >log 2>&1");
    if (!eventually([&] { return has_line("ready"); })) throw std::runtime_error("openbox did not start");
}

Desktop::~Desktop() {
    unsetenv("DISPLAY");
}

std::string Desktop::output_of(const std::string& command) const {
    Process("exec " + command + " >'" + (folder_ / "out").string() + "' 2>/dev/null").wait();
    return is_empty(folder_ / "out") ? "" : folder_.read("out");
}

void Desktop::find_window() {
    ASSERT_TRUE(eventually([&] { return !(window_ = act("search --onlyvisible --class lambent")).empty(); }));
    window_.pop_back();
    act("windowactivate --sync @");
}

std::string Desktop::act(std::string commands) const {
    while (commands.contains('@')) commands.replace(commands.find('@'), 1, window_);
    return output_of("xdotool " + commands);
}

// An XWD file is a header of big-endian words, a table of colours, and here rows of blue, green, red and a spare byte.
Image Desktop::screenshot() const {
    const std::string dump = output_of("xwd -silent -nobdrs -id " + window_);
    if (dump.size() < 100) return {};
    const auto word = [&](std::size_t index) {
        std::uint32_t value = 0;
        std::memcpy(&value, &dump[4 * index], 4);
        return std::byteswap(value);
    };
    Image image({word(4), word(5)});
    const char* first = dump.data() + word(0) + 12uz * word(19);
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        const char* pixel = first + i / word(4) * word(12) + i % word(4) * (word(11) / 8);
        image.pixels[i] = Rgba8(pixel[2], pixel[1], pixel[0], 255);
    }
    return image;
}

}  // namespace lambent::test
