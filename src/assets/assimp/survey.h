#pragma once

#include "core/files.h"
#include "lambent/components.h"

namespace lambent {

// What a file states and Assimp does not apply.
struct Survey {
    UpAxis up = UpAxis::y;         // of the scene that Assimp returns
    std::optional<double> metres;  // in its unit, if the file has one
    bool has_srgb_colors = false;  // in its materials
};

// Looks a file over before Assimp reads it. It throws where Assimp would crash, or take a part for the whole, and
// warns of what Assimp leaves out in silence. A compressed file's bytes are replaced by what they hold.
Survey survey(const std::filesystem::path& file, Bytes& bytes);

}  // namespace lambent
