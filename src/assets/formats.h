// The one table of the formats of models.
#pragma once

#include <span>
#include <string_view>

#include "lambent/model.h"

namespace lambent {

struct ModelFormat {
    std::string_view extension;  // in lower case, with the dot
    Model (*read)(const std::filesystem::path& file);
};

// Those that keep more of a model come first.
std::span<const ModelFormat> model_formats();
// By the extension alone, in any letter case. Null if it is no model's.
const ModelFormat* model_format_of(const std::filesystem::path& file);

inline bool is_model_file(const std::filesystem::path& file) {
    return model_format_of(file) != nullptr;
}

// For a file that may hold a model in a format that is not read, such as a .blend: how to get one that is. Else empty.
std::string_view conversion_advice(const std::filesystem::path& file);

// Their errors give the cause; load_model adds the file.
Model read_3mf(const std::filesystem::path& file);
Model read_archive(const std::filesystem::path& file);
Model read_cad(const std::filesystem::path& file);
Model read_collada(const std::filesystem::path& file);
Model read_drc(const std::filesystem::path& file);
Model read_fbx(const std::filesystem::path& file);
Model read_gltf(const std::filesystem::path& file);
Model read_las(const std::filesystem::path& file);
Model read_obj(const std::filesystem::path& file);
Model read_off(const std::filesystem::path& file);
Model read_ply(const std::filesystem::path& file);
Model read_splat(const std::filesystem::path& file);
Model read_spz(const std::filesystem::path& file);
Model read_stl(const std::filesystem::path& file);
Model read_usd(const std::filesystem::path& file);
Model read_with_assimp(const std::filesystem::path& file);
Model read_xyz(const std::filesystem::path& file);

}  // namespace lambent
