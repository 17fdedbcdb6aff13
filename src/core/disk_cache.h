// What is slow to make, kept from one process for the next.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace lambent {

// In place of the user's. Call it before any Renderer is made.
void set_cache_folder(const std::filesystem::path& folder);

// What the file of that name holds for that key, in the user's cache folder or in an exported game. Else no words.
std::vector<std::uint32_t> read_cached(const std::string& name, const std::string& key);
void write_cached(const std::string& name, const std::string& key, std::vector<std::uint32_t> words);
// What is cached, or else what is made now, which then replaces the file.
std::vector<std::uint32_t> cached_on_disk(const std::string& name, const std::string& key,
                                          const std::function<std::vector<std::uint32_t>()>& make);

}  // namespace lambent
