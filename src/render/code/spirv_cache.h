#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace lambent {

// What was compiled for that key before, from the user's cache folder or an exported game's, or else what is compiled
// now.
std::vector<std::uint32_t> cached_spirv(const std::string& key,
                                        const std::function<std::vector<std::uint32_t>()>& compile);

}  // namespace lambent
