// Giving nodes their geometry, with the materials and UV sets that each instance binds.
#include <algorithm>
#include <charconv>

#include "assets/collada/controllers.h"
#include "assets/collada/faces.h"
#include "assets/collada/materials.h"
#include "assets/geometry.h"
#include "core/parallel.h"

namespace lambent::collada {
namespace {

// Geometry to decode. Instances that differ only in their materials share one.
struct Job {
    Subject subject;
    std::vector<UvInputs> uv_inputs;  // these two are for each primitive
    std::vector<std::optional<int>> tangent_uv_sets;
    std::vector<std::pair<std::uint32_t, std::shared_ptr<const Geometry>>> parts;  // each with its primitive
};

void decode(const Document& document, Job& job) {
    const auto& [source, morph, skin] = job.subject;
    std::vector<FaceList::Corner> corners;
    std::vector<FaceList::Piece> pieces =
        read_faces(document, source.child("mesh"), job.uv_inputs, morph ? &corners : nullptr).pieces();
    if (morph) add_morph_targets(document, morph, corners, pieces);
    if (skin) add_joint_weights(document, skin, pieces);
    for (auto& [primitive, geometry, vertices] : pieces) {
        check_geometry(geometry);
        // Vertices in one place may follow different joints or targets.
        if (!morph && !skin) weld_vertices(geometry);
        if (const std::optional<int> uv_set = job.tangent_uv_sets[primitive]) generate_tangents(geometry, *uv_set);
        job.parts.emplace_back(primitive, std::make_shared<const Geometry>(std::move(geometry)));
    }
}

// The input that an effect's name for a UV set stands for. With no binding, a name such as "CHANNEL2" tells.
Element uv_input_named(std::string_view name, Element binding, std::span<const Element> inputs) {
    std::optional<unsigned> set;
    const std::string_view digits = name.substr(name.find_last_not_of("0123456789") + 1);
    if (unsigned number = 0; std::from_chars(digits.begin(), digits.end(), number).ec == std::errc()) set = number;
    const Element bound = binding.find_child_by_attribute("bind_vertex_input", "semantic", std::string(name).c_str());
    if (bound) set = bound.attribute("input_set").as_uint();
    for (const Element input : inputs) {
        if (input.attribute("set").as_uint() == set) return input;
    }
    return inputs[0];
}

UvInputs choose_uv_inputs(Element primitive, Element binding, std::span<const std::string_view> names) {
    const std::vector<Element> inputs = inputs_of(primitive, "TEXCOORD");
    if (inputs.empty()) return {};
    const Element first = names.empty() ? inputs[0] : uv_input_named(names[0], binding, inputs);
    if (names.size() > 1) return {first, uv_input_named(names[1], binding, inputs)};
    return {first, first != inputs[0] ? inputs[0] : inputs.size() > 1 ? inputs[1] : Element()};
}

class MeshReader {
public:
    MeshReader(const Document& document, Hierarchy& hierarchy, Model& model)
        : document_(document),
          hierarchy_(hierarchy),
          model_(model),
          controllers_(document, hierarchy),
          materials_(read_materials(document)) {}

    void read() && {
        for (const Element element : hierarchy_.elements) fill(element);
        parallel_for(jobs_.size(), [&](std::size_t index) {
            Job& job = jobs_[index];
            within(text("geometry \"{}\"", attribute(job.subject.geometry, "id")), [&] { decode(document_, job); });
        });
        for (const std::vector<Use>& uses : uses_of_mesh_) {
            std::vector<Model::Part>& parts = model_.meshes.emplace_back();
            for (const Use& use : uses) {
                for (const auto& [primitive, geometry] : jobs_[use.job].parts) {
                    const Model::Index material = use.materials[primitive];
                    parts.push_back({geometry, material ? *material : plain_material(!geometry->colors.empty())});
                }
            }
        }
        if (std::ranges::all_of(model_.meshes, &std::vector<Model::Part>::empty)) fail("it holds no geometry");
        for (Model::Node& node : model_.nodes) {
            if (node.mesh && model_.meshes[*node.mesh].empty()) node.mesh = node.skin = std::nullopt;
        }
        model_.materials = std::move(materials_.list);
    }

private:
    struct Use {
        std::size_t job = 0;
        std::vector<Model::Index> materials;  // for each primitive
    };

    // For faces that have none. It leaves vertex colours as they are.
    std::uint32_t plain_material(bool has_colors) {
        Model::Index& index = plain_[has_colors];
        if (!index) {
            index = static_cast<std::uint32_t>(materials_.list.size());
            const Paint paint{.name = "DefaultMaterial", .color = Vec3(has_colors ? 1.0f : 0.6f)};
            materials_.list.append_range(translate_paints({&paint, 1}, document_.file()));
        }
        return *index;
    }

    Use use_of(Element instance, const Subject& subject) {
        std::map<std::string_view, Element> bindings;
        for (const Element binding :
             instance.child("bind_material").child("technique_common").children("instance_material"))
            bindings.try_emplace(attribute(binding, "symbol"), binding);
        Use use;
        Job job{subject};
        for (const Element primitive : primitives_of(subject.geometry.child("mesh"))) {
            document_.account_for(16);
            // Where the symbol is not bound, it may be the material's own id, or the one binding may be misnamed.
            const std::string_view symbol = attribute(primitive, "material");
            Element binding = bindings.contains(symbol) ? bindings[symbol] : Element();
            Element material = binding ? Element() : document_.find("material", symbol);
            if (!binding && !material && !bindings.empty()) binding = bindings.begin()->second;
            if (binding) material = document_.follow("material", binding, "target");

            const auto found = materials_.index_of.find(material);
            const Model::Index index = found == materials_.index_of.end() ? Model::Index() : found->second;
            use.materials.push_back(index);
            job.uv_inputs.push_back(choose_uv_inputs(
                primitive, binding, index ? materials_.uv_names[*index] : std::span<const std::string_view>()));
            job.tangent_uv_sets.push_back(index ? uv_set_for_tangents(materials_.list[*index].material) : std::nullopt);
        }
        const auto [entry, is_new] = job_with_.try_emplace(
            {subject.geometry, subject.morph, subject.skin, job.uv_inputs, job.tangent_uv_sets}, jobs_.size());
        if (is_new) jobs_.push_back(std::move(job));
        use.job = entry->second;
        return use;
    }

    // Gives the mesh to each copy of an element, or to a child where that has one already. Returns those nodes.
    std::vector<std::uint32_t> place(Element element, std::vector<Use> uses, std::string_view child_name) {
        std::vector<std::uint32_t> nodes = hierarchy_.copies.at(element);
        for (std::uint32_t& node : nodes) {
            if (model_.nodes[node].mesh) node = add_child(model_, node, child_name);
            model_.nodes[node].mesh = static_cast<std::uint32_t>(uses_of_mesh_.size());
        }
        uses_of_mesh_.push_back(std::move(uses));
        return nodes;
    }

    void add_skins(Element instance, Element skin, std::span<const std::uint32_t> nodes) {
        std::vector<Element> joints = controllers_.joints_of(instance, skin);
        joints.emplace_back();
        std::vector<Mat4> inverse_binds = inverse_binds_of(document_, skin);
        document_.account_for(16 * joints.size() * nodes.size());
        for (std::size_t copy = 0; copy < nodes.size(); ++copy) {
            model_.nodes[nodes[copy]].skin = static_cast<std::uint32_t>(model_.skins.size());
            Model::Skeleton& skeleton = model_.skins.emplace_back();
            for (std::size_t i = 0; i < joints.size(); ++i) {
                // Where a whole rig is instanced, each copy of the mesh follows its own copy of the joints.
                const std::span<const std::uint32_t> copies = joints[i] ? hierarchy_.copies.at(joints[i]) : nodes;
                skeleton.joints.push_back(copies[std::min(copy, copies.size() - 1)]);
                skeleton.inverse_binds.push_back(joints[i] ? inverse_binds[i] : inverse_binds.back());
            }
        }
    }

    // A node's rigid geometry is one mesh. Each skin or morph needs a node to itself.
    void fill(Element element) {
        std::vector<Use> rigid;
        std::vector<std::pair<Element, Subject>> deformed;
        if (is(element, "geometry")) rigid.push_back(use_of({}, {element}));
        for (const Element instance : element.children()) {
            if (!is(instance, "instance_geometry") && !is(instance, "instance_controller")) continue;
            const Subject subject = controllers_.subject_of(instance);
            if (!subject.geometry) continue;
            for (const char* kind : {"spline", "brep", "convex_mesh"}) {
                if (subject.geometry.child(kind)) document_.warn_once(text("its <{}> geometry is left out", kind));
            }
            if (subject.skin || subject.morph) {
                deformed.emplace_back(instance, subject);
            } else {
                rigid.push_back(use_of(instance, subject));
            }
        }
        if (!rigid.empty()) place(element, std::move(rigid), "");
        for (const auto& [instance, subject] : deformed) {
            const std::string_view name = attribute((subject.skin ? subject.skin : subject.morph).parent(), "id");
            const std::vector<std::uint32_t> nodes = place(element, {use_of(instance, subject)}, name);
            if (subject.skin) add_skins(instance, subject.skin, nodes);
            if (!subject.morph) continue;
            const std::vector<float> weights = weights_of(document_, subject.morph);
            document_.account_for(weights.size() * nodes.size());
            for (const std::uint32_t node : nodes) model_.nodes[node].morph_weights = weights;
            hierarchy_.morphed[subject.morph].append_range(nodes);
        }
    }

    const Document& document_;
    Hierarchy& hierarchy_;
    Model& model_;
    Controllers controllers_;
    Materials materials_;
    Model::Index plain_[2];
    std::vector<Job> jobs_;
    std::map<std::tuple<Element, Element, Element, std::vector<UvInputs>, std::vector<std::optional<int>>>, std::size_t>
        job_with_;
    std::vector<std::vector<Use>> uses_of_mesh_;
};

}  // namespace

void read_meshes(const Document& document, Hierarchy& hierarchy, Model& model) {
    MeshReader(document, hierarchy, model).read();
}

}  // namespace lambent::collada
