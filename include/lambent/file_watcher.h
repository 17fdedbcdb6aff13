#pragma once

#include "lambent/scene.h"

namespace lambent {

// Keeps a scene up with its shaders, their includes, its .wmat files and its prefabs. Render with RenderOptions::live
// beside it.
class FileWatcher {
public:
    // Call it between frames, a few times a second. The first call only takes note of the files. Returns whether it
    // reloaded any. A file that cannot be read is a warning, and what was read before stays.
    bool reload(Scene& scene);

private:
    std::map<std::filesystem::path, std::filesystem::file_time_type> written_;
};

}  // namespace lambent
