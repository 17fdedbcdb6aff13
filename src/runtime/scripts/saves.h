#pragma once

#include <filesystem>
#include <map>

#include "core/json.h"

namespace lambent {

// What scripts save, each under a name: in a folder, or with none in memory. There is a limit to how many and how
// large.
class Saves {
public:
    explicit Saves(std::filesystem::path folder) : folder_(std::move(folder)) {}

    void write(std::string_view name, const Json& state);
    // Null if there is none.
    Json read(std::string_view name) const;

private:
    std::filesystem::path folder_;
    std::map<std::filesystem::path, std::string> in_memory_;
};

}  // namespace lambent
