// Which files of a project go into an exported game. A project's folder often holds what was never meant for players.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lambent::cli {

// All paths are from the project's folder.
struct Shipment {
    std::vector<std::filesystem::path> files;
    // Each with its target, which lies in the project too.
    std::vector<std::pair<std::filesystem::path, std::filesystem::path>> links;
    // Each with the reason.
    std::vector<std::pair<std::filesystem::path, std::string>> left;
};

Shipment plan_shipment(const std::filesystem::path& project);

}  // namespace lambent::cli
