#include "assets/fbx/deformers.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "core/text.h"

namespace lambent::fbx {
namespace {

constexpr std::size_t most_weights = 32;  // of one vertex; every vertex has room for as many as the one with most

class DeformerReader {
public:
    DeformerReader(const Document& document, Polygons& polygons) : document_(document), polygons_(polygons) {}

    Deformers read(const Object& mesh) && {
        for (const Object* deformer : mesh.sources_of("Deformer")) {
            if (deformer->subtype == "Skin" && result_.clusters.empty()) read_skin(*deformer);
            if (deformer->subtype != "BlendShape") continue;
            for (const Object* channel : deformer->sources_of("Deformer")) read_channel(*channel);
        }
        // Old versions keep both in the mesh itself.
        for (const Record& link : mesh.record->all("Link")) add_cluster(link, document_.find(link));
        for (const Record& shape : mesh.record->all("Shape")) {
            result_.channels.push_back({&mesh, shape.string(), {100.0}});
            add_shape(shape, {});
        }
        finish_weights();
        if (has_strays_) polygons_.flaws.emplace_back("a deformer names vertices that the mesh lacks");
        return std::move(result_);
    }

private:
    // Calls back with each control point that a deformer lists, and its place in that list.
    void for_each_point(const Record& record, std::size_t values, const auto& visit) {
        const std::vector<std::int32_t> indices = record["Indexes"].numbers<std::int32_t>();
        document_.spend(16 + 4 * (indices.size() + values));
        if (indices.size() > values) fail("a deformer has {} values for {} vertices", values, indices.size());
        for (std::size_t i = 0; i < indices.size(); ++i) {
            const bool exists = indices[i] >= 0 && indices[i] < std::ssize(polygons_.points);
            has_strays_ |= !exists;
            if (exists) visit(indices[i], i);
        }
    }

    void read_skin(const Object& skin) {
        for (const Object* cluster : skin.sources_of("Deformer")) {
            const std::vector<const Object*> bones = cluster->sources_of("Model");
            add_cluster(*cluster->record, bones.empty() ? nullptr : bones[0]);
        }
        const std::string_view method = (*skin.record)["SkinningType"].string();
        if (result_.clusters.empty() || (method != "DualQuaternion" && method != "Blend")) return;
        result_.dual_quaternion_shares.assign(polygons_.points.size(), method == "Blend" ? 0.0f : 1.0f);
        const std::vector<float> shares = (*skin.record)["BlendWeights"].numbers<float>();
        if (method != "Blend" || shares.empty()) return;
        for_each_point(*skin.record, shares.size(), [&](std::uint32_t point, std::size_t i) {
            result_.dual_quaternion_shares[point] = shares[i] > 0.0f ? std::min(shares[i], 1.0f) : 0.0f;
        });
    }

    // In a file, though not in the SDK's interface, Transform is already relative to the bone.
    void add_cluster(const Record& record, const Object* bone) {
        const std::vector<float> weights = record["Weights"].numbers<float>();
        if (!bone || bone->kind != "Model" || weights.empty()) return;
        const auto joint = static_cast<std::uint32_t>(result_.clusters.size());
        Cluster& cluster = result_.clusters.emplace_back(bone);
        if (const std::vector<double> matrix = record["Transform"].numbers<double>(); matrix.size() == 16)
            cluster.bone_from_node = glm::make_mat4(matrix.data());
        result_.weights.resize(polygons_.points.size());
        for_each_point(record, weights.size(), [&](std::uint32_t point, std::size_t i) {
            if (weights[i] > 0.0f && std::isfinite(weights[i])) result_.weights[point].push_back({joint, weights[i]});
        });
    }

    void finish_weights() {
        for (std::vector<JointWeight>& weights : result_.weights) {
            if (weights.empty()) weights.push_back({static_cast<std::uint32_t>(result_.clusters.size()), 1.0f});
            std::ranges::sort(weights, {}, [](const JointWeight& of) { return std::pair(-of.weight, of.joint); });
            weights.resize(std::min(weights.size(), most_weights));
            double total = 0.0;
            for (const JointWeight& of : weights) total += of.weight;
            for (JointWeight& of : weights) of.weight /= total;
        }
    }

    void read_channel(const Object& channel) {
        const std::vector<const Object*> shapes = channel.sources_of("Geometry");
        std::vector<double> full_at = (*channel.record)["FullWeights"].numbers<double>();
        document_.spend(16 + full_at.size());
        // Blender uses that array for a shape key's vertex group: a percentage for each point that it moves.
        std::vector<double> mask;
        if (shapes.size() == 1 && (document_.is_from_blender() || full_at.size() > 1)) std::swap(mask, full_at);
        if (full_at.size() != shapes.size() ||
            !std::ranges::all_of(full_at, [](double at) { return std::isnormal(at); })) {
            full_at.resize(shapes.size());
            for (std::size_t i = 0; i < shapes.size(); ++i) full_at[i] = 100.0 * (i + 1.0) / shapes.size();
        }
        result_.channels.push_back({&channel, "DeformPercent", std::move(full_at)});
        for (const Object* shape : shapes) add_shape(*shape->record, mask);
    }

    void add_shape(const Record& shape, std::span<const double> mask) {
        const std::vector<float> numbers = shape["Vertices"].numbers<float>();
        Deformers::Offsets& offsets = result_.shapes.emplace_back();
        for_each_point(shape, numbers.size() / 3, [&](std::uint32_t point, std::size_t i) {
            const float share = mask.size() == numbers.size() / 3 ? mask[i] / 100.0 : 1.0;
            offsets.emplace_back(point, share * glm::make_vec3(&numbers[3 * i]));
        });
    }

    const Document& document_;
    Polygons& polygons_;
    Deformers result_;
    bool has_strays_ = false;
};

}  // namespace

// The mesh itself is the shape for 0%. Two neighbours blend, and past the ends the last two go on.
void BlendChannel::add_weights(double percent, std::vector<float>& weights) const {
    constexpr std::size_t base = SIZE_MAX;
    std::vector<std::pair<double, std::size_t>> stops{{0.0, base}};
    for (const double at : full_at) {
        stops.emplace_back(at, weights.size());
        weights.push_back(0.0f);
    }
    if (full_at.empty()) return;
    std::ranges::sort(stops);
    const auto upper =
        std::find_if(stops.begin() + 1, stops.end() - 1, [&](const auto& stop) { return stop.first >= percent; });
    const auto lower = upper - 1;
    const double span = upper->first - lower->first;
    const double share = span > 0.0 ? std::clamp((percent - lower->first) / span, -1e6, 1e6) : 1.0;
    if (lower->second != base) weights[lower->second] = 1.0 - share;
    if (upper->second != base) weights[upper->second] = share;
}

Deformers read_deformers(const Document& document, const Object& mesh, Polygons& polygons) {
    return DeformerReader(document, polygons).read(mesh);
}

}  // namespace lambent::fbx
