#include "render/code/spirv_cache.h"

#include <cstdlib>
#include <cstring>

#include "core/files.h"
#include "core/text.h"

namespace lambent {
namespace {

std::filesystem::path cache_folder() {
    if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache && *cache)
        return std::filesystem::path(cache) / "lambent/shaders";
    const char* home = std::getenv("HOME");
    return home ? std::filesystem::path(home) / ".cache/lambent/shaders" : "";
}

// A file ends in this word, so that neither damage nor another key's code is given to the driver.
std::uint32_t seal(const std::string& key, std::span<const std::uint32_t> spirv) {
    return std::hash<std::string>()(std::string(as_text(bytes_of(spirv))) + key);
}

}  // namespace

std::vector<std::uint32_t> cached_spirv(const std::string& key,
                                        const std::function<std::vector<std::uint32_t>()>& compile) {
    const std::filesystem::path folder = cache_folder();
    if (folder.empty()) return compile();
    const std::filesystem::path file = folder / text("{:016x}.spv", std::hash<std::string>()(key));
    std::vector<std::uint32_t> words;
    try {
        const Bytes bytes = read_file(file);
        words.resize(bytes.size() / 4 + 1);
        std::memcpy(words.data(), bytes.data(), bytes.size());
        words.pop_back();
    } catch (const Error&) {
        words.clear();
    }
    if (words.empty() || words.back() != seal(key, std::span(words).first(words.size() - 1))) {
        words = compile();
        words.push_back(seal(key, words));
        std::error_code unwritable;
        create_directories(folder, unwritable);
        try {
            write_file(file, bytes_of(words));
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a cache that cannot be written only costs time
        }
    }
    words.pop_back();
    return words;
}

}  // namespace lambent
