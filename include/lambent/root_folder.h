#pragma once

#include <filesystem>

namespace lambent {

// By default a model reads only in its own folder and in the texture folders beside it, while a scene file reads what
// it names. From now on, both may read anything in this folder, with links followed, and nothing outside it. An empty
// path restores the default. It holds for the whole process, so call it while nothing loads.
void set_root_folder(const std::filesystem::path& folder);

}  // namespace lambent
