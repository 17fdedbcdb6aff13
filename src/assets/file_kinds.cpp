#include "assets/file_kinds.h"

#include "assets/formats.h"
#include "core/files.h"
#include "core/text.h"

namespace lambent {

FileKind kind_of(const std::filesystem::path& file) {
    constexpr std::pair<FileKind, std::string_view> kinds[] = {
        {FileKind::material, ".wmat "},     {FileKind::shader, ".wshader "},
        {FileKind::include, ".glsl "},      {FileKind::image, ".png .jpg .jpeg .webp .tga .bmp .tif .tiff .dds .ktx2 "},
        {FileKind::panorama, ".hdr .exr "}, {FileKind::font, ".ttf .otf .ttc "},
        {FileKind::color_table, ".cube "},  {FileKind::sound, ".wav .ogg .flac "},
        {FileKind::script, ".lua "}};
    if (lowercase(file.filename().string()).ends_with(".scene.json")) return FileKind::scene;
    if (is_model_file(file)) return FileKind::model;
    for (const auto& [kind, extensions] : kinds) {
        if (file.has_extension() && extensions.contains(extension_of(file) + " ")) return kind;
    }
    return FileKind::other;
}

}  // namespace lambent
