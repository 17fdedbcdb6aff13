// Running other programs: Lambent's own, and an X server with the tools that drive it.
#pragma once

#include <sys/types.h>

#include <optional>

#include "lambent/image.h"
#include "support/folder.h"

namespace lambent::test {

// A shell command in the background. It is ended when the object goes.
class Process {
public:
    explicit Process(const std::string& command);
    Process(const Process&) = delete;
    ~Process();

    // Its exit status, or -1 if it has none within the patience of eventually().
    int wait();
    // As a crash would.
    void kill();
    // The clock ticks of processor time that it has had.
    long ticks() const;

private:
    pid_t id_ = 0;
};

// Whether it comes true within a minute.
bool eventually(const std::function<bool()>& condition);

// An Xvfb with a window manager. While it lives, it is this process's display, and that of the programs it starts.
class Desktop {
public:
    // The first of the programs that it needs which is not installed, if any.
    static std::optional<std::string> missing_program();
    Desktop();
    ~Desktop();

    // Waits for Lambent's window, and gives it the keyboard.
    void find_window();
    // Runs xdotool, with @ standing for that window, and gives what it prints.
    std::string act(std::string commands) const;
    // Of that window. It is empty while the window is not on the screen.
    Image screenshot() const;

private:
    std::string output_of(const std::string& command) const;

    Folder folder_;
    std::optional<Process> server_;
    std::optional<Process> manager_;
    std::string window_;
};

}  // namespace lambent::test
