// Which files a run may write. It never replaces one that it has read, nor one that the command did not name and
// Lambent did not write.
#pragma once

#include "arguments.h"

namespace lambent::cli {

// From now on no output may replace it. This holds for the whole process, and may be called from any thread.
void protect_input(const std::filesystem::path& file);

// Whether a file that is there, and that Lambent did not write, may be replaced.
enum class Foreign { keep, replace };

// Throws unless the file can and may be written, and makes its folder. So a long render does not end in an error that
// was plain before it.
void check_output(const std::filesystem::path& file, Foreign foreign = Foreign::replace);

// A hash of all that a file's contents follow from.
using Recipe = std::size_t;

// Stamps each file that is written under it as Lambent's own, with its recipe. Given a way to tell which files have
// been cleared for writing, it checks all others, and keeps those that are foreign.
Observer stamping(std::function<Recipe(const std::filesystem::path&)> recipe_of,
                  std::function<bool(const std::filesystem::path&)> is_cleared = {});
// Nothing if the file is missing, has no stamp, or has been changed since.
std::optional<Recipe> stamped_recipe(const std::filesystem::path& file);

// Whether replacing it would lose anything.
bool has_contents(const std::filesystem::path& file);

}  // namespace lambent::cli
