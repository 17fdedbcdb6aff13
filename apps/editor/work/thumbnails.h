#pragma once

#include <map>

#include "document/file_kinds.h"
#include "work/worker.h"

namespace lambent::editor {

// Pictures of files as they are on the disk. Models, scenes, materials and shaders are rendered.
class Thumbnails {
public:
    Thumbnails(Mailbox& mailbox, const RendererOptions& options) : photographer_(mailbox, options) {}

    struct Thumbnail {
        Picture picture;  // null until it has been drawn, and for a kind of file that has none
        std::string fault;
        std::map<fs::path, fs::file_time_type> sources;
    };
    // One is drawn at a time: the first that is asked for while none is.
    const Thumbnail& of(const fs::path& file, const fs::path& project);
    // Has those drawn again whose files have changed, and forgets those outside the folder.
    void watch(const fs::path& folder);

private:
    std::map<fs::path, Thumbnail> known_;
    Photographer photographer_;
};

// A ball of the material, as thumbnails and the material editor show it.
Scene stage_material(Material material);

}  // namespace lambent::editor
