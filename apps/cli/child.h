#pragma once

#include <sys/types.h>

#include <functional>
#include <string>

namespace lambent::cli {

// A copy of this process, which must have no other thread, that does some work and writes to a pipe. It never
// outlives this one.
class Child {
public:
    explicit Child(const std::function<void(int pipe)>& work);
    Child(const Child&) = delete;
    ~Child();

    int pipe() const { return pipe_; }
    std::size_t resident_bytes() const;
    void kill() const;
    // Waits for its end, and says how that came about. Empty if it ended well.
    std::string wait();

private:
    pid_t id_ = 0;
    int pipe_ = -1;
};

// While it lives, the signals that ask a program to stop are held back, and make a descriptor readable.
class StopSignals {
public:
    StopSignals();
    StopSignals(const StopSignals&) = delete;
    ~StopSignals();

    // One that has come now takes its course, so the parent sees how this process ended. The destructor does it too.
    void release() const;

    int descriptor() const { return descriptor_; }
    // Its name; empty until one has come.
    std::string received() const;

private:
    sigset_t held_{};
    int descriptor_ = -1;
};

// Of the machine, or of the container if that has less.
std::size_t memory_bytes();

}  // namespace lambent::cli
