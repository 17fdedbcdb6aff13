#pragma once

#include <deque>
#include <mutex>
#include <string>
#include <vector>

namespace lambent::editor {

// What the Output panel shows. While it lives, it takes the library's warnings.
class Log {
public:
    enum class Level { note, warning, error };
    struct Line {
        Level level = Level::note;
        std::string words;
        bool goes_on = false;  // with the message of the line before
        std::size_t repeats = 1;
    };

    Log();
    Log(const Log&) = delete;
    ~Log();

    // From any thread. All but notes go to standard error too.
    void add(Level level, std::string_view message);
    // Brings what has been added into the lines, and returns whether there was any.
    bool collect();

    std::deque<Line> lines;
    std::size_t unread = 0;  // warnings and errors
    double last_ms = 0.0;    // when the last line came

private:
    std::mutex mutex_;
    std::vector<Line> added_;
};

}  // namespace lambent::editor
