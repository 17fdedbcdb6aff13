// lambent._core. The package's Python code gives it its public face.
#include "lambent/root_folder.h"
#include "values.h"

// NOLINTNEXTLINE(performance-unnecessary-value-param): the macro's
NB_MODULE(_core, module) {
    using namespace lambent;
    using namespace lambent::python;

    nb::set_leak_warnings(false);  // a notebook may well hold a scene until the end
    nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
        try {
            std::rethrow_exception(thrown);
        } catch (const Error& error) {
            const nb::object raised = nb::module_::import_("lambent.errors")
                                          .attr("error_of")(std::to_underlying(error.kind()), nb::bytes(error.what()));
            PyErr_SetObject(raised.type().ptr(), raised.ptr());
        }
    });
    module.attr("VERSION") = LAMBENT_VERSION;
    module.attr("NO_ENTITY") = Entity{}.id;
    module.def("refuse_after_fork", &refuse_after_fork);
    module.def("set_root_folder", &set_root_folder);
    module.def("can_run_physics", [] {
#ifdef __x86_64__
        return __builtin_cpu_supports("x86-64-v3") != 0;
#else
        return true;
#endif
    });
    bind_assets(module);
    bind_scene(module);
    bind_fields(module);
    bind_frames(module);
    bind_renderer(module);
}
