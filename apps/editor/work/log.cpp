#include "work/log.h"

#include <ranges>

#include "core/clock.h"
#include "core/text.h"
#include "work/worker.h"

namespace lambent::editor {

Log::Log() {
    set_warning_handler([this](std::string_view message) {
        if (!is_previewing()) add(Level::warning, message);
    });
}

Log::~Log() {
    set_warning_handler({});
}

void Log::add(Level level, std::string_view message) {
    const std::scoped_lock lock(mutex_);
    if (level != Level::note) std::fputs(text("lambent: {}\n", message).c_str(), stderr);
    for (const auto line : std::views::split(message, '\n')) {
        if (!line.empty()) added_.push_back({level, std::string(std::from_range, line), line.data() != message.data()});
    }
}

bool Log::collect() {
    constexpr std::size_t most_lines = 5000;
    const std::scoped_lock lock(mutex_);
    for (Line& line : added_) {
        last_ms = now_ms();
        if (!lines.empty() && lines.back().words == line.words) {
            ++lines.back().repeats;
            continue;
        }
        unread += line.level != Level::note && !line.goes_on;
        lines.push_back(std::move(line));
        if (lines.size() > most_lines) lines.pop_front();
    }
    return !std::exchange(added_, {}).empty();
}

}  // namespace lambent::editor
