// Which files a model may read. A model often comes from a stranger, and must not show what else is on the machine.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace lambent {

// A model reads at or below its own folder, and in the texture folders beside that; links in those are followed. With
// a root folder, it reads in that instead. A reference that leads elsewhere, or to nothing, is often a path of the
// author's machine, so its tail is sought in the same places. A model in an archive reads only in that.
std::optional<std::filesystem::path> find_model_file(const std::filesystem::path& model, std::string reference);

// These take what that found. The first is the same for every way to one file.
std::filesystem::path identity_of_file(const std::filesystem::path& found);
bool is_empty_file(const std::filesystem::path& found);

// The end of a message about a reference that was not found. It does not tell what exists outside those places.
std::string why_missing(const std::filesystem::path& model, std::string reference);

}  // namespace lambent
