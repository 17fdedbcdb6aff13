// lambent._physics. It is a module of its own, since Jolt needs AVX2.
#include "lambent/physics.h"

#include "calls.h"
#include "casters.h"

// NOLINTNEXTLINE(performance-unnecessary-value-param): the macro's
NB_MODULE(_physics, module) {
    using namespace lambent;
    using namespace lambent::python;
    using SharedPhysics = Shared<Physics>;

    nb::module_::import_("lambent._core");
    module.def("settler", [] { return nb::capsule(reinterpret_cast<void*>(&settle)); });
    module.def("settle", [](SharedScene& shared, double seconds) {
        Call call;
        const auto scene = shared.borrow();
        return call.run([&] { return settle(*scene, seconds, [&] { call.check(); }); });
    });
    nb::class_<SharedPhysics>(module, "Physics")
        .def(nb::init())
        .def("step",
             [](SharedPhysics& self, SharedScene& shared, double seconds) {
                 if (!(seconds >= 0.0 && seconds <= 10.0)) fail("a step takes 0 to 10 seconds, and not {}", seconds);
                 const auto physics = self.borrow();
                 std::vector<std::tuple<Entity, Entity, bool, bool, DVec3, Vec3, float>> contacts;
                 for (const Contact& one :
                      with_scene(shared, [&](Scene& scene) { return physics->update(scene, seconds); }))
                     contacts.emplace_back(one.first, one.second, one.begins, one.is_trigger, one.point, one.normal,
                                           one.speed);
                 return contacts;
             })
        .def("cast_ray", [](SharedPhysics& self, const DVec3& origin, const DVec3& direction, double distance) {
            return self.borrow()->cast_ray(origin, direction, distance).transform([](const RayHit& hit) {
                return std::tuple(hit.entity, hit.point, hit.normal, hit.distance);
            });
        });
}
