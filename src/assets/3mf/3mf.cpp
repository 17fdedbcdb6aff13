// The 3D Manufacturing Format: its core, and the extensions for materials and for production.
#include <algorithm>
#include <set>

#include "assets/3mf/properties.h"
#include "assets/conventions.h"
#include "assets/faces/lines.h"
#include "assets/formats.h"
#include "assets/instancing.h"
#include "assets/uri.h"
#include "core/archive.h"

namespace lambent {
namespace {

namespace fs = std::filesystem;
using Element = pugi::xml_node;
using three_mf::index_of;
using three_mf::Properties;

Element child_of(Element element, std::string_view name) {
    return element.find_child([&](Element child) { return local_name(child.name()) == name; });
}

// Twelve numbers: three axes, then the translation.
Transform transform_of(Element element) {
    LineReader words(element.attribute("transform").value());
    if (!words.advance()) return {};
    DMat4 matrix(1.0);
    for (int i = 0; i < 12; ++i) {
        const std::optional<double> number = words.maybe_number();
        if (!number || !std::isfinite(*number)) fail("a transform has {} of its 12 numbers", i);
        matrix[i / 3][i % 3] = *number;
    }
    return Transform::from_matrix(matrix);
}

FaceList read_faces(Element object, const Properties& properties) {
    FaceList faces;
    const Element mesh = child_of(object, "mesh");
    for (const Element vertex : child_of(mesh, "vertices").children())
        faces.positions.emplace_back(number_of(vertex, "x"), number_of(vertex, "y"), number_of(vertex, "z"));
    std::map<const Properties::Property*, FaceList::Corner> listed;
    for (const Element triangle : child_of(mesh, "triangles").children()) {
        constexpr const char* vertex_names[] = {"v1", "v2", "v3"};
        constexpr const char* property_names[] = {"p1", "p2", "p3"};
        // What a triangle leaves out is its object's, and what a corner leaves out is the first corner's.
        const bool has_own = triangle.attribute("p1");
        const Element group = has_own && triangle.attribute("pid") ? triangle : object;
        std::array<FaceList::Corner, 3> corners;
        faces.paint = FaceList::none;
        for (int i = 0; i < 3; ++i) {
            if (group.attribute("pid")) {
                const char* name = triangle.attribute(property_names[i]) ? property_names[i] : "p1";
                const std::uint32_t index = has_own ? index_of(triangle, name) : object.attribute("pindex").as_uint();
                const Properties::Property& property = properties.at(index_of(group, "pid"), index);
                const auto [entry, is_new] = listed.try_emplace(&property);
                if (is_new && property.color) {
                    entry->second.color = static_cast<std::uint32_t>(faces.colors.size());
                    faces.colors.push_back(*property.color);
                }
                if (is_new && property.uv) {
                    entry->second.uv = static_cast<std::uint32_t>(faces.uvs.size());
                    faces.uvs.push_back(*property.uv);
                }
                corners[i] = entry->second;
                if (i == 0) faces.paint = property.paint;
            }
            corners[i].position = index_of(triangle, vertex_names[i]);
        }
        faces.add(corners);
    }
    return faces;
}

class PackageReader {
public:
    explicit PackageReader(const fs::path& file) : archive_(Archive::open(file, read_file(file))) {}

    Model read() && {
        const Element root = part_named(root_name()).xml.document_element();
        const Element build = child_of(root, "build");
        Instancing<Element> instancing([&](Element use) {
            const Element list = use == build ? build : child_of(object_of(use), "components");
            return std::vector(list.begin(), list.end());
        });
        model_.nodes.reserve(instancing.count(build));
        model_.nodes.emplace_back(archive_->file().filename().string(),
                                  y_up_in_metres(UpAxis::z, metres_in(root.attribute("unit").as_string("millimeter"))));
        std::vector<Element> uses{build};
        for (std::size_t index = 0; index < uses.size(); ++index) {
            for (const Element use : instancing.children(uses[index])) {
                model_.nodes[index].children.push_back(static_cast<std::uint32_t>(uses.size()));
                uses.push_back(use);
                const Element object = object_of(use);
                const std::string id = text("object {}", object.attribute("id").value());
                model_.nodes.push_back({.name = object.attribute("name").as_string(id.c_str()),
                                        .transform = transform_of(use),
                                        .mesh = within(id, [&] { return mesh_of(object); })});
            }
        }
        if (model_.meshes.empty() && !left_out_.empty()) fail("it holds only {}, which are not read", join(left_out_));
        if (model_.meshes.empty()) fail("it holds no geometry");
        if (!left_out_.empty()) warn(text("{}: its {} are left out", archive_->file().string(), join(left_out_)));
        model_.materials = translate_paints(paints_, archive_->file() / root_name());
        // A texture's alpha shows the layer below, and is no hole in the part.
        for (auto& [name, material] : model_.materials) {
            if (material.base_color_texture) material.alpha_mode = AlphaMode::opaque;
        }
        model_.scenes.push_back({.nodes = {0}});
        return std::move(model_);
    }

private:
    // One of the package's model files.
    struct Part {
        pugi::xml_document xml;
        Properties properties;
        std::map<std::uint32_t, Element> objects;
    };

    std::string root_name() const {
        if (const std::optional<fs::path> found = archive_->find("_rels/.rels")) {
            const pugi::xml_document xml =
                within("_rels/.rels", [&] { return parse_xml(read_file(*found), "Relationships"); });
            for (const Element link : xml.document_element().children()) {
                if (std::string_view(link.attribute("Type").value()).ends_with("/3dmodel"))
                    return fs::path(link.attribute("Target").value()).relative_path().generic_string();
            }
        }
        return "3D/3dmodel.model";
    }

    Part& part_named(std::string_view name) {
        std::optional<fs::path> file = archive_->find(name);
        if (!file) file = archive_->find(decode_percents(name));
        if (!file) fail("its part \"{}\" is missing", name);
        const auto [entry, is_new] = parts_.try_emplace(*file);
        Part& part = entry->second;
        if (!is_new) return part;
        within(name, [&] {
            part.xml = parse_xml(read_file(*file), "model");
            const Element resources = child_of(part.xml.document_element(), "resources");
            part.properties = Properties(resources, paints_);
            for (const Element object : resources.children()) {
                if (local_name(object.name()) == "object") part.objects[index_of(object, "id")] = object;
            }
        });
        part_with_root_[part.xml.root()] = &part;
        return part;
    }

    // Of an <item> or a <component>. It is in the same part, unless a path names another.
    Element object_of(Element use) {
        const pugi::xml_attribute path =
            use.find_attribute([](pugi::xml_attribute attribute) { return local_name(attribute.name()) == "path"; });
        const Part& part = path ? part_named(path.value()) : *part_with_root_.at(use.root());
        const auto found = part.objects.find(index_of(use, "objectid"));
        if (found == part.objects.end()) fail("object {} is missing", index_of(use, "objectid"));
        return found->second;
    }

    Model::Index mesh_of(Element object) {
        const auto [entry, is_new] = mesh_of_object_.try_emplace(object);
        if (!is_new) return entry->second;
        if (child_of(child_of(object, "mesh"), "beamlattice")) left_out_.insert("beam lattices");
        if (child_of(object, "booleanshape")) left_out_.insert("boolean shapes");
        if (child_of(object, "displacementmesh")) left_out_.insert("displaced meshes");
        std::vector<Model::Part> parts;
        for (auto& [paint, geometry, vertices] :
             read_faces(object, part_with_root_.at(object.root())->properties).pieces()) {
            const std::uint32_t material = paint == FaceList::none ? plain_paint(!geometry.colors.empty()) : paint;
            parts.push_back({std::make_shared<const Geometry>(std::move(geometry)), material});
        }
        if (parts.empty()) return std::nullopt;
        model_.meshes.push_back(std::move(parts));
        return entry->second = static_cast<std::uint32_t>(model_.meshes.size() - 1);
    }

    // For triangles that have no material. It leaves their colours as they are.
    std::uint32_t plain_paint(bool has_colors) {
        Model::Index& index = plain_[has_colors];
        if (!index) {
            index = static_cast<std::uint32_t>(paints_.size());
            paints_.push_back({.name = "default", .color = has_colors ? Vec3(1.0f) : Paint().color});
        }
        return *index;
    }

    std::shared_ptr<const Archive> archive_;
    std::map<fs::path, Part> parts_;
    std::map<Element, const Part*> part_with_root_;
    std::map<Element, Model::Index> mesh_of_object_;
    std::vector<Paint> paints_;
    Model::Index plain_[2];
    std::set<std::string_view> left_out_;
    Model model_;
};

}  // namespace

Model read_3mf(const fs::path& file) {
    return PackageReader(file).read();
}

}  // namespace lambent
