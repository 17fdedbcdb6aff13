#include "events.h"

#include <unistd.h>

#include <mutex>

namespace lambent::cli {
namespace {

struct Header {
    Event::Kind kind;
    std::size_t job;
    std::size_t count;
    double value;
    std::size_t text_bytes;
};

// A pipe may take or give fewer bytes than it is asked for.
template <class Byte>
bool transfer(auto call, int pipe, Byte* bytes, std::size_t count) {
    while (count > 0) {
        const ssize_t done = call(pipe, bytes, count);
        if (done <= 0) return false;
        bytes += done;
        count -= done;
    }
    return true;
}

}  // namespace

void send_event(int pipe, const Event& event) {
    static std::mutex mutex;
    const Header header{event.kind, event.job, event.count, event.value, event.text.size()};
    const std::string message = std::string(reinterpret_cast<const char*>(&header), sizeof header) + event.text;
    const std::scoped_lock lock(mutex);
    transfer(write, pipe, message.data(), message.size());
}

std::optional<Event> receive_event(int pipe) {
    Header header{};
    if (!transfer(read, pipe, reinterpret_cast<char*>(&header), sizeof header)) return std::nullopt;
    Event event{header.kind, header.job, header.count, header.value, std::string(header.text_bytes, '\0')};
    return transfer(read, pipe, event.text.data(), event.text.size()) ? std::optional(event) : std::nullopt;
}

}  // namespace lambent::cli
