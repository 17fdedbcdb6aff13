// What a render gives, and its files.
#include "assets/images/codecs.h"
#include "assets/training/formats.h"
#include "cli/saving.h"
#include "cli/values.h"
#include "values.h"

namespace lambent::python {
namespace {

namespace fs = std::filesystem;
using OwnFrame = nb::pointer_and_handle<Frame>;

std::map<std::string, Array> arrays_of(OwnFrame self) {
    const Frame& frame = *self.p;
    std::map<std::string, Array> arrays;
    const auto add = [&](const char* name, const auto& image) {
        if (!image.pixels.empty()) arrays[name] = view_of(image, self.h);
    };
    add("image", frame.image);
    add("image", frame.image16);
    add("image", frame.pq);
    add("image", frame.radiance);
    const Channels& channels = frame.channels;
    add("depth", channels.depth);
    add("normal", channels.normal);
    add("position", channels.position);
    add("albedo", channels.albedo);
    add("id", channels.id);
    add("material", channels.material);
    add("uv", channels.uv);
    add("motion", channels.motion);
    add("class", channels.category);
    return arrays;
}

auto describe(const Mask& mask, nb::handle owner) {
    return std::tuple(mask.corner, view_of(mask.inside, owner), mask.pixels);
}

nb::dict describe(const ObjectLabel& label, nb::handle owner) {
    nb::list keypoints;
    for (const auto& [name, parent, position, pixel, sight] : label.keypoints)
        keypoints.append(nb::make_tuple(name, parent, position, pixel, std::to_underlying(sight)));
    nb::dict all;
    all["id"] = label.id;
    all["entity"] = label.entity;
    all["name"] = label.name;
    all["category"] = label.category;
    all["visible"] = describe(label.visible, owner);
    all["amodal"] = describe(label.amodal, owner);
    all["world_from_object"] = array_of(label.world_from_rigid);
    all["scale"] = label.scale;
    all["center"] = label.box.center();
    all["size"] = 2.0 * label.box.half_size();
    all["corners"] = label.corners;
    all["keypoints"] = keypoints;
    return all;
}

TrainingSet set_of(const std::string& format, const fs::path& place) {
    return {cli::parse_set_format(format), place};
}

}  // namespace

void bind_frames(nb::module_& module) {
    nb::class_<Frame>(module, "Frame")
        .def("arrays", &arrays_of)
        .def_ro("exposure", &Frame::ev)
        .def("classes", [](const Frame& self) { return self.channels.classes; })
        .def("materials", [](const Frame& self) { return self.channels.materials; })
        .def("objects",
             [](const Frame& self) {
                 std::vector<std::pair<Entity, std::size_t>> objects;
                 objects.reserve(self.channels.objects.size());
                 for (const SeenObject& object : self.channels.objects)
                     objects.emplace_back(object.entity, object.copy);
                 return objects;
             })
        .def("camera",
             [](const Frame& self) {
                 const Labels& labels = self.labels;
                 return std::tuple(labels.size.width, labels.size.height, labels.intrinsics,
                                   array_of(labels.camera_from_world));
             })
        .def(
            "labels",
            [](OwnFrame self) {
                std::vector<nb::dict> labels;
                labels.reserve(self.p->labels.objects.size());
                for (const ObjectLabel& label : self.p->labels.objects) labels.push_back(describe(label, self.h));
                return labels;
            },
            nb::sig("def labels(self) -> list[dict[str, typing.Any]]"))
        .def("png",
             [](const Frame& self) {
                 const Image image = cli::plain_picture(self);
                 const Bytes png = image.pixels.empty() ? Bytes() : Call().run([&] { return encode_png(image); });
                 return nb::bytes(png.data(), png.size());
             })
        .def("save", [](const Frame& self, const fs::path& file, double dpi,
                        int quality) { Call().run([&] { cli::save_picture(self, file, {dpi, quality}); }); })
        .def("save_channel", [](const Frame& self, const std::string& name, const fs::path& file) {
            Call().run([&] { save_channel(self.channels, cli::parse_channel(name), file); });
        });

    module.def("set_files", [](const std::string& format, const fs::path& place, std::size_t number) {
        const TrainingSet set = set_of(format, place);
        std::vector files = set.files_of(number);
        files.push_back(set.picture_of(number));
        files.append_range(bop_masks(set, number));
        return files;
    });
    module.def("add_to_set", [](const std::string& format, const fs::path& place, std::size_t number,
                                const Frame& frame, bool overwrites) {
        const TrainingSet set = set_of(format, place);
        Call(cli::guarding(set, overwrites)).run([&] { set.add(number, frame.image, frame.labels, frame.channels); });
    });
    module.def("finish_set",
               [](const std::string& format, const fs::path& place, const std::vector<std::string>& classes,
                  std::size_t end, const std::set<std::size_t>& left_out, bool overwrites) {
                   const TrainingSet set = set_of(format, place);
                   const auto belongs = [&](std::size_t number) { return number < end && !left_out.contains(number); };
                   return Call(cli::guarding(set, overwrites)).run([&] { return set.finish(classes, belongs); });
               });
}

}  // namespace lambent::python
