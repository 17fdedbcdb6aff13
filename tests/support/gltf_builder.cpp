#include "support/gltf_builder.h"

#include "core/text.h"

namespace lambent::test {

std::size_t GltfBuilder::store(ByteSpan bytes) {
    const std::size_t offset = buffer_.size();
    buffer_.append_range(bytes);
    buffer_.resize((buffer_.size() + 3) / 4 * 4);
    return offset;
}

int GltfBuilder::view(ByteSpan bytes, std::string_view more) {
    return add("bufferViews", R"({"buffer": 0, "byteOffset": $, "byteLength": $$})", store(bytes), bytes.size(), more);
}

int GltfBuilder::add_accessor(std::string_view type, int component_type, ByteSpan bytes, std::size_t numbers,
                              std::string_view more) {
    const std::size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
    return add("accessors", R"({"bufferView": $, "componentType": $, "type": "$", "count": $$})", view(bytes),
               component_type, type, numbers / width, more);
}

int GltfBuilder::texture(ByteSpan image) {
    return add("textures", R"({"source": $, "sampler": $})", add("images", R"({"bufferView": $})", view(image)),
               add("samplers", R"({"magFilter": 9728})"));
}

int GltfBuilder::square(std::string_view more_attributes, std::string_view more) {
    const int positions = accessor("VEC3", {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0});
    const int normals = accessor("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
    const int uvs = accessor("VEC2", {0, 1, 1, 1, 1, 0, 0, 0});
    const int indices = accessor<std::uint16_t>("SCALAR", {0, 1, 2, 0, 2, 3});
    return add("meshes",
               R"({"primitives": [{"attributes": {"POSITION": $, "NORMAL": $, "TEXCOORD_0": $$}, "indices": $$}]})",
               positions, normals, uvs, more_attributes, indices, more);
}

int GltfBuilder::square_of(std::string_view material, std::string_view more_attributes) {
    return square(more_attributes, compose(R"(, "material": $)", add("materials", material)));
}

std::string GltfBuilder::channel(std::string_view target, std::string_view interpolation,
                                 const std::vector<float>& times, std::string_view type,
                                 const std::vector<float>& values) {
    const int input = accessor("SCALAR", times);
    return compose(R"("samplers": [{"input": $, "output": $, "interpolation": "$"}],
                   "channels": [{"sampler": 0, "target": $}])",
                   input, accessor(type, values), interpolation, target);
}

std::string GltfBuilder::json(std::string_view buffer_uri) const {
    std::map<std::string, std::vector<std::string>> lists = lists_;
    if (!buffer_.empty()) {
        const std::string uri = buffer_uri.empty() ? "" : compose(R"(, "uri": "$")", buffer_uri);
        lists["buffers"].insert(lists["buffers"].begin(), compose(R"({"byteLength": $$})", buffer_.size(), uri));
    }
    std::vector<std::string> members;
    members.reserve(members_.size() + lists.size());
    for (const auto& [key, value] : members_) members.push_back(compose(R"("$": $)", key, value));
    for (const auto& [key, items] : lists) members.push_back(compose(R"("$": [$])", key, join(items)));
    return "{" + join(members, ",\n") + "}";
}

Bytes GltfBuilder::glb() const {
    std::string words = json();
    words.resize((words.size() + 3) / 4 * 4, ' ');
    Bytes file;
    const auto put = [&](std::size_t number) { file.append_range(bytes_of(std::array{std::uint32_t(number)})); };
    const auto put_chunk = [&](std::uint32_t type, ByteSpan data) {
        put(data.size());
        put(type);
        file.append_range(data);
    };
    put(0x46546C67);
    put(2);
    put(12 + 8 + words.size() + 8 + buffer_.size());
    put_chunk(0x4E4F534A, bytes_of(words));
    put_chunk(0x004E4942, buffer_);
    return file;
}

Scene GltfBuilder::load() const {
    return load_scene(Folder().write("model.glb", glb()));
}

const Geometry& first_geometry(const Scene& scene) {
    return *scene.get<Mesh>(scene.all<Mesh>().at(0))->parts.at(0);
}

const Material& first_material(const Scene& scene, std::size_t slot) {
    return *scene.get<Material>(scene.get<Mesh>(scene.all<Mesh>().at(0))->materials.at(slot));
}

}  // namespace lambent::test
