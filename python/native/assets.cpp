// Models, images and geometry.
#include "assets/geometry.h"
#include "assets/images/codecs.h"
#include "values.h"

namespace lambent::python {
namespace {

using namespace nb::literals;

template <auto load>
Handle loaded(const std::filesystem::path& file) {
    auto asset = Call().run([&] { return load(file); });
    asset.file = absolute(file).lexically_normal();
    return {asset, asset.file};
}

template <class Picture, class Number>
Handle image_of(const nb::ndarray<const Number, nb::shape<-1, -1, 4>, nb::c_contig, nb::device::cpu>& pixels) {
    Picture image(
        checked_image_size(static_cast<std::int64_t>(pixels.shape(1)), static_cast<std::int64_t>(pixels.shape(0))));
    std::copy_n(pixels.data(), pixels.size(), &image.pixels[0].r);
    return {make_asset(std::move(image))};
}

nb::dict summary_of(const Handle& handle) {
    const auto* model = std::any_cast<Asset<Model>>(&handle.held);
    if (!model) fail("it is not a model");
    const ModelSummary summary = summarize(**model);
    std::vector<std::pair<std::string, float>> clips;
    clips.reserve(summary.clips.size());
    for (const auto& [name, seconds] : summary.clips) clips.emplace_back(name, seconds);
    nb::dict all;
    all["scenes"] = summary.scenes;
    all["variants"] = summary.variants;
    all["clips"] = clips;
    return all;
}

// What is not given stays as it is in the base.
SharedGeometry geometry_of(const SharedGeometry* base, const std::map<std::string, Rows<float>>& attributes,
                           const std::optional<Rows<std::uint32_t>>& indices) {
    auto geometry = base ? std::make_shared<Geometry>(*base->data) : std::make_shared<Geometry>();
    const auto take = [&]<class Item>(const char* name, std::vector<Item>& items) {
        if (attributes.contains(name)) items = items_of<Item>(attributes.at(name), name);
    };
    take("positions", geometry->positions);
    take("normals", geometry->normals);
    take("tangents", geometry->tangents);
    take("uvs", geometry->uvs[0]);
    take("colors", geometry->colors);
    if (indices) {
        if (indices->shape(1) < 1 || indices->shape(1) > 3) fail("indices: each row has 1, 2 or 3 of them");
        geometry->topology = std::array{Topology::points, Topology::lines, Topology::triangles}[indices->shape(1) - 1];
        geometry->indices.assign(indices->data(), indices->data() + indices->size());
    }
    check_geometry(*geometry);
    return {geometry};
}

std::map<std::string, Array> arrays_of(nb::pointer_and_handle<SharedGeometry> self) {
    const Geometry& geometry = *self.p->data;
    std::map<std::string, Array> arrays;
    const auto add = [&](const char* name, const auto& items) {
        if (!items.empty()) arrays[name] = view_of(items, {items.size()}, self.h);
    };
    add("positions", geometry.positions);
    add("normals", geometry.normals);
    add("tangents", geometry.tangents);
    add("uvs", geometry.uvs[0]);
    add("colors", geometry.colors);
    const std::size_t corners = corners_of(geometry.topology);
    arrays["indices"] = view_of(geometry.indices, {geometry.indices.size() / corners, corners}, self.h);
    return arrays;
}

}  // namespace

void bind_assets(nb::module_& module) {
    nb::class_<Handle>(module, "Handle")
        .def("__init__", [](Handle* self, Entity entity) { new (self) Handle{entity}; })
        .def_prop_ro("file", [](const Handle& self) { return self.file.string(); })
        .def_prop_ro("entity",
                     [](const Handle& self) {
                         const auto* entity = std::any_cast<Entity>(&self.held);
                         return entity ? std::optional(*entity) : std::nullopt;
                     })
        .def_prop_ro("is_panorama", [](const Handle& self) { return self.held.type() == typeid(Asset<HdrImage>); })
        .def_prop_ro("is_model", [](const Handle& self) { return self.held.type() == typeid(Asset<Model>); })
        .def_prop_ro("is_image", [](const Handle& self) { return self.held.type() == typeid(Asset<Image>); })
        .def("summary", &summary_of);
    module.def("load_model", &loaded<load_model>);
    module.def("load_image", &loaded<load_image>);
    module.def("load_hdr_image", &loaded<load_hdr_image>);
    module.def("image_of", &image_of<Image, std::uint8_t>);
    module.def("hdr_image_of", &image_of<HdrImage, float>);

    nb::class_<SharedGeometry>(module, "Geometry")
        .def("arrays", &arrays_of)
        .def("with_tangents", [](const SharedGeometry& self) {
            auto copy = std::make_shared<Geometry>(*self.data);
            Call().run([&] { generate_tangents(*copy); });
            return SharedGeometry{copy};
        });
    module.def("geometry_of", &geometry_of, "base"_a.none(), "attributes"_a, "indices"_a.none());
}

}  // namespace lambent::python
