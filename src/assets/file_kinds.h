// What a file is for, by its name.
#pragma once

#include <filesystem>

namespace lambent {

enum class FileKind {
    other,
    scene,
    model,
    material,
    shader,
    include,
    image,
    panorama,
    font,
    color_table,
    sound,
    script
};

FileKind kind_of(const std::filesystem::path& file);

}  // namespace lambent
