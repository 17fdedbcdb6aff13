#include "outcome.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace lambent::cli {

Outcome::Outcome(const Job& job) : input(job.arguments.input) {
    const FrameFiles files = job.files_of(job.frames.empty() ? 0 : job.frames[0]);
    output = files.picture.empty() && !files.all().empty() ? files.all()[0] : files.picture;
}

void Outcome::count(const Event& event) {
    using Kind = Event::Kind;
    drawn += event.kind == Kind::saved;
    skipped += event.kind == Kind::skipped;
    if (event.kind == Kind::saved && !std::isnan(event.value)) exposure = event.value;
    if (event.kind == Kind::pipelines) pipelines_made += event.count;
    if (event.kind == Kind::skies) skies_made += event.count;
    if (event.kind != Kind::thumbnail) return;
    const auto width = static_cast<std::uint32_t>(event.value);
    Image& image = thumbnails[event.count];
    image = Image({width, static_cast<std::uint32_t>(event.text.size() / sizeof(Rgba8) / width)});
    std::memcpy(&image.pixels[0].r, event.text.data(), event.text.size());
}

std::string Outcome::named(const std::string& message) const {
    return message.starts_with(input.string() + ":") ? message : input.string() + ": " + message;
}

bool Outcome::add_warning(const std::string& message) {
    constexpr std::size_t most_warnings = 100;
    const std::string whole = named(warnings.size() < most_warnings ? message : "further warnings are left out");
    if (std::ranges::contains(warnings, whole)) return false;
    warnings.push_back(whole);
    return true;
}

}  // namespace lambent::cli
