#include "assets/fbx/textures.h"

#include <algorithm>

#include "assets/images/codecs.h"
#include "core/text.h"

namespace lambent::fbx {
namespace {

constexpr std::size_t most_searched = 64;  // textures behind one; a graph of them may have cycles

// Of a Texture or a Video. The relative one is first, since the other is a path of the author's machine.
std::array<std::string_view, 3> file_names_of(const Object& object) {
    const Record& record = *object.record;
    return {record["RelativeFilename"].string(), record["FileName"].string(), record["Filename"].string()};
}

bool has_content(const Object& video) {
    return !(*video.record)["Content"].string().empty();
}

std::string_view image_name_of(const Object& object) {
    for (const std::string_view name : file_names_of(object)) {
        if (!name.empty() && !name.ends_with('/') && !name.ends_with('\\')) return name;
    }
    return has_content(object) ? std::string_view(object.name) : "";
}

// A texture's image is its Video, whose file name the texture repeats.
std::string_view image_name_behind(const Object& texture) {
    const std::vector<const Object*> videos = texture.sources_of("Video");
    const std::string_view own = image_name_of(texture);
    return !videos.empty() && (own.empty() || has_content(*videos[0])) ? image_name_of(*videos[0]) : own;
}

}  // namespace

const Object* find_image_texture(const Object& texture) {
    std::vector<const Object*> queue{&texture};
    for (std::size_t next = 0; next < std::min(queue.size(), most_searched); ++next) {
        const Object& candidate = *queue[next];
        if (candidate.kind != "Texture" && candidate.kind != "LayeredTexture") continue;
        if (!image_name_behind(candidate).empty()) return &candidate;
        for (const Object::Link& link : candidate.sources | std::views::take(most_searched))
            queue.push_back(link.object);
    }
    return nullptr;
}

Paint::Map map_of(const Object& image_texture) {
    const auto wrap = [&](std::string_view mode) {
        return image_texture.integer(mode, 0) == 1 ? Wrap::clamp : Wrap::repeat;
    };
    const auto vector = [&](std::string_view name, double fallback) {
        return Vec3(clamp(image_texture.vector(name, fallback), -1e9, 1e9));
    };
    Paint::Map map{std::string(image_name_behind(image_texture)),
                   {.wrap_u = wrap("WrapModeU"), .wrap_v = wrap("WrapModeV")}};
    map.place(vector("Translation", 0.0), vector("Scaling", 1.0), vector("Rotation", 0.0).z);
    return map;
}

// Of several videos with one file, only one has the content.
EmbeddedImages embedded_images(const Document& document) {
    std::map<std::string_view, const Record*> contents;
    for (const Object& video : document.all("Video")) {
        if (!has_content(video)) continue;
        contents.try_emplace(image_name_of(video), &(*video.record)["Content"]);
        for (const std::string_view name : file_names_of(video))
            contents.try_emplace(name, &(*video.record)["Content"]);
    }
    return [contents = std::move(contents)](const std::string& name) -> std::optional<Image> {
        const auto found = contents.find(name);
        if (found == contents.end()) return std::nullopt;
        return decode_image(found->second->content());
    };
}

}  // namespace lambent::fbx
