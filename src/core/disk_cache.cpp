#include "core/disk_cache.h"

#include <cstring>

#include "core/files.h"
#include "core/observer.h"
#include "core/text.h"
#include "platform/system.h"

namespace lambent {
namespace {

std::filesystem::path chosen_folder;

std::filesystem::path cache_folder() {
    if (!chosen_folder.empty()) return chosen_folder;
    const std::filesystem::path all = platform::cache_folder();
    return all.empty() ? all : all / "lambent";
}

// A file ends in this word, so that neither damage nor another key's words are taken for this one's.
std::uint32_t seal(const std::string& key, std::span<const std::uint32_t> words) {
    return std::hash<std::string>()(std::string(as_text(bytes_of(words))) + key);
}

// No words if the file is missing, or is not for this key.
std::vector<std::uint32_t> read_sealed(const std::filesystem::path& file, const std::string& key) try {
    const Bytes bytes = read_file(file);
    std::vector<std::uint32_t> words(bytes.size() / 4);
    if (words.empty()) return {};
    std::memcpy(words.data(), bytes.data(), 4 * words.size());
    const std::uint32_t last = words.back();
    words.pop_back();
    return last == seal(key, words) ? words : std::vector<std::uint32_t>();
} catch (const Error&) {
    return {};
}

}  // namespace

void set_cache_folder(const std::filesystem::path& folder) {
    chosen_folder = folder;
}

std::vector<std::uint32_t> read_cached(const std::string& name, const std::string& key) {
    const Observing nobody(nullptr);  // a cache is neither an input nor an output
    const auto exported = platform::program_path().parent_path() / "..";
    for (const std::filesystem::path& place : {cache_folder(), exported}) {
        if (place.empty()) continue;
        if (std::vector words = read_sealed(place / name, key); !words.empty()) return words;
    }
    return {};
}

void write_cached(const std::string& name, const std::string& key, std::vector<std::uint32_t> words) {
    const Observing nobody(nullptr);
    const std::filesystem::path folder = cache_folder();
    if (folder.empty()) return;
    words.push_back(seal(key, words));
    std::error_code error;
    create_directories((folder / name).parent_path(), error);
    try {
        write_file(folder / name, bytes_of(words));
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a cache that cannot be written only costs time
    }
}

std::vector<std::uint32_t> cached_on_disk(const std::string& name, const std::string& key,
                                          const std::function<std::vector<std::uint32_t>()>& make) {
    std::vector<std::uint32_t> words = read_cached(name, key);
    if (words.empty()) write_cached(name, key, words = make());
    return words;
}

}  // namespace lambent
