#include "assets/backed_faces.h"

#include <algorithm>
#include <bit>
#include <ranges>
#include <set>

#include "assets/geometry.h"
#include "core/math.h"
#include "core/parallel.h"

namespace lambent {
namespace {

constexpr float opposite = -0.9f;            // cosine; the halves of a bent quad differ if it is cut the other way
constexpr std::size_t widest_search = 2048;  // of the faces that meet in one point

std::uint64_t hash_of(const Vec3& position) {
    const glm::u64vec3 bits = floatBitsToUint(position + 0.0f);  // which turns -0 into 0
    return (bits.x * 0x9E3779B97F4A7C15 ^ bits.y * 0xC2B2AE3D27D4EB4F ^ bits.z * 0x165667B19E3779F9) *
           0xFF51AFD7ED558CCD;
}

// A bit for each of the six directions that a normal leans to most. The opposite normal has each pair swapped.
std::uint8_t leanings_of(const Vec3& normal) {
    const Vec3 size = abs(normal);
    const float least = 0.7f * std::max({size.x, size.y, size.z});
    std::uint8_t bits = 0;
    for (int axis = 0; axis < 3; ++axis) bits |= (size[axis] > least) << (2 * axis + (normal[axis] < 0.0f));
    return bits;
}

// The triangles of the parts that lie in one space.
class Faces {
public:
    explicit Faces(std::span<const Model::Part* const> parts) : parts_(parts) {}

    // For each part: nothing if it has none, or else whether each of its triangles is backed.
    std::vector<std::vector<bool>> find_backed() const {
        const std::vector<Face> faces = find_candidates();
        std::vector<Corner> corners;
        for (const auto& [index, face] : std::views::enumerate(faces)) {
            for (int place = 0; place < 3; ++place) corners.emplace_back(hash_of(face.points[place]), index, place);
        }
        std::ranges::sort(corners);

        // The two sides may be cut into triangles differently, so they are compared at their corners.
        std::vector<int> backed_corners(faces.size());
        for (const auto meeting : corners | std::views::chunk_by([](Corner a, Corner b) { return a.hash == b.hash; })) {
            for (const Corner& own : meeting) {
                backed_corners[own.face] += std::ranges::any_of(
                    meeting | std::views::take(widest_search),
                    [&](Corner other) { return backs(faces[other.face], other.place, faces[own.face], own.place); });
            }
        }
        std::vector<std::vector<bool>> backed(parts_.size());
        for (const auto& [face, count] : std::views::zip(faces, backed_corners)) {
            if (count < 3) continue;
            backed[face.part].resize(parts_[face.part]->geometry->indices.size() / 3);
            backed[face.part][face.triangle] = true;
        }
        return backed;
    }

private:
    struct Face {
        std::uint32_t part;
        std::uint32_t triangle;
        std::array<Vec3, 3> points;
        Vec3 normal;
    };
    struct Corner {
        std::uint64_t hash;
        std::uint32_t face;
        int place;

        auto operator<=>(const Corner&) const = default;
    };

    void for_each_face(const auto& visit) const {
        for (std::uint32_t part = 0; part < parts_.size(); ++part) {
            const Geometry& geometry = *parts_[part]->geometry;
            for (std::uint32_t first = 0; first + 2 < geometry.indices.size(); first += 3) {
                const std::array points{geometry.positions[geometry.indices[first]],
                                        geometry.positions[geometry.indices[first + 1]],
                                        geometry.positions[geometry.indices[first + 2]]};
                visit(Face{part, first / 3, points, cross(points[1] - points[0], points[2] - points[0])});
            }
        }
    }

    // Those that meet some face of the opposite direction at each corner. Most models have none, and a table that
    // may mistake one point for another finds that out quickly.
    std::vector<Face> find_candidates() const {
        std::size_t vertices = 0;
        for (const Model::Part* part : parts_) vertices += part->geometry->positions.size();
        const int bits = std::bit_width(4 * vertices);
        std::vector<std::uint8_t> leanings(1uz << bits);
        const auto at = [&](const Vec3& point) -> auto& { return leanings[hash_of(point) >> (64 - bits)]; };
        for_each_face([&](const Face& face) {
            const std::uint8_t own = leanings_of(face.normal);
            for (const Vec3& point : face.points) at(point) |= own;
        });
        std::vector<Face> candidates;
        for_each_face([&](const Face& face) {
            const std::uint8_t wanted = leanings_of(-face.normal);
            if (!std::ranges::all_of(face.points, [&](const Vec3& point) { return at(point) & wanted; })) return;
            candidates.push_back(face);
            candidates.back().normal = normalize_or(face.normal, Vec3(0.0f));
        });
        return candidates;
    }

    // Whether it faces the other way, and covers the middle of the face's corner.
    static bool backs(const Face& other, int its_place, const Face& face, int place) {
        const Vec3& point = face.points[place];
        if (dot(other.normal, face.normal) > opposite || other.points[its_place] != point) return false;
        const auto edge = [&](const Face& of, int to) { return normalize(of.points[to % 3] - point); };
        const Vec3 middle = edge(face, place + 1) + edge(face, place + 2);
        const float slack = -1e-4f * length(middle);
        return dot(cross(edge(other, its_place + 1), middle), other.normal) >= slack &&
               dot(cross(middle, edge(other, its_place + 2)), other.normal) >= slack;
    }

    std::span<const Model::Part* const> parts_;
};

// Meshes are in one space if they are always drawn together, in one place. Any other is in a space of its own.
std::vector<std::vector<std::uint32_t>> meshes_by_space(const Model& model) {
    std::set<std::uint32_t> animated;
    for (const Clip& clip : model.clips) {
        for (const ClipChannel& channel : clip.channels) {
            if (channel.target.property != ChannelTarget::Property::material_field)
                animated.insert(channel.target.index);
        }
    }
    std::vector<int> uses(model.meshes.size());
    for (const Model::Node& node : model.nodes) {
        if (node.mesh) ++uses[*node.mesh];
    }
    std::map<std::array<double, 16>, std::vector<std::uint32_t>> placed;
    std::vector<bool> is_placed(model.meshes.size());
    std::vector<std::pair<std::uint32_t, DMat4>> open;
    for (const std::uint32_t root : model.scenes.size() == 1 ? model.scenes[0].nodes : std::vector<std::uint32_t>())
        open.emplace_back(root, 1.0);
    while (!open.empty()) {
        const auto [index, above] = open.back();
        open.pop_back();
        const Model::Node& node = model.nodes[index];
        if (!node.visible || animated.contains(index)) continue;
        const DMat4 matrix = above * node.transform.matrix();
        for (const std::uint32_t child : node.children) open.emplace_back(child, matrix);
        if (!node.mesh || uses[*node.mesh] > 1 || is_placed[*node.mesh] || node.skin || !node.instances.empty() ||
            std::isnan(determinant(matrix)))
            continue;
        placed[std::bit_cast<std::array<double, 16>>(matrix)].push_back(*node.mesh);
        is_placed[*node.mesh] = true;
    }
    std::vector<std::vector<std::uint32_t>> spaces(std::from_range, std::views::values(placed));
    for (std::uint32_t mesh = 0; mesh < model.meshes.size(); ++mesh) {
        if (!is_placed[mesh]) spaces.push_back({mesh});
    }
    return spaces;
}

std::shared_ptr<const Geometry> select_faces(const Geometry& whole, const std::vector<bool>& backed, bool is_backed) {
    Geometry geometry = whole;
    geometry.is_backed = is_backed;
    geometry.indices.clear();
    std::vector<std::uint32_t> sources;
    std::vector<std::uint32_t> places(whole.positions.size(), ~0u);
    for (const auto& [corner, vertex] : std::views::enumerate(whole.indices)) {
        if (backed[corner / 3] != is_backed) continue;
        if (places[vertex] == ~0u) {
            places[vertex] = sources.size();
            sources.push_back(vertex);
        }
        geometry.indices.push_back(places[vertex]);
    }
    gather_vertices(geometry, sources);
    return std::make_shared<const Geometry>(std::move(geometry));
}

void separate_in_space(Model& model, std::span<const std::uint32_t> meshes) {
    std::vector<const Model::Part*> parts;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> places;  // the mesh and the slot
    for (const std::uint32_t mesh : meshes) {
        for (const auto& [slot, part] : std::views::enumerate(model.meshes[mesh])) {
            // A ray must find its way out of a volume, also where that touches another.
            const Material& material = model.materials[part.material].material;
            if (part.geometry->topology != Topology::triangles || part.geometry->indices.empty() ||
                (material.transmission > 0.0f && material.thickness > 0.0f))
                continue;
            parts.push_back(&part);
            places.emplace_back(mesh, slot);
        }
    }
    if (parts.empty()) return;
    const std::vector<std::vector<bool>> found = Faces(parts).find_backed();
    for (const auto& [place, backed] : std::views::zip(places, found)) {
        if (backed.empty()) continue;
        const auto [mesh, slot] = place;
        Model::Part part = model.meshes[mesh][slot];
        const std::shared_ptr<const Geometry> whole =
            std::exchange(part.geometry, select_faces(*part.geometry, backed, true));
        if (std::ranges::contains(backed, false)) {
            model.meshes[mesh][slot].geometry = select_faces(*whole, backed, false);
            part.split_from = slot;
            model.meshes[mesh].push_back(part);
        } else {
            model.meshes[mesh][slot] = part;
        }
    }
}

}  // namespace

void separate_backed_faces(Model& model) {
    const std::vector<std::vector<std::uint32_t>> spaces = meshes_by_space(model);
    parallel_for(spaces.size(), [&](std::size_t index) { separate_in_space(model, spaces[index]); });
}

}  // namespace lambent
