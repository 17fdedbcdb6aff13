// FBX and Collada, through Assimp.
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <numeric>

#include "assets/assimp/materials.h"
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

// The joints of a node's meshes are listed one mesh after another; this mesh's start at `first_joint`.
void import_joint_weights(const aiMesh& mesh, std::uint32_t first_joint, Geometry& geometry) {
    std::vector<std::vector<JointWeight>> of_vertex(mesh.mNumVertices);
    std::size_t width = 0;
    for (std::uint32_t bone = 0; bone < mesh.mNumBones; ++bone) {
        for (const aiVertexWeight& weight : std::span(mesh.mBones[bone]->mWeights, mesh.mBones[bone]->mNumWeights)) {
            if (weight.mVertexId >= mesh.mNumVertices) fail("a bone's vertex index is past the end");
            of_vertex[weight.mVertexId].push_back({first_joint + bone, weight.mWeight});
            width = std::max(width, of_vertex[weight.mVertexId].size());
        }
    }
    for (std::vector<JointWeight>& weights : of_vertex) {
        weights.resize(width);
        geometry.joint_weights.append_range(weights);
    }
}

Geometry import_geometry(const aiMesh& mesh, std::uint32_t first_joint, const Material& material) {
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
    for (const aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
        MorphTarget& target = geometry.morph_targets.emplace_back();
        if (shape->mNumVertices != count) continue;
        target.positions = vectors_from(shape->mVertices, count);
        if (!geometry.normals.empty()) target.normals = vectors_from(shape->mNormals, count);
        for (std::size_t i = 0; i < target.positions.size(); ++i) target.positions[i] -= geometry.positions[i];
        for (std::size_t i = 0; i < target.normals.size(); ++i) target.normals[i] -= geometry.normals[i];
    }
    import_joint_weights(mesh, first_joint, geometry);

    const unsigned corners = mesh.mNumFaces ? mesh.mFaces[0].mNumIndices : 1;
    geometry.topology = corners == 1 ? Topology::points : corners == 2 ? Topology::lines : Topology::triangles;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
        geometry.indices.append_range(std::span(face.mIndices, face.mNumIndices));
    if (mesh.mNumFaces == 0) {
        geometry.indices.resize(count);
        std::ranges::iota(geometry.indices, 0u);
    }
    check_geometry(geometry);
    if (const std::optional<int> uv_set = uv_set_for_tangents(material)) generate_tangents(geometry, *uv_set);
    return geometry;
}

class Importer {
public:
    Importer(const aiScene& scene, Model& model) : scene_(scene), model_(model) {}

    void import_nodes() {
        sources_ = {scene_.mRootNode};
        for (std::uint32_t index = 0; index < sources_.size(); ++index) {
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
        // By mesh and first joint.
        std::map<std::pair<unsigned, std::uint32_t>, std::shared_ptr<Geometry>> geometries;
        for (std::size_t index = 0; index < sources_.size(); ++index) {
            if (sources_[index]->mNumMeshes == 0) continue;
            Model::Node& node = model_.nodes[index];
            node.mesh = static_cast<std::uint32_t>(model_.meshes.size());
            std::vector<Model::Part>& parts = model_.meshes.emplace_back();
            Model::Skeleton skin;
            for (const unsigned mesh_index : std::span(sources_[index]->mMeshes, sources_[index]->mNumMeshes)) {
                const aiMesh& mesh = *scene_.mMeshes[mesh_index];
                auto& geometry = geometries[{mesh_index, static_cast<std::uint32_t>(skin.joints.size())}];
                if (!geometry) geometry = std::make_shared<Geometry>();
                parts.push_back({geometry, mesh.mMaterialIndex});
                for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
                    if (!node_named_.contains(bone->mName.C_Str()))
                        fail("bone \"{}\" has no node", bone->mName.C_Str());
                    skin.joints.push_back(node_named_[bone->mName.C_Str()]);
                    skin.inverse_binds.push_back(matrix_from(bone->mOffsetMatrix));
                }
            }
            if (skin.joints.empty()) continue;
            node.skin = static_cast<std::uint32_t>(model_.skins.size());
            model_.skins.push_back(std::move(skin));
        }
        const std::vector jobs(geometries.begin(), geometries.end());
        parallel_for(jobs.size(), [&](std::size_t index) {
            const auto& [key, geometry] = jobs[index];
            const aiMesh& mesh = *scene_.mMeshes[key.first];
            *geometry = import_geometry(mesh, key.second, model_.materials.at(mesh.mMaterialIndex).material);
        });
    }

    void import_clips() {
        using Kind = ChannelTarget::Property;
        for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations)) {
            Clip& clip = model_.clips.emplace_back(animation->mName.C_Str());
            const double ticks_per_second = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : 25.0;
            const auto add = [&](std::string name, Kind kind, const auto& keys, const auto& numbers_of) {
                if (!node_named_.contains(name)) name = name.substr(0, name.rfind('*'));  // FBX numbers a node's morphs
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
            const auto weights = [width = most_morph_targets()](const aiMeshMorphKey& key) {
                std::vector<float> all(width);
                for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
                    if (key.mValues[i] < width) all[key.mValues[i]] = static_cast<float>(key.mWeights[i]);
                }
                return all;
            };
            for (const aiMeshMorphAnim* track :
                 std::span(animation->mMorphMeshChannels, animation->mNumMorphMeshChannels)) {
                add(track->mName.C_Str(), Kind::morph_weights, std::span(track->mKeys, track->mNumKeys), weights);
            }
        }
    }

private:
    unsigned most_morph_targets() const {
        unsigned most = 1;
        for (const aiMesh* mesh : std::span(scene_.mMeshes, scene_.mNumMeshes))
            most = std::max(most, mesh->mNumAnimMeshes);
        return most;
    }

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

// Assimp turns FBX and Collada so that +Y is up, and scales Collada into metres. It leaves FBX in its own unit.
double metres_per_fbx_unit(const aiScene& scene) {
    float centimetres = 1.0f;
    if (scene.mMetaData) scene.mMetaData->Get("UnitScaleFactor", centimetres);
    return 0.01 * centimetres;
}

}  // namespace

Model read_with_assimp(const std::filesystem::path& file) {
    const Bytes bytes = read_file(file);
    const bool is_fbx = extension_of(file) == ".fbx";
    const std::string_view contents = is_fbx ? without_byte_order_mark(as_text(bytes)) : as_text(bytes);
    Assimp::Importer assimp;
    assimp.SetIOHandler(new NoFiles);  // it takes ownership
    assimp.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene = assimp.ReadFileFromMemory(contents.data(), contents.size(), 0, is_fbx ? "fbx" : "dae");
    if (!scene) fail("the file may be truncated or damaged: {}", assimp.GetErrorString());
    const std::span meshes(scene->mMeshes, scene->mNumMeshes);
    if (std::ranges::none_of(meshes, &aiMesh::HasPositions)) fail("it holds no geometry");
    for (aiMesh* mesh : meshes) prepare_for_steps(*mesh);
    scene = assimp.ApplyPostProcessing(aiProcess_Triangulate | aiProcess_SortByPType | aiProcess_JoinIdenticalVertices);
    if (!scene) fail("{}", assimp.GetErrorString());

    Model model{.materials = import_materials(*scene, file)};
    Importer importer(*scene, model);
    importer.import_nodes();
    importer.import_meshes();
    importer.import_clips();
    if (is_fbx) {
        Transform& root = model.nodes[0].transform;
        root.scale *= metres_per_fbx_unit(*scene);
        root.translation *= metres_per_fbx_unit(*scene);
    }
    return model;
}

}  // namespace lambent
