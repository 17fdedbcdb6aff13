// Other processes, and the requests to stop this one. Failures throw std::system_error.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <vector>

#include "platform/files.h"

namespace lambent::platform {

// Another program, which reads what is sent to it. No shell is involved. It is ended with this object.
class Program {
public:
    // The first word is looked for on the PATH. It keeps the file locked for as long as it runs.
    explicit Program(const std::vector<std::string>& words, const LockedFile* held = nullptr);
    ~Program();

    // False if it reads no more.
    bool send(std::span<const std::uint8_t> bytes);
    // Ends its input, waits for it, and tells whether it ended well.
    bool wait();
    // The start of all that it has written, errors too.
    std::string output() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

// Runs another program in this one's place, with its arguments. The name has no extension.
[[noreturn]] void become(const std::filesystem::path& program, char** words);

// Work that is kept apart, and sends bytes back. On POSIX it is a copy of this process, which must have no other
// thread, and it never outlives this one. Windows cannot copy a process: there it is a thread, whose crash is the
// program's, and which a kill stops only when it next sends.
class Child {
public:
    using Send = std::function<void(std::string_view bytes)>;  // whole, from any thread

    // The work owns all that it uses, and gives an exit status.
    explicit Child(std::function<int(const Send&)> work);
    ~Child();

    // Whether receive() now has something to tell.
    bool has_news(std::chrono::milliseconds patience) const;
    // Fills them all. False once it has gone.
    bool receive(std::span<char> bytes) const;
    // With those of the Programs that it has started.
    std::size_t resident_bytes() const;
    void kill() const;
    // Waits for its end, and says how that came about. Empty if it ended well.
    std::string wait();

private:
    struct State;
    std::shared_ptr<State> state_;
};

// While it lives, the signals that ask a program to stop are held back.
class StopSignals {
public:
    StopSignals();
    ~StopSignals();

    // One that has come now takes its course, so the parent sees how this process ended. The destructor does it too.
    void release() const;
    // Its name; empty until one has come. Any thread may ask.
    std::string received() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

// From now on, writing to a pipe that nobody reads does not end the program.
void outlive_readers();

}  // namespace lambent::platform
