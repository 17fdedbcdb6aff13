// Where a game's saves are kept. They lie in the user's data folder, under a name that a hidden file in the game's
// own folder holds, so they are found again wherever that folder moves.
#pragma once

#include <filesystem>

namespace lambent::cli {

// Empty if the user has no data folder. A copy of a game starts with a copy of its saves.
std::filesystem::path save_folder_of(const std::filesystem::path& project);
// Ties the two together. A project that cannot be written to is known by its path alone.
void bind_saves(const std::filesystem::path& project, const std::filesystem::path& saves);
// So that every export of a project finds the saves of the one before.
void pass_saves_on(const std::filesystem::path& project, const std::filesystem::path& exported);

}  // namespace lambent::cli
