#include "assets/collada/controllers.h"

#include <algorithm>
#include <ranges>

#include "assets/collada/faces.h"

namespace lambent::collada {
namespace {

std::vector<std::string_view> joint_names_of(const Document& document, Element skin) {
    const Element input = input_of(skin.child("joints"), "JOINT");
    return input ? document.names(input) : std::vector<std::string_view>();
}

std::vector<std::string_view> target_names_of(const Document& document, Element morph) {
    const Element input = input_of(morph.child("targets"), "MORPH_TARGET");
    return input ? document.names(input) : std::vector<std::string_view>();
}

// For each of the mesh's positions.
std::vector<std::vector<JointWeight>> read_influences(const Document& document, Element skin) {
    const Element list = skin.child("vertex_weights");
    const Element joint_input = input_of(list, "JOINT");
    const Element weight_input = input_of(list, "WEIGHT");
    if (!joint_input || !weight_input) return {};
    const auto joints = static_cast<std::uint32_t>(joint_names_of(document, skin).size());
    const Table weights = document.table(weight_input, 1);
    std::size_t stride = 1;
    for (const Element input : list.children("input"))
        stride = std::max(stride, input.attribute("offset").as_uint() + 1uz);
    const std::size_t joint_offset = joint_input.attribute("offset").as_uint();
    const std::size_t weight_offset = weight_input.attribute("offset").as_uint();

    const std::vector<std::uint32_t> indices = indices_in(list.child("v"));
    document.account_for(indices.size());
    std::vector<std::vector<JointWeight>> influences;
    for (std::size_t at = 0; const std::uint32_t count : indices_in(list.child("vcount"))) {
        if (count > (indices.size() - at) / stride) fail("its <vcount> asks for more weights than its <v> has");
        std::vector<JointWeight>& own = influences.emplace_back();
        for (std::uint32_t i = 0; i < count; ++i, at += stride) {
            const std::uint32_t joint = indices[at + joint_offset];
            const std::uint32_t row = indices[at + weight_offset];
            if (joint >= joints && joint != FaceList::none)
                fail("index {} is past the end of the {} joints", joint, joints);
            if (row >= weights.size()) fail("index {} is past the end of the {} weights", row, weights.size());
            // Joint -1 is the bind shape.
            const auto weight = static_cast<float>(weights[row][0]);
            if (weight > 0.0f && std::isfinite(weight)) own.push_back({std::min(joint, joints), weight});
        }
    }
    return influences;
}

}  // namespace

Controllers::Controllers(const Document& document, const Hierarchy& hierarchy) : document_(document) {
    // Blender's scenes name the plain geometry, and leave its morph to be found.
    for (const Element morph : document.all("morph"))
        morph_of_geometry_.try_emplace(document.find("geometry", attribute(morph, "source")), morph);
    for (const Element node : document.all("node")) {
        if (!hierarchy.copies.contains(node)) continue;
        with_sid_.emplace(attribute(node, "sid"), node);
        with_id_.try_emplace(attribute(node, "id"), node);
        with_name_.try_emplace(attribute(node, "name"), node);
    }
}

Subject Controllers::subject_of(Element instance) const {
    Subject subject;
    Element from = instance;
    const char* reference = "url";
    // A skin may deform a morph. A longer chain has no meaning for us, and may be a cycle.
    for (int step = 0; step < 3 && !subject.geometry; ++step) {
        const Element controller = document_.find("controller", attribute(from, reference));
        const bool names_geometry = from != instance || is(instance, "instance_geometry");
        if (!controller || (names_geometry && document_.find("geometry", attribute(from, reference)))) {
            subject.geometry = document_.follow("geometry", from, reference);
            break;
        }
        if (step == 2)
            fail("controller \"{}\" is in a cycle, or a chain of more than two", attribute(controller, "id"));
        from = controller.child("skin") ? controller.child("skin") : controller.child("morph");
        (is(from, "skin") ? subject.skin : subject.morph) = from;
        reference = "source";
    }
    if (const auto found = morph_of_geometry_.find(subject.geometry);
        !subject.morph && found != morph_of_geometry_.end())
        subject.morph = found->second;
    return subject;
}

// A joint is named by its sid below one of the instance's skeletons. Exporters also give its id or its name.
std::vector<Element> Controllers::joints_of(Element instance, Element skin) const {
    std::set<Element> skeletons;
    for (const Element skeleton : instance.children("skeleton"))
        skeletons.insert(document_.find("node", skeleton.child_value()));
    const auto find = [&](std::string_view name) {
        const auto [first, last] = with_sid_.equal_range(name);
        for (const auto& [sid, node] : std::ranges::subrange(first, last)) {
            for (Element above = node; above; above = above.parent()) {
                document_.account_for(1);
                if (skeletons.contains(above)) return node;
            }
        }
        if (with_id_.contains(name)) return with_id_.at(name);
        if (first != last) return first->second;
        if (with_name_.contains(name)) return with_name_.at(name);
        document_.warn_once(text("joint \"{}\" has no node, so its vertices stay as they were bound", name));
        return Element();
    };
    return {std::from_range, joint_names_of(document_, skin) | std::views::transform(find)};
}

std::vector<Mat4> inverse_binds_of(const Document& document, Element skin) {
    const std::vector<double> shape_rows = numbers_in(skin.child("bind_shape_matrix"));
    const DMat4 bind_shape = shape_rows.empty() ? DMat4(1.0) : matrix_from(shape_rows);
    const std::size_t joints = joint_names_of(document, skin).size();
    std::vector<Mat4> matrices(joints + 1, Mat4(bind_shape));
    const Element input = input_of(skin.child("joints"), "INV_BIND_MATRIX");
    if (!input) return matrices;
    const std::vector<double> rows = document.table(input, 16).numbers;
    if (rows.size() < 16 * joints) fail("a skin has {} inverse bind matrices for {} joints", rows.size() / 16, joints);
    for (std::size_t joint = 0; joint < joints; ++joint)
        matrices[joint] = matrix_from(std::span(rows).subspan(16 * joint)) * bind_shape;
    return matrices;
}

void add_joint_weights(const Document& document, Element skin, std::span<FaceList::Piece> pieces) {
    const auto influences = within("its skin", [&] { return read_influences(document, skin); });
    const std::vector<JointWeight> unbound{{static_cast<std::uint32_t>(joint_names_of(document, skin).size()), 1.0f}};
    const auto weights_at = [&](const FaceList::Corner& vertex) -> const std::vector<JointWeight>& {
        const bool is_bound = vertex.position < influences.size() && !influences[vertex.position].empty();
        return is_bound ? influences[vertex.position] : unbound;
    };
    for (FaceList::Piece& piece : pieces) {
        std::size_t width = 1;
        for (const FaceList::Corner& vertex : piece.vertices) width = std::max(width, weights_at(vertex).size());
        document.account_for(2 * width * piece.vertices.size());
        piece.geometry.joint_weights.resize(width * piece.vertices.size());
        for (std::size_t i = 0; i < piece.vertices.size(); ++i)
            std::ranges::copy(weights_at(piece.vertices[i]), &piece.geometry.joint_weights[i * width]);
    }
}

std::vector<float> weights_of(const Document& document, Element morph) {
    std::vector<float> weights;
    if (const Element input = input_of(morph.child("targets"), "MORPH_WEIGHT"))
        weights.assign_range(document.table(input, 1).numbers);
    weights.resize(target_names_of(document, morph).size());
    if (!std::ranges::all_of(weights, [](float weight) { return std::isfinite(weight); }))
        fail("a morph's weight is not a finite number");
    return weights;
}

void add_morph_targets(const Document& document, Element morph, std::span<const FaceList::Corner> corners,
                       std::span<FaceList::Piece> pieces) {
    // A target has the base's positions in the same order, but numbers its normals in its own way.
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> corner_with;
    for (std::size_t i = 0; i < corners.size(); ++i)
        corner_with.try_emplace({corners[i].position, corners[i].normal}, i);
    const float base_share = attribute(morph, "method") == "RELATIVE" ? 0.0f : 1.0f;

    for (const std::string_view name : target_names_of(document, morph)) {
        const Element mesh = document.find("geometry", name).child("mesh");
        const Element input = input_of(mesh.child("vertices"), "POSITION");
        if (!input) document.warn_once(text("morph target \"{}\" is missing, and is left out", name));
        const Table positions = input ? document.table(input, 3) : Table();
        std::vector<FaceList::Corner> own_corners;
        const FaceList faces = read_faces(document, mesh, {}, &own_corners);
        const bool has_normals = own_corners.size() == corners.size() &&
                                 !std::ranges::contains(own_corners, FaceList::none, &FaceList::Corner::normal);
        for (auto& [paint, geometry, vertices] : pieces) {
            MorphTarget& target = geometry.morph_targets.emplace_back();
            document.account_for(sizeof target + (input ? 6 * vertices.size() : 0));
            for (std::size_t i = 0; input && i < vertices.size(); ++i) {
                const FaceList::Corner& vertex = vertices[i];
                if (vertex.position >= positions.size()) fail("morph target \"{}\" has too few vertices", name);
                target.positions.push_back(Vec3(positions.vector(vertex.position)) -
                                           base_share * geometry.positions[i]);
                if (!has_normals || geometry.normals.empty()) continue;
                const Vec3 normal = faces.normals[own_corners[corner_with.at({vertex.position, vertex.normal})].normal];
                const bool is_set = std::isfinite(dot(normal, normal));
                target.normals.push_back(is_set ? normal - base_share * geometry.normals[i] : Vec3(0.0f));
            }
        }
    }
}

}  // namespace lambent::collada
