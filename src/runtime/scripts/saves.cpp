#include "runtime/scripts/saves.h"

#include "core/fields.h"
#include "core/files.h"

namespace lambent {
namespace {

constexpr std::size_t format_version = 1;
constexpr std::size_t max_saves = 64;
constexpr std::size_t max_bytes = 4 << 20;

std::filesystem::path file_for(std::string_view name) {
    const auto is_plain = [](unsigned char letter) { return std::isalnum(letter) || letter == '_' || letter == '-'; };
    if (name.empty() || name.size() > 64 || !std::ranges::all_of(name, is_plain))
        fail("a name has 1 to 64 letters, digits, dashes and underscores");
    return std::string(name) + ".save.json";
}

}  // namespace

void Saves::write(std::string_view name, const Json& state) {
    const std::filesystem::path file = folder_ / file_for(name);
    const std::string contents =
        Json(Json::Object{{"format", static_cast<double>(format_version)}, {"state", state}}).dump() + "\n";
    if (contents.size() > max_bytes) fail("it is larger than {} MB", max_bytes >> 20);
    // Writing would replace what is not UTF-8.
    if (contents.contains("\uFFFD")) fail("a text in it is not UTF-8");

    std::error_code error;
    const bool is_new = folder_.empty() ? !in_memory_.contains(file) : !exists(file, error);
    const std::size_t count = folder_.empty()
                                  ? in_memory_.size()
                                  : std::ranges::distance(std::filesystem::directory_iterator(folder_, error));
    if (is_new && count >= max_saves) fail("there are {} saves already", max_saves);
    if (folder_.empty()) {
        in_memory_[file] = contents;
        return;
    }
    create_directories(folder_, error);
    within(file.string(), [&] { write_file(file, bytes_of(contents)); });
}

Json Saves::read(std::string_view name) const {
    const std::filesystem::path file = folder_ / file_for(name);
    std::error_code error;
    if (folder_.empty() ? !in_memory_.contains(file) : !exists(file, error)) return {};
    return within(file.string(), [&] {
        const Json root = folder_.empty() ? Json::parse(in_memory_.at(file)) : Json::parse(as_text(read_file(file)));
        check_format(root, format_version);
        return root["state"];
    });
}

}  // namespace lambent
