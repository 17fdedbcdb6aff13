// The tree of entities, and what a scene's fields do not reach.
#include <ranges>

#include "cli/values.h"
#include "core/fields.h"
#include "lambent/lambent.h"
#include "scene/pose.h"
#include "values.h"

namespace lambent::python {
namespace {

// A member of Scene that is quick, and needs no other thread.
template <class Result, class... Arguments>
auto quickly(Result (Scene::*member)(Arguments...)) {
    return [=](SharedScene& self, Arguments... arguments) { return (*self.borrow().*member)(std::move(arguments)...); };
}
template <class Result, class... Arguments>
auto quickly(Result (Scene::*member)(Arguments...) const) {
    return [=](SharedScene& self, Arguments... arguments) { return (*self.borrow().*member)(arguments...); };
}

// Models unfold, and places follow from transforms, only in an update. No caller need think of that.
auto updated(SharedScene& shared, const auto& ask) {
    return with_scene(shared, [&](Scene& scene) {
        scene.update();
        return ask(scene);
    });
}

// By its vertices, since a turned box is much larger. For many copies that would take too long.
Bounds tight_bounds(const Scene& scene, Entity mesh) {
    const MeshPose& pose = pose_of(scene, mesh);
    if (count_copies(scene, mesh) > 1) return pose.world_bounds;
    Bounds bounds;
    for (const PartPose& part : pose.parts) {
        const std::vector<Vec3> points =
            deformed_positions(*part.source->geometry, scene.get<Mesh>(mesh)->morph_weights,
                               std::span(pose.part_from_bind).first(part.skinned ? pose.part_from_bind.size() : 0));
        for_each_copy(scene, mesh, part, [&](const Copy& copy) {
            for (const Vec3& point : points) bounds.add(DVec3(copy.world_from_part * DVec4(point, 1.0)));
        });
    }
    return bounds;
}

Bounds bounds_below(const Scene& scene, Entity top) {
    if (!top) return scene.bounds();
    Bounds bounds;
    for (std::vector open{top}; !open.empty();) {
        const Entity entity = open.back();
        open.pop_back();
        if (scene.get<Mesh>(entity) && scene.is_visible(entity)) bounds.add(tight_bounds(scene, entity));
        open.append_range(scene.children(entity));
    }
    return bounds;
}

void set_instances(SharedScene& self, Entity entity, const Rows<double>& translations, const Rows<double>& rotations,
                   const Rows<float>& scales, const Rows<float>& colors) {
    std::vector<Instance> items;
    for (const auto& [translation, rotation, scale, color] :
         std::views::zip(items_of<DVec3>(translations, "translations"), items_of<DVec4>(rotations, "rotations"),
                         items_of<Vec3>(scales, "scales"), items_of<Vec4>(colors, "colors"))) {
        const DQuat turn = decode_rotation(Json::Array{rotation.x, rotation.y, rotation.z, rotation.w});
        items.push_back({translation, Quat(turn), scale, color});
    }
    self.borrow()->edit<Instances>(entity).items = std::move(items);
}

}  // namespace

void bind_scene(nb::module_& module) {
    using Parts = std::vector<SharedGeometry>;
    nb::class_<SharedScene>(module, "Scene")
        .def(nb::init())
        .def("save",
             [](SharedScene& self, const std::filesystem::path& file) {
                 with_scene(self, [&](Scene& scene) { save_scene(scene, file); });
             })
        .def("create", quickly(&Scene::create))
        .def("destroy", quickly(&Scene::destroy))
        .def("contains", quickly(&Scene::contains))
        .def("name", quickly(&Scene::name))
        .def("rename", quickly(&Scene::rename))
        .def("parent", quickly(&Scene::parent))
        .def("set_parent", quickly(&Scene::set_parent))
        .def("advance", quickly(&Scene::advance))
        .def("time", quickly(&Scene::time))
        .def("update", [](SharedScene& self) { with_scene(self, [](Scene& scene) { scene.update(); }); })
        .def("find",
             [](SharedScene& self, const std::string& name, Entity below) {
                 return updated(self, [&](const Scene& scene) { return scene.find(name, below); });
             })
        .def("children",
             [](SharedScene& self, Entity entity) {
                 return updated(
                     self, [&](const Scene& scene) { return std::vector(std::from_range, scene.children(entity)); });
             })
        .def("entities",
             [](SharedScene& self) { return updated(self, [](const Scene& scene) { return scene.all<Transform>(); }); })
        .def("world_from_local",
             [](SharedScene& self, Entity entity) {
                 return array_of(updated(self, [&](const Scene& scene) { return scene.world_from_local(entity); }));
             })
        .def("bounds",
             [](SharedScene& self, Entity entity) {
                 const Bounds box = updated(self, [&](const Scene& scene) { return bounds_below(scene, entity); });
                 return box.empty() ? std::nullopt : std::optional(std::pair(box.min, box.max));
             })
        .def("parts",
             [](SharedScene& self, Entity entity) {
                 return updated(self, [&](const Scene& scene) {
                     const Mesh* mesh = scene.get<Mesh>(entity);
                     Parts parts;
                     for (std::size_t i = 0; mesh && i < mesh->parts.size(); ++i) parts.push_back({mesh->parts[i]});
                     return parts;
                 });
             })
        .def("set_parts",
             [](SharedScene& self, Entity entity, const Parts& parts) {
                 with_scene(self, [&](Scene& scene) {
                     // A Shape takes its mesh with it, in the next update.
                     if (scene.get<Shape>(entity)) {
                         scene.remove<Shape>(entity);
                         scene.update();
                     }
                     scene.edit<Mesh>(entity).parts.assign_range(parts | std::views::transform(&SharedGeometry::data));
                 });
             })
        .def("set_instances", &set_instances)
        .def("cross_fade", [](SharedScene& self, Entity entity, const std::string& clip,
                              float seconds) { self.borrow()->edit<Animator>(entity).cross_fade(clip, seconds); })
        .def("apply_quality", [](SharedScene& self, const std::string& name) {
            apply_quality(self.borrow()->settings, cli::parse_quality(name));
        });
    module.def("load_scene", [](const std::filesystem::path& file) {
        return SharedScene(Call().run([&] { return std::make_unique<Scene>(load_scene(file)); }));
    });
}

}  // namespace lambent::python
