#include "assets/formats.h"

#include <algorithm>

#include "core/files.h"

namespace lambent {

std::span<const ModelFormat> model_formats() {
    static constexpr ModelFormat formats[] = {
        {".glb", read_gltf},        {".gltf", read_gltf},       {".vrm", read_gltf},        {".usdz", read_usd},
        {".usd", read_usd},         {".usdc", read_usd},        {".usda", read_usd},        {".fbx", read_fbx},
        {".dae", read_collada},     {".obj", read_obj},         {".3mf", read_3mf},         {".step", read_cad},
        {".stp", read_cad},         {".iges", read_cad},        {".igs", read_cad},         {".x3d", read_with_assimp},
        {".ifc", read_with_assimp}, {".3ds", read_with_assimp}, {".ply", read_ply},         {".spz", read_spz},
        {".splat", read_splat},     {".las", read_las},         {".drc", read_drc},         {".amf", read_with_assimp},
        {".off", read_off},         {".stl", read_stl},         {".dxf", read_with_assimp}, {".xyz", read_xyz},
        {".zae", read_archive},     {".zip", read_archive}};
    return formats;
}

const ModelFormat* model_format_of(const std::filesystem::path& file) {
    const auto found = std::ranges::find(model_formats(), extension_of(file), &ModelFormat::extension);
    return found == model_formats().end() ? nullptr : &*found;
}

}  // namespace lambent
