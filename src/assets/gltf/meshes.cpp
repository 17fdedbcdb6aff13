#include <numeric>
#include <set>

#include "assets/geometry.h"
#include "assets/gltf/compression.h"
#include "assets/gltf/properties.h"
#include "assets/gltf/sections.h"
#include "assets/scans/splats.h"
#include "core/parallel.h"

namespace lambent::gltf {
namespace {

// Geometry to decode. Primitives that differ only in material share one.
struct Job {
    const Json* primitive = nullptr;
    std::string place;
    std::size_t second_uv_set = 1;
    std::shared_ptr<Geometry> geometry = std::make_shared<Geometry>();
    std::optional<int> tangent_uv_set;
};

// Turns loops, strips and fans into lists.
void assemble(std::size_t mode, const std::vector<std::uint32_t>& order, Geometry& geometry) {
    if (mode > 6) fail("unknown primitive mode {}", mode);
    geometry.topology = mode == 0 ? Topology::points : mode < 4 ? Topology::lines : Topology::triangles;
    std::vector<std::uint32_t>& out = geometry.indices;
    const std::size_t count = order.size();
    if (mode == 2 || mode == 3) {
        for (std::size_t i = 0; i + 1 < count + (mode == 2); ++i)
            out.insert(out.end(), {order[i], order[(i + 1) % count]});
    } else if (mode == 5) {
        for (std::size_t i = 0; i + 2 < count; ++i)
            out.insert(out.end(), {order[i], order[i + 1 + i % 2], order[i + 2 - i % 2]});
    } else if (mode == 6) {
        for (std::size_t i = 0; i + 2 < count; ++i) out.insert(out.end(), {order[i + 1], order[i + 2], order[0]});
    } else {
        out.assign_range(std::span(order).first(count - count % corners_of(geometry.topology)));
    }
}

// A primitive's attributes, from Draco where it has them.
struct Attributes {
    const Document& document;
    const Json& accessors;
    const DracoPrimitive& draco;
    Selection vertices;

    template <class Element>
    std::vector<Element> read(std::string_view name) const {
        return within(name, [&] {
            if (const auto found = draco.attributes.find(name); found != draco.attributes.end())
                return found->second.as<Element>();
            return accessors[name] ? read_accessor<float>(document, accessors[name], vertices).as<Element>()
                                   : std::vector<Element>();
        });
    }
};

void read_joint_weights(const Attributes& attributes, Geometry& geometry) {
    std::size_t sets = 0;
    while (attributes.accessors[text("JOINTS_{}", sets)] && attributes.accessors[text("WEIGHTS_{}", sets)]) ++sets;
    const std::size_t count = geometry.positions.size();
    geometry.joint_weights.resize(count * sets * 4);
    for (std::size_t set = 0; set < sets; ++set) {
        const std::vector<Vec4> joints = attributes.read<Vec4>(text("JOINTS_{}", set));
        const std::vector<Vec4> weights = attributes.read<Vec4>(text("WEIGHTS_{}", set));
        if (joints.size() != count || weights.size() != count)
            fail("joint set {} does not match the {} positions", set, count);
        for (std::size_t vertex = 0; vertex < count; ++vertex) {
            for (int i = 0; i < 4; ++i) {
                // Exporters leave any joint at all beside a weight of 0.
                if (!(weights[vertex][i] > 0.0f)) continue;
                if (!(joints[vertex][i] >= 0.0f && joints[vertex][i] < 0x1p24f)) fail("a joint index is out of range");
                geometry.joint_weights[(vertex * sets + set) * 4 + i] = {static_cast<std::uint32_t>(joints[vertex][i]),
                                                                         weights[vertex][i]};
            }
        }
    }
}

// KHR_gaussian_splatting. Its scales and opacities are the values themselves, where a PLY has their logarithms.
Geometry read_splats(const Attributes& attributes, const Json& extension, const Geometry& points) {
    const auto name_of = [](std::string_view name) { return text("KHR_gaussian_splatting:{}", name); };
    const auto required = [&]<class Element>(std::string_view name, Element /*type*/) {
        std::vector<Element> values = attributes.read<Element>(name_of(name));
        if (values.size() != points.positions.size())
            fail("{} is missing, or does not match the positions", name_of(name));
        return values;
    };
    if (const std::string kernel = extension["kernel"].string_or("ellipse"); kernel != "ellipse")
        fail("splats of the kernel \"{}\" are not read", kernel);
    const std::vector<Vec3> scales = required("SCALE", Vec3());
    const std::vector<Vec4> rotations = required("ROTATION", Vec4());
    const std::vector<float> opacities = required("OPACITY", 0.0f);
    std::vector<std::vector<Vec3>> columns;
    std::uint32_t bands = 0;
    for (; bands == 0 || (bands < 4 && attributes.accessors[name_of(text("SH_DEGREE_{}_COEF_0", bands))]); ++bands) {
        for (std::uint32_t i = 0; i <= 2 * bands; ++i)
            columns.push_back(required(text("SH_DEGREE_{}_COEF_{}", bands, i), Vec3()));
    }

    SplatList list(points.indices.size(), bands - 1);
    list.splats.is_linear = extension["colorSpace"].string_or("").starts_with("lin_");
    std::vector<Vec3> coefficients(columns.size() - 1);
    for (const std::uint32_t i : points.indices) {
        for (std::size_t k = 0; k < coefficients.size(); ++k) coefficients[k] = columns[k + 1][i];
        const Vec4& turn = rotations[i];
        list.add(points.positions[i],
                 {scales[i], {turn.w, turn.x, turn.y, turn.z}, 0.5f + constant_harmonic * columns[0][i], opacities[i]},
                 coefficients);
    }
    return std::move(list).geometry();
}

// Exporters often give each material its own indices into the vertices of a whole model. Returns those that are used,
// and renumbers the indices to match; or none, if there are so many indices that it would save little.
std::vector<std::uint32_t> select_vertices(std::vector<std::uint32_t>& indices, std::size_t vertex_count) {
    if (indices.size() >= vertex_count) return {};
    std::vector<std::uint32_t> used = indices;
    std::ranges::sort(used);
    used.erase(std::ranges::unique(used).begin(), used.end());
    for (std::uint32_t& index : indices) index = std::ranges::lower_bound(used, index) - used.begin();
    return used;
}

void decode(const Document& document, const Job& job) {
    const Json& primitive = *job.primitive;
    const Json& compressed = primitive["extensions"]["KHR_draco_mesh_compression"];
    DracoPrimitive draco = compressed ? decode_draco(document, primitive, compressed) : DracoPrimitive();
    const std::size_t mode = draco.indices.empty() ? primitive["mode"].count_or(4) : 4;
    const bool is_indexed = !draco.indices.empty() || primitive["indices"];
    std::vector<std::uint32_t> order = std::move(draco.indices);
    std::vector<std::uint32_t> vertices;
    if (is_indexed && order.empty()) {
        order = read_accessor<std::uint32_t>(document, primitive["indices"]).as<std::uint32_t>();
        const Json& positions = document.at("accessors", primitive["attributes"]["POSITION"]);
        if (!compressed) vertices = select_vertices(order, positions["count"].count_or(0));
    }
    const Attributes attributes{document, primitive["attributes"], draco, vertices};

    Geometry& geometry = *job.geometry;
    geometry.positions = attributes.read<Vec3>("POSITION");
    geometry.normals = attributes.read<Vec3>("NORMAL");
    if (!geometry.normals.empty()) geometry.tangents = attributes.read<Vec4>("TANGENT");
    geometry.uvs[0] = attributes.read<Vec2>("TEXCOORD_0");
    geometry.uvs[1] = attributes.read<Vec2>(text("TEXCOORD_{}", job.second_uv_set));
    geometry.colors = attributes.read<Vec4>("COLOR_0");
    read_joint_weights(attributes, geometry);
    for (const Json& target : primitive["targets"].items()) {
        const DracoPrimitive uncompressed;
        const Attributes offsets{document, target, uncompressed, vertices};
        geometry.morph_targets.push_back(
            {offsets.read<Vec3>("POSITION"), offsets.read<Vec3>("NORMAL"), offsets.read<Vec3>("TANGENT")});
    }

    if (!is_indexed) {
        order.resize(geometry.positions.size());
        std::ranges::iota(order, 0u);
    }
    assemble(mode, order, geometry);
    check_geometry(geometry);
    if (const Json& splats = primitive["extensions"]["KHR_gaussian_splatting"]; splats && mode == 0)
        geometry = read_splats(attributes, splats, geometry);
    if (job.tangent_uv_set && geometry.tangents.empty()) generate_tangents(geometry, *job.tangent_uv_set);
}

// A vertex has two UV sets. The second is whichever other one the material uses, and its slots are renumbered to match.
std::size_t choose_second_uv_set(const Document& document, Model::NamedMaterial& named) {
    int second = 0;
    for (const TextureProperty& property : texture_properties())
        second = std::max(second, (named.material.*property.texture).uv_set);
    for (const TextureProperty& property : texture_properties()) {
        const int uv_set = (named.material.*property.texture).uv_set;
        if (uv_set == 0 || uv_set == second) continue;
        warn(text("{}: material \"{}\" uses more than two UV sets; set {} stands in for set {}",
                  document.file().string(), named.name, second, uv_set));
    }
    for (const TextureProperty& property : texture_properties()) {
        int& uv_set = (named.material.*property.texture).uv_set;
        uv_set = std::min(uv_set, 1);
    }
    return std::max(second, 1);
}

void warn_of_unread_targets(const Document& document, std::span<const Job> jobs) {
    std::set<std::string> names;
    for (const Job& job : jobs) {
        for (const Json& target : (*job.primitive)["targets"].items()) {
            for (const auto& [name, accessor] : target.members()) {
                if (name.starts_with("TEXCOORD_") || name.starts_with("COLOR_")) names.emplace(name);
            }
        }
    }
    if (!names.empty())
        warn(text("{}: what its morph targets do to {} is left out", document.file().string(), join(names)));
}

}  // namespace

void read_meshes(const Document& document, Model& model) {
    for (const Json& variant : follow(document["extensions"], "KHR_materials_variants/variants").items()) {
        model.variants.push_back(variant["name"].string_or(""));
    }
    const auto default_material = static_cast<std::uint32_t>(model.materials.size());
    bool default_is_used = false;
    model.materials.push_back({"default", {.metallic = 1.0f, .roughness = 1.0f}});
    std::vector<std::size_t> second_uv_sets;
    second_uv_sets.reserve(model.materials.size());
    for (Model::NamedMaterial& material : model.materials)
        second_uv_sets.push_back(choose_second_uv_set(document, material));

    std::vector<Job> jobs;
    std::map<std::string, std::size_t> job_of_source;
    for_each_item("meshes", document["meshes"], [&](const Json& mesh, std::size_t mesh_index) {
        std::vector<Model::Part>& parts = model.meshes.emplace_back();
        for_each_item("primitives", mesh["primitives"], [&](const Json& primitive, std::size_t index) {
            if (!primitive["attributes"]["POSITION"]) return;
            Model::Part& part = parts.emplace_back();
            part.material =
                primitive["material"] ? document.index("materials", primitive["material"]) : default_material;
            default_is_used |= part.material == default_material;
            std::vector<std::uint32_t> materials{part.material};
            for (const Json& mapping : follow(primitive, "extensions/KHR_materials_variants/mappings").items()) {
                materials.push_back(document.index("materials", mapping["material"]));
                for (const Json& variant : mapping["variants"].items()) {
                    part.material_of_variant[checked_index("variants", model.variants.size(), variant)] =
                        materials.back();
                }
            }

            const std::size_t second_uv_set = second_uv_sets[part.material];
            const Json source = Json::Array{primitive["attributes"],
                                            primitive["indices"],
                                            primitive["mode"],
                                            primitive["targets"],
                                            primitive["extensions"]["KHR_draco_mesh_compression"],
                                            static_cast<double>(second_uv_set)};
            const auto [entry, is_new] = job_of_source.try_emplace(source.dump(), jobs.size());
            if (is_new)
                jobs.push_back({&primitive, text("meshes[{}]: primitives[{}]", mesh_index, index), second_uv_set});
            Job& job = jobs[entry->second];
            part.geometry = job.geometry;
            for (const std::uint32_t material : materials) {
                if (!job.tangent_uv_set) job.tangent_uv_set = uv_set_for_tangents(model.materials[material].material);
            }
        });
    });
    if (!default_is_used) model.materials.pop_back();
    parallel_for(jobs.size(), [&](std::size_t i) { within(jobs[i].place, [&] { decode(document, jobs[i]); }); });
    warn_of_unread_targets(document, jobs);
}

}  // namespace lambent::gltf
