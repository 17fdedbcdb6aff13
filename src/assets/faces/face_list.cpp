#include "assets/faces/face_list.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "assets/geometry.h"
#include "assets/polygon.h"
#include "core/math.h"
#include "core/parallel.h"
#include "core/text.h"

namespace lambent {
namespace {

bool is_finite(const DVec3& position) {
    return std::isfinite(position.x + position.y + position.z);
}

template <class T>
const T& element(const std::vector<T>& list, std::uint32_t index, std::string_view name) {
    if (index >= list.size()) fail("index {}, counted from 0, is past the end of the {} {}", index, list.size(), name);
    return list[index];
}

// A survey's coordinates are too large for floats, so they are measured from their middle.
DVec3 origin_of(std::span<const DVec3> positions) {
    Bounds bounds;
    for (const DVec3& position : positions | std::views::filter(is_finite)) bounds.add(position);
    const bool is_far = bounds.radius() > 0.0 && length(bounds.center()) > 100.0 * bounds.radius();
    return !bounds.empty() && is_far ? bounds.center() : DVec3(0.0);
}

}  // namespace

void FaceList::enter_group(std::string_view name) {
    group_ = groups_.try_emplace(std::string(name), groups_.size()).first->second;
}

void FaceList::add(std::span<const Corner> face) {
    if (face.empty()) return;
    const Topology topology = face.size() == 1   ? Topology::points
                              : face.size() == 2 ? Topology::lines
                                                 : Topology::triangles;
    const bool has_normals = !std::ranges::contains(face, none, &Corner::normal);
    const bool is_smoothed = !has_normals && smoothing_group != 0 && topology == Topology::triangles;
    const Normals source = has_normals ? Normals::listed : is_smoothed ? Normals::smoothed : Normals::none;
    Faces& faces = parts_[{group_, paint, topology, source}];
    faces.corners.append_range(face);
    // Until all faces are known, the group stands in for the normal.
    for (Corner& corner : std::span(faces.corners).last(is_smoothed ? face.size() : 0)) corner.normal = smoothing_group;
    faces.sizes.push_back(static_cast<std::uint32_t>(face.size()));
}

void FaceList::add(std::span<const Corner> corners, std::span<const std::uint32_t> sizes) {
    if (sizes.size() == 1 || sizes[0] < 3) return add(corners.first(sizes[0]));
    check_concave_corners(corners.size());
    const auto at = [&](std::size_t corner) { return Vec3(element(positions, corners[corner].position, "vertices")); };
    Vec3 normal(0.0f);
    for (std::size_t corner = 2; corner < sizes[0]; ++corner)
        normal += cross(at(corner - 1) - at(0), at(corner) - at(0));
    std::vector<Vec2> points(corners.size());
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        if (!is_finite(at(corner))) fail("a position is not a finite number");
        points[corner] = flatten(at(corner), normal);
    }
    std::vector<Corner> face;
    for (const std::uint32_t corner : bridge_holes(points, sizes)) face.push_back(corners[corner]);
    add(face);
}

// Scanners mark the points that they missed as not a number.
void FaceList::add_points() {
    for (std::uint32_t i = 0; i < positions.size(); ++i) {
        const Corner point{i, uvs.size() == positions.size() ? i : none, normals.size() == positions.size() ? i : none,
                           i};
        if (is_finite(positions[i])) add({&point, 1});
    }
}

void FaceList::make_colors_linear() {
    for (const Vec4& color : colors) {
        const float most = std::max({color.r, color.g, color.b});
        full_color = std::max(full_color, most > 256.0f ? 65535.0f : most > 2.0f ? 255.0f : 1.0f);
    }
    for (Vec4& color : colors) {
        for (int channel = 0; channel < 4; ++channel) {
            const float share = color[channel] < full_color ? std::max(color[channel] / full_color, 0.0f) : 1.0f;
            color[channel] = channel < 3 ? linear_from_srgb(share) : share;
        }
    }
}

// Each face counts by its angle at the vertex (Thurmer and Wuthrich 1998), so the way it is divided does not matter.
void FaceList::smooth() {
    struct Share {
        Corner* corner = nullptr;
        Vec3 normal;
        float angle = 0.0f;
    };
    std::vector<Share> shares;
    std::vector<glm::uvec2> keys;
    for (auto& [kind, faces] : parts_) {
        if (kind.normals != Normals::smoothed) continue;
        std::span<Corner> rest = faces.corners;
        for (const std::uint32_t size : faces.sizes) {
            const auto at = [&](std::size_t corner) {
                return element(positions, rest[corner % size].position, "vertices");
            };
            DVec3 area(0.0);
            for (std::size_t corner = 2; corner < size; ++corner)
                area += cross(at(corner - 1) - at(0), at(corner) - at(0));
            const DVec3 normal = normalize_or(area, DVec3(0.0));
            for (std::size_t corner = 0; corner < size; ++corner) {
                const DVec3 onward = at(corner + 1) - at(corner);
                const DVec3 back = at(corner + size - 1) - at(corner);
                const double angle = std::atan2(length(cross(onward, back)), dot(onward, back));
                shares.push_back({&rest[corner], normal, static_cast<float>(angle)});
                keys.emplace_back(rest[corner].position, rest[corner].normal);
            }
            rest = rest.subspan(size);
        }
    }
    if (keys.empty()) return;
    std::vector<std::uint32_t> shared(keys.size());
    smoothed_normals_.resize(
        meshopt_generateVertexRemap(shared.data(), nullptr, keys.size(), keys.data(), keys.size(), sizeof(keys[0])),
        Vec3(0.0f));
    for (std::size_t i = 0; i < shares.size(); ++i) smoothed_normals_[shared[i]] += shares[i].angle * shares[i].normal;
    // The two sides of a sheet cancel out, and then each keeps its own normal.
    for (Vec3& sum : smoothed_normals_) sum = length(sum) > 1e-4f ? normalize(sum) : Vec3(0.0f);
    for (std::size_t i = 0; i < shares.size(); ++i) {
        const bool is_shared = smoothed_normals_[shared[i]] != Vec3(0.0f);
        shares[i].corner->normal = is_shared ? shared[i] : static_cast<std::uint32_t>(smoothed_normals_.size());
        if (!is_shared) smoothed_normals_.push_back(normalize_or(shares[i].normal, Vec3(0, 1, 0)));
    }
}

FaceList::Piece FaceList::piece_of(const Kind& kind, const Faces& faces, const DVec3& origin) const {
    const std::vector<Corner>& corners = faces.corners;
    std::vector<std::uint32_t> vertex_of(corners.size());
    std::vector<Corner> vertices(meshopt_generateVertexRemap(vertex_of.data(), nullptr, corners.size(), corners.data(),
                                                             corners.size(), sizeof(Corner)));
    meshopt_remapVertexBuffer(vertices.data(), corners.data(), corners.size(), sizeof(Corner), vertex_of.data());

    // Some files keep the indices of a list that they have left out.
    const std::vector<Vec3>& directions = kind.normals == Normals::smoothed ? smoothed_normals_ : normals;
    const bool has_normals = kind.normals != Normals::none && !directions.empty();
    const bool has_colors =
        std::ranges::any_of(vertices, [&](const Corner& vertex) { return vertex.color < colors.size(); });
    Geometry geometry{.topology = kind.topology};
    for (const Corner& vertex : vertices) {
        geometry.positions.emplace_back(element(positions, vertex.position, "vertices") - origin);
        if (has_normals) geometry.normals.push_back(element(directions, vertex.normal, "normals"));
        if (has_colors) geometry.colors.push_back(vertex.color < colors.size() ? colors[vertex.color] : Vec4(1.0f));
    }
    for (const int set : {0, 1}) {
        const auto indices = vertices | std::views::transform(set == 0 ? &Corner::uv : &Corner::second_uv);
        if (uvs.empty() || std::ranges::all_of(indices, [](std::uint32_t index) { return index == none; })) continue;
        for (const std::uint32_t index : indices) {
            const Vec2 uv = index == none ? Vec2(0.0f) : element(uvs, index, "texture coordinates");
            geometry.uvs[set].push_back(std::isfinite(uv.x + uv.y) ? Vec2(uv.x, 1.0f - uv.y) : Vec2(0.0f, 1.0f));
        }
    }
    check_geometry(geometry);
    drop_normals_if_unset(geometry);

    std::span<const std::uint32_t> rest = vertex_of;
    for (const std::uint32_t size : faces.sizes) {
        size > 3 ? add_polygon(rest.first(size), geometry.positions, geometry.indices)
                 : geometry.indices.append_range(rest.first(size));
        rest = rest.subspan(size);
    }
    return {kind.paint, std::move(geometry), std::move(vertices)};
}

std::vector<FaceList::Piece> FaceList::pieces() && {
    make_colors_linear();
    smooth();
    std::vector<Piece> all;
    all.reserve(parts_.size());
    for (const auto& [kind, faces] : parts_) all.push_back(piece_of(kind, faces, DVec3(0.0)));
    return all;
}

Paint FaceList::plain_paint(std::string name) const {
    return {.name = std::move(name), .color = colors.empty() ? Paint().color : Vec3(1.0f)};
}

Model FaceList::finish(const std::filesystem::path& file) && {
    if (parts_.empty()) add_points();
    if (parts_.empty()) fail("it holds no geometry");
    make_colors_linear();
    smooth();
    const auto last = static_cast<std::uint32_t>(paints.size());
    if (std::ranges::any_of(std::views::keys(parts_), [&](const Kind& kind) { return kind.paint >= last; }))
        paints.push_back(plain.value_or(plain_paint("default")));

    const DVec3 origin = origin_of(positions);
    Model model{.materials = translate_paints(paints, file), .scenes = {{.nodes = {0}}}};
    model.states_units = model.states_axes = false;
    model.nodes.push_back({.name = file.filename().string(), .transform = {.translation = origin}});
    std::vector<std::string_view> names(groups_.size());
    for (const auto& [name, group] : groups_) names[group] = name;

    std::vector<std::function<void()>> jobs;
    for (std::uint32_t group = none; const auto& [kind, faces] : parts_) {
        if (std::exchange(group, kind.group) != kind.group) {
            model.nodes[0].children.push_back(static_cast<std::uint32_t>(model.nodes.size()));
            model.nodes.push_back(
                {.name = group == 0 ? file.stem().string() : std::string(names[group]), .mesh = model.meshes.size()});
            model.meshes.emplace_back();
        }
        const auto geometry = std::make_shared<Geometry>();
        const std::uint32_t material = std::min(kind.paint, last);
        model.meshes.back().push_back({geometry, material});
        jobs.emplace_back([&, geometry, uv_set = uv_set_for_tangents(model.materials[material].material)] {
            *geometry = piece_of(kind, faces, origin).geometry;
            if (kind.topology == Topology::triangles) weld_vertices(*geometry);
            if (uv_set) generate_tangents(*geometry, *uv_set);
        });
    }
    parallel_for(jobs.size(), [&](std::size_t index) { jobs[index](); });
    return model;
}

}  // namespace lambent
