// 3DS, DXF, IFC, AMF and X3D, through Assimp.
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <numeric>

#include "assets/assimp/materials.h"
#include "assets/assimp/survey.h"
#include "assets/conventions.h"
#include "assets/formats.h"
#include "assets/geometry.h"
#include "core/files.h"
#include "core/math.h"
#include "core/parallel.h"
#include "core/text.h"

namespace lambent {
namespace {

// Assimp gets the model from memory, and has no business with any other file.
struct NoFiles : Assimp::IOSystem {
    Assimp::IOStream* Open(const char* /*name*/, const char* /*mode*/) override { return nullptr; }
    bool Exists(const char* /*name*/) const override { return false; }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* /*stream*/) override {}
};

Mat4 matrix_from(const aiMatrix4x4& rows) {
    return transpose(glm::make_mat4(&rows.a1));
}

std::vector<Vec3> vectors_from(const aiVector3D* values, unsigned count) {
    std::vector<Vec3> vectors;
    for (const aiVector3D& value : std::span(values, values ? count : 0))
        vectors.emplace_back(value.x, value.y, value.z);
    return vectors;
}

Geometry import_geometry(const aiMesh& mesh, const Material& material) {
    const unsigned count = mesh.mNumVertices;
    Geometry geometry{.positions = vectors_from(mesh.mVertices, count), .normals = vectors_from(mesh.mNormals, count)};
    drop_normals_if_unset(geometry);
    for (int set = 0; set < 2; ++set) {
        for (const Vec3& uv : vectors_from(mesh.mTextureCoords[set], count))
            geometry.uvs[set].emplace_back(uv.x, 1.0f - uv.y);
    }
    for (const aiColor4D& color : std::span(mesh.mColors[0], mesh.mColors[0] ? count : 0)) {
        geometry.colors.emplace_back(linear_from_srgb(color.r), linear_from_srgb(color.g), linear_from_srgb(color.b),
                                     color.a);
    }

    const unsigned corners = mesh.mNumFaces ? mesh.mFaces[0].mNumIndices : 1;
    geometry.topology = corners == 1 ? Topology::points : corners == 2 ? Topology::lines : Topology::triangles;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
        geometry.indices.append_range(std::span(face.mIndices, face.mNumIndices));
    if (mesh.mNumFaces == 0) {
        geometry.indices.resize(count);
        std::ranges::iota(geometry.indices, 0u);
    }
    check_geometry(geometry);
    weld_vertices(geometry);
    if (const std::optional<int> uv_set = uv_set_for_tangents(material)) generate_tangents(geometry, *uv_set);
    return geometry;
}

class Importer {
public:
    Importer(const aiScene& scene, Model& model) : scene_(scene), model_(model) {}

    // Assimp's own root may be animated, so ours stands above it.
    void import_nodes(std::string name, const Transform& ours_from_file) {
        model_.nodes.push_back({.name = std::move(name), .transform = ours_from_file, .children = {1}});
        sources_ = {nullptr, scene_.mRootNode};
        for (std::uint32_t index = 1; index < sources_.size(); ++index) {
            const aiNode& source = *sources_[index];
            Model::Node& node = model_.nodes.emplace_back(source.mName.C_Str(),
                                                          Transform::from_matrix(matrix_from(source.mTransformation)));
            node_named_.try_emplace(node.name, index);
            for (const aiNode* child : std::span(source.mChildren, source.mNumChildren)) {
                node.children.push_back(static_cast<std::uint32_t>(sources_.size()));
                sources_.push_back(child);
            }
        }
        model_.scenes.push_back({.nodes = {0}});
    }

    void import_meshes() {
        std::vector<Model::Part> parts(scene_.mNumMeshes);
        parallel_for(parts.size(), [&](std::size_t index) {
            const aiMesh& mesh = *scene_.mMeshes[index];
            const Material& material = model_.materials.at(mesh.mMaterialIndex).material;
            parts[index] = {std::make_shared<const Geometry>(import_geometry(mesh, material)), mesh.mMaterialIndex};
        });
        for (std::size_t index = 1; index < sources_.size(); ++index) {
            if (sources_[index]->mNumMeshes == 0) continue;
            model_.nodes[index].mesh = static_cast<std::uint32_t>(model_.meshes.size());
            std::vector<Model::Part>& own = model_.meshes.emplace_back();
            for (const unsigned mesh : std::span(sources_[index]->mMeshes, sources_[index]->mNumMeshes))
                own.push_back(parts.at(mesh));
        }
    }

    void import_clips() {
        using Kind = ChannelTarget::Property;
        for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations)) {
            Clip& clip = model_.clips.emplace_back(animation->mName.C_Str());
            const double ticks_per_second = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : 25.0;
            const auto add = [&](const std::string& name, Kind kind, const auto& keys, const auto& numbers_of) {
                if (keys.empty() || !node_named_.contains(name)) return;
                ClipChannel& channel = clip.channels.emplace_back(ChannelTarget{kind, node_named_[name]});
                for (const auto& key : keys) {
                    channel.times.push_back(static_cast<float>(key.mTime / ticks_per_second));
                    channel.values.append_range(numbers_of(key));
                }
                channel.width = channel.values.size() / keys.size();
                within(clip.name, [&] { check_channel(channel); });
            };
            const auto xyz = [](const aiVectorKey& key) {
                return std::array{key.mValue.x, key.mValue.y, key.mValue.z};
            };
            const auto xyzw = [](const aiQuatKey& key) {
                return std::array{key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w};
            };
            for (const aiNodeAnim* track : std::span(animation->mChannels, animation->mNumChannels)) {
                add(track->mNodeName.C_Str(), Kind::translation,
                    std::span(track->mPositionKeys, track->mNumPositionKeys), xyz);
                add(track->mNodeName.C_Str(), Kind::rotation, std::span(track->mRotationKeys, track->mNumRotationKeys),
                    xyzw);
                add(track->mNodeName.C_Str(), Kind::scale, std::span(track->mScalingKeys, track->mNumScalingKeys), xyz);
            }
        }
    }

private:
    const aiScene& scene_;
    Model& model_;
    std::vector<const aiNode*> sources_;
    std::map<std::string, std::uint32_t> node_named_;
};

// Assimp's own steps trust the indices, and refuse a cloud of points that has no faces.
void prepare_for_steps(aiMesh& mesh) {
    if (mesh.mNumFaces == 0) mesh.mPrimitiveTypes = aiPrimitiveType_POINT;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (face.mNumIndices == 0) fail("the file is truncated or damaged: a face has no corners");
        for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
            if (index >= mesh.mNumVertices)
                fail("index {} is past the end of the {} vertices", index, mesh.mNumVertices);
        }
    }
}

}  // namespace

Model read_with_assimp(const std::filesystem::path& file) {
    Bytes bytes = read_file(file);
    const Survey found = survey(file, bytes);
    Assimp::Importer assimp;
    assimp.SetIOHandler(new NoFiles);  // it takes ownership
    assimp.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene = assimp.ReadFileFromMemory(bytes.data(), bytes.size(), 0, extension_of(file).c_str() + 1);
    if (!scene) fail("Assimp cannot read it: {}", assimp.GetErrorString());
    const std::span meshes(scene->mMeshes, scene->mNumMeshes);
    if (std::ranges::none_of(meshes, &aiMesh::HasPositions)) fail("it holds no geometry");
    for (aiMesh* mesh : meshes) prepare_for_steps(*mesh);
    scene = assimp.ApplyPostProcessing(aiProcess_Triangulate | aiProcess_SortByPType);
    if (!scene) fail("{}", assimp.GetErrorString());

    Model model{.materials = import_materials(*scene, file, found.has_srgb_colors),
                .states_units = found.metres.has_value()};
    Importer importer(*scene, model);
    importer.import_nodes(file.filename().string(), y_up_in_metres(found.up, found.metres.value_or(1.0)));
    importer.import_meshes();
    importer.import_clips();
    return model;
}

}  // namespace lambent
