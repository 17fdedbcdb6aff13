#include "assets/gltf/document.h"

#include <algorithm>
#include <cstring>

#include "assets/gltf/compression.h"
#include "assets/model_files.h"
#include "assets/uri.h"
#include "core/parallel.h"
#include "core/text.h"

namespace lambent::gltf {
namespace {

constexpr std::string_view known_extensions[] = {
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_gaussian_splatting",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "KHR_xmp_json_ld",
    "MSFT_texture_dds",
};

struct Chunks {
    ByteSpan json;
    ByteSpan binary;
};

Chunks split_container(ByteSpan file) {
    if (!as_text(file).starts_with("glTF")) return {.json = file};
    const auto word = [&](std::size_t offset) {
        std::uint32_t value = 0;
        if (offset + sizeof value > file.size()) fail("the file is truncated at {} bytes", file.size());
        std::memcpy(&value, &file[offset], sizeof value);
        return std::size_t{value};
    };
    if (word(4) != 2) fail("this is glTF {}; only version 2 is read", word(4));
    if (word(8) > file.size()) fail("the file is truncated: it has {} of its {} bytes", file.size(), word(8));

    Chunks chunks;
    for (std::size_t offset = 12; offset + 8 <= word(8); offset += 8 + word(offset)) {
        if (offset + 8 + word(offset) > file.size()) fail("the file is truncated: a chunk runs past its end");
        const ByteSpan data = file.subspan(offset + 8, word(offset));
        const std::string_view type = as_text(file.subspan(offset + 4, 4));
        if (type == "JSON" && chunks.json.empty()) chunks.json = data;
        if (type.starts_with("BIN") && chunks.binary.empty()) chunks.binary = data;
    }
    if (chunks.json.empty()) fail("the file has no JSON chunk");
    return chunks;
}

const Json& meshopt_extension(const Json& item) {
    const Json& extension = item["extensions"]["EXT_meshopt_compression"];
    return extension ? extension : item["extensions"]["KHR_meshopt_compression"];
}

}  // namespace

Document::Document(std::filesystem::path file, Bytes contents)
    : file_(std::move(file)), contents_(std::move(contents)) {
    const Chunks chunks = split_container(contents_);
    root_ = Json::parse(as_text(chunks.json));
    if (!root_.is<Json::Object>() || !root_["asset"]) fail("not a glTF file: it has no \"asset\"");
    const std::string version = within("asset: version", [&] { return root_["asset"]["version"].string_or("2.0"); });
    if (!version.starts_with('2')) fail("this is glTF {}; only version 2 is read", version);
    for (const Json& extension : root_["extensionsRequired"].items()) {
        if (!std::ranges::contains(known_extensions, extension.string())) {
            fail("it requires the extension {}, which Lambent does not support", extension.string());
        }
    }
    read_buffers(chunks.binary);
    std::size_t bytes = contents_.size();
    for (const auto& [identity, buffer] : loaded_) bytes += buffer.size();
    budget_.allow_for(bytes);

    const std::span<const Json> views = root_["bufferViews"].items();
    views_.resize(views.size());
    decompressed_.resize(views.size());
    parallel_for(views.size(), [&](std::size_t i) {
        within(text("bufferViews[{}]", i), [&] {
            if (const Json& packed = meshopt_extension(views[i])) {
                account_for(packed["count"].count() * std::min(packed["byteStride"].count(), 256uz) / sizeof(float));
                views_[i] = decompressed_[i] = decode_meshopt(packed, slice_buffer(packed));
            } else {
                views_[i] = slice_buffer(views[i]);
            }
        });
    });
}

void Document::read_buffers(ByteSpan embedded) {
    for (const Json& buffer : root_["buffers"].items()) {
        if (meshopt_extension(buffer)["fallback"].boolean_or(false)) {
            buffers_.emplace_back();
            continue;
        }
        const std::string uri = buffer["uri"].string_or("");
        const std::string name =
            uri.empty() || uri.starts_with("data:") ? text("buffers[{}]", buffers_.size()) : text("buffer \"{}\"", uri);
        ByteSpan bytes = buffers_.empty() ? embedded : ByteSpan();
        if (!uri.empty()) {
            const auto [loaded, is_new] = loaded_.try_emplace(within(name, [&] { return identity_of(uri); }));
            if (is_new) {
                std::optional<Bytes> contents = within(name, [&] { return read_uri(uri); });
                if (!contents) fail("{} {}", name, why_missing(uri));
                loaded->second = std::move(*contents);
            }
            bytes = loaded->second;
        }
        const std::size_t length = within(name + ": byteLength", [&] { return buffer["byteLength"].count_or(0); });
        if (!bytes.empty() && bytes.size() < length)
            fail("{} is truncated: it has {} of its {} bytes", name, bytes.size(), length);
        buffers_.push_back(bytes);
    }
}

ByteSpan Document::slice_buffer(const Json& range) const {
    const ByteSpan buffer = buffers_[index("buffers", range["buffer"])];
    const std::size_t offset = range["byteOffset"].count_or(0);
    const std::size_t length = range["byteLength"].count();
    if (offset + length > buffer.size()) fail("it ends at byte {} of a buffer of {}", offset + length, buffer.size());
    return buffer.subspan(offset, length);
}

std::uint32_t Document::index(std::string_view list, const Json& reference) const {
    return checked_index(list, root_[list].items().size(), reference);
}

const Json& Document::at(std::string_view list, const Json& reference) const {
    return root_[list].items()[index(list, reference)];
}

std::optional<Bytes> Document::read_uri(const std::string& uri) const {
    if (uri.starts_with("data:")) return decode_data_uri(uri);
    return find_uri(uri).transform(read_file);
}

std::string Document::identity_of(const std::string& uri) const {
    const auto found = uri.starts_with("data:") ? std::nullopt : find_uri(uri);
    return found ? identity_of_file(*found).string() : uri;
}

std::optional<std::filesystem::path> Document::find_uri(const std::string& uri) const {
    // Some exporters do not escape, so a percent sign may be just that.
    const std::optional<std::filesystem::path> found = find_model_file(file_, decode_percents(uri));
    return found ? found : find_model_file(file_, uri);
}

std::string Document::why_missing(const std::string& uri) const {
    return lambent::why_missing(file_, decode_percents(uri));
}

std::uint32_t checked_index(std::string_view list, std::size_t length, const Json& reference) {
    const std::size_t index = within(list, [&] { return reference.count(); });
    if (index >= length) fail("index {} is past the end of the {} {}", index, length, list);
    return static_cast<std::uint32_t>(index);
}

void for_each_item(std::string_view list, const Json& items,
                   const std::function<void(const Json&, std::size_t)>& read) {
    std::size_t index = 0;
    try {
        for (; index < items.items().size(); ++index) read(items.items()[index], index);
    } catch (const Error& error) {
        fail("{}[{}]: {}", list, index, error.what());
    }
}

const Json& follow(const Json& from, std::string_view path) {
    const std::size_t slash = path.find('/');
    return slash == std::string_view::npos ? from[path] : follow(from[path.substr(0, slash)], path.substr(slash + 1));
}

}  // namespace lambent::gltf
