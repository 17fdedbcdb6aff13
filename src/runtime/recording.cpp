// The file of recorded input. docs/player.md describes it.
#include "core/fields.h"
#include "core/files.h"
#include "lambent/input.h"
#include "runtime/window/buttons.h"

namespace lambent {
namespace {

using Kind = InputEvent::Kind;

constexpr std::size_t format_version = 1;
// In the order of Kind. A dropped file is no part of a game.
const std::vector<std::string> kinds{"press", "repeat", "release", "move", "look", "wheel", "axis", "text"};

bool has_vector(Kind kind) {
    return kind == Kind::move || kind == Kind::look || kind == Kind::wheel;
}

double number_in(const Json& value, double least, double most) {
    check_number(value.number(), {.min = least, .max = most});
    return value.number();
}

Vec2 read_vector(const Json& value, double least = -1e6, double most = 1e6) {
    if (value.items().size() != 2) fail("expected two numbers");
    return {number_in(value.items()[0], least, most), number_in(value.items()[1], least, most)};
}

InputEvent read_event(const std::string& key, const Json& source) {
    const auto found = std::ranges::find(kinds, key);
    if (found == kinds.end()) fail("\"{}\" is not one of frame, for, value, click, {}", key, join(kinds));
    const auto kind = static_cast<Kind>(found - kinds.begin());
    const Json& value = source[key];
    return within(key, [&]() -> InputEvent {
        if (has_vector(kind)) return {kind, {}, read_vector(value)};
        if (kind == Kind::axis) {
            return {kind,
                    axis_named(value.string()),
                    {within("value", [&] { return number_in(source["value"], -1.0, 1.0); }), 0.0f}};
        }
        const std::string words = value.is<double>() ? value.dump() : value.string();  // such as the key 1
        return {kind, kind == Kind::text ? words : button_named(words)};
    });
}

void read_entry(const Json& source, Recording& recording) {
    const std::size_t frame = within("frame", [&] { return source["frame"].count(); });
    const auto add = [&](std::size_t delay, InputEvent event) {
        recording.events[frame + delay].push_back(std::move(event));
        recording.length = std::max(recording.length, frame + delay + 1);
    };
    if (source["for"] && !source["press"] && !source["click"]) fail("\"for\" goes with a press or a click");
    if (source["value"] && !source["axis"]) fail("\"value\" goes with an axis");
    const std::size_t held = within("for", [&] { return source["for"].count_or(0); });
    for (const auto& [key, value] : source.unique_members()) {
        if (key == "frame" || key == "for" || key == "value") continue;
        if (key == "click") {
            add(0, {Kind::move, {}, within(key, [&] { return read_vector(value); })});
            add(0, {Kind::press, "mouse_left"});
            add(held, {Kind::release, "mouse_left"});
            continue;
        }
        const InputEvent event = read_event(key, source);
        add(0, event);
        if (event.kind == Kind::press && source["for"]) add(held, {Kind::release, event.name});
    }
}

}  // namespace

std::vector<InputEvent> Recording::at(std::size_t frame) const {
    const auto found = events.find(frame);
    return found == events.end() ? std::vector<InputEvent>() : found->second;
}

Recording load_recording(const std::filesystem::path& file) {
    return within(file.string(), [&] {
        const Json root = Json::parse(as_text(read_file(file)));
        check_format(root, format_version);
        Recording recording;
        for (const auto& [key, value] : root.unique_members()) {
            if (key != "format" && key != "size" && key != "fps" && key != "frames" && key != "events")
                fail("\"{}\" is not one of format, size, fps, frames, events", key);
        }
        if (root["size"]) {
            const glm::uvec2 size(within("size", [&] { return read_vector(root["size"], 1, 65535); }));
            recording.size = {size.x, size.y};
        }
        if (root["fps"]) recording.fps = within("fps", [&] { return number_in(root["fps"], 1, 10000); });
        for (std::size_t number = 0; const Json& entry : within("events", [&] { return root["events"].items(); }))
            within(text("event {}", ++number), [&] { read_entry(entry, recording); });
        recording.length = within("frames", [&] { return root["frames"].count_or(recording.length); });
        return recording;
    });
}

void save_recording(const Recording& recording, const std::filesystem::path& file) {
    const auto pair = [](const Vec2& value) { return Json::Array{widen(value.x), widen(value.y)}; };
    Json::Array entries;
    for (const auto& [frame, events] : recording.events) {
        for (const InputEvent& event : events) {
            if (event.kind == Kind::drop) continue;
            Json::Object entry{{"frame", static_cast<double>(frame)}};
            entry.emplace_back(kinds[std::to_underlying(event.kind)],
                               has_vector(event.kind) ? Json(pair(event.value)) : event.name);
            if (event.kind == Kind::axis) entry.emplace_back("value", widen(event.value.x));
            entries.emplace_back(std::move(entry));
        }
    }
    Json::Object root{{"format", static_cast<double>(format_version)}};
    if (recording.size) root.emplace_back("size", pair({recording.size->width, recording.size->height}));
    root.emplace_back("fps", recording.fps);
    root.emplace_back("frames", static_cast<double>(recording.length));
    root.emplace_back("events", std::move(entries));
    within(file.string(), [&] { write_file(file, bytes_of(Json(std::move(root)).dump() + "\n")); });
}

}  // namespace lambent
