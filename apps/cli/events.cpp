#include "events.h"

namespace lambent::cli {
namespace {

struct Header {
    Event::Kind kind;
    std::size_t job;
    std::size_t count;
    double value;
    std::size_t text_bytes;
};

}  // namespace

void send_event(const platform::Child::Send& send, const Event& event) {
    const Header header{event.kind, event.job, event.count, event.value, event.text.size()};
    send(std::string(reinterpret_cast<const char*>(&header), sizeof header) + event.text);
}

std::optional<Event> receive_event(const platform::Child& worker) {
    Header header{};
    if (!worker.receive({reinterpret_cast<char*>(&header), sizeof header})) return std::nullopt;
    Event event{header.kind, header.job, header.count, header.value, std::string(header.text_bytes, '\0')};
    return worker.receive(event.text) ? std::optional(event) : std::nullopt;
}

}  // namespace lambent::cli
