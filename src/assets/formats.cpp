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

std::string_view conversion_advice(const std::filesystem::path& file) {
    const std::string extension = extension_of(file);
    const auto is_any = [&](std::initializer_list<std::string_view> list) {
        return std::ranges::contains(list, extension);
    };
    if (is_any({".abc", ".blend", ".c4d", ".ma", ".max", ".mb", ".skp", ".unitypackage"}))
        return "export glTF, USD or FBX from the program that made it";
    if (is_any({".3dm", ".dwg", ".f3d", ".fcstd", ".sldasm", ".sldprt"}))
        return "export STEP or a mesh from the program that made it";
    if (is_any({".7z", ".gz", ".rar", ".tar", ".tgz"})) return "unpack it first";
    if (extension == ".laz") return "make a LAS file of it with laszip or PDAL";
    if (extension == ".e57") return "make a LAS file of it with PDAL";
    return {};
}

}  // namespace lambent
