// Drawing scenes, and the command line's jobs.
#include <nanobind/stl/variant.h>

#include <mutex>
#include <ranges>

#include "cli/json_files.h"
#include "cli/sequence.h"
#include "cli/staging.h"
#include "cli/values.h"
#include "cli/worker.h"
#include "core/clock.h"
#include "lambent/physics.h"
#include "scene/tables.h"
#include "values.h"

namespace lambent::python {
namespace {

using namespace nb::literals;
using SharedRenderer = Shared<Renderer>;
using Settle = decltype(&settle);

Size size_of(const glm::uvec2& sides) {
    return {sides.x, sides.y};
}

template <class T>
T decoded(const nb::dict& values, const Scene& scene, T out = {}) {
    Handles handles;
    References references{.scene = scene, .handles = &handles};
    Codec<T>::decode(out, to_json(values, handles), {}, references);
    return out;
}

template <class T>
nb::object encoded(const T& value) {
    const Scene blank;
    References references{blank};
    return from_json(Codec<T>::encode(value, references));
}

auto encoded(const Viewpoint& viewpoint) {
    return std::pair(encoded(viewpoint.pose), encoded(viewpoint.camera));
}

// An entity that has a camera, or none for the default view, or a pose and a camera.
using Eye = std::variant<Entity, std::pair<nb::dict, nb::dict>>;

void warn_of_overruled(const Frame& frame) {
    for (const Overrule& one : frame.overruled) {
        if (!one.was_default) warn(text("{}={} was not used: {}", one.key, one.wanted, one.reason));
    }
}

std::vector<Frame> render(SharedRenderer& self, SharedScene& shared, const std::vector<Eye>& eyes,
                          const glm::uvec2& size, const std::string& output, const std::vector<std::string>& channels,
                          bool labels, const std::vector<std::string>& classes, bool in_motion, bool cut,
                          const std::optional<std::string>& quality, const nb::dict& settings,
                          const std::optional<nb::callable>& on_progress) {
    Call call;
    const auto renderer = self.borrow();
    const auto scene = shared.borrow();
    RenderOptions options{.size = size_of(size),
                          .output = output == "linear" ? Output::linear
                                    : output == "none" ? Output::none
                                                       : Output::display,
                          .in_motion = in_motion,
                          .cut = cut,
                          .stop = call.stop.get_token(),
                          .is_16_bit = output == "display16",
                          .labels = labels,
                          .classes = classes};
    for (const std::string& name : channels) options.channels.push_back(cli::parse_channel(name));
    options.on_progress = [&](float done) {
        call.poll();
        if (on_progress) call.in_python([&] { (*on_progress)(done); });
    };
    if (quality || !settings.empty()) {
        Settings own = scene->settings;
        if (quality) apply_quality(own, cli::parse_quality(*quality));
        options.settings = decoded(settings, *scene, own);
    }

    std::vector<Viewpoint> viewpoints(eyes.size());
    for (const auto& [eye, viewpoint] : std::views::zip(eyes, viewpoints)) {
        if (const auto* given = std::get_if<1>(&eye))
            viewpoint = {decoded<Transform>(given->first, *scene), decoded<Camera>(given->second, *scene)};
    }
    return call.run([&] {
        std::vector<Frame> frames;
        // Left to find the scene's own camera, the renderer can follow it while its shutter is open.
        if (eyes.size() == 1 && eyes[0].index() == 0 && !std::get<Entity>(eyes[0])) {
            frames.push_back(renderer->render(*scene, options));
        } else {
            for (const auto& [eye, viewpoint] : std::views::zip(eyes, viewpoints)) {
                if (const auto* camera = std::get_if<Entity>(&eye))
                    viewpoint = viewpoint_of(*scene, options.size, *camera);
            }
            frames = renderer->render_views(*scene, viewpoints, options);
        }
        if (!frames.empty() && !quality) warn_of_overruled(frames[0]);
        return frames;
    });
}

nb::tuple cast_rays(SharedRenderer& self, SharedScene& shared, const Rows<double>& origins,
                    const Rows<float>& directions, float reach) {
    std::vector<SceneRay> rays;
    for (const auto& [origin, direction] :
         std::views::zip(items_of<DVec3>(origins, "origins"), items_of<Vec3>(directions, "directions")))
        rays.push_back({origin, direction, reach});
    const auto renderer = self.borrow();
    const std::vector<SceneHit> hits = with_scene(shared, [&](Scene& scene) { return renderer->cast(scene, rays); });
    const auto column = [&](auto member) {
        return array_of(std::vector(std::from_range, hits | std::views::transform(member)), {hits.size()});
    };
    return nb::make_tuple(column([](const SceneHit& hit) { return hit.entity.id; }), column(&SceneHit::copy),
                          column(&SceneHit::distance), column(&SceneHit::point), column(&SceneHit::normal));
}

// Physics is loaded only for a job that settles.
cli::Arguments batch_for(Call& call, const std::optional<nb::capsule>& physics) {
    cli::Arguments batch;
    batch.stop = call.stop.get_token();
    batch.knows_all_inputs = false;
    if (!physics) return batch;
    batch.physics = [&call, run = reinterpret_cast<Settle>(physics->data())](Scene& scene, double seconds) {
        run(scene, seconds, [&] { call.check(); });
    };
    return batch;
}

// A job's one picture, with no file.
Frame render_job(SharedRenderer& self, const std::string& line, const std::vector<std::string>& classes,
                 const std::optional<nb::capsule>& physics) {
    Call call;
    const auto renderer = self.borrow();
    cli::Arguments batch = batch_for(call, physics);
    batch.classes = classes;
    return call.run([&] {
        const cli::Job job(cli::read_job(line, batch));
        if (job.is_sequence) cli::refuse("this gives one picture; for a sequence, see Renderer.render_views");
        cli::Panoramas panoramas;
        cli::Sequence sequence(job, stage_scene(job.arguments, panoramas));
        return sequence.start(*renderer, 0, [&](float /*done*/) { call.poll(); })();
    });
}

// Writes a job's files, and gives its entry of the report. An error that is not the input's own is thrown.
std::string run_job(SharedRenderer& self, const std::string& line, const std::optional<nb::capsule>& physics,
                    bool skips_existing, bool overwrites) {
    using enum cli::Event::Kind;
    Call call;
    const auto renderer = self.borrow();
    cli::Arguments batch = batch_for(call, physics);
    batch.skips_existing = skips_existing;
    batch.overwrites = overwrites;
    return call.run([&] {
        std::vector<cli::Job> jobs = plan_jobs(batch, {&line, 1});
        cli::Outcome outcome(jobs[0]);
        const double start_ms = now_ms();
        std::mutex mutex;
        const auto take = [&](const cli::Event& event) {
            call.poll();
            const std::scoped_lock lock(mutex);
            outcome.count(event);
            outcome.seconds = (now_ms() - start_ms) / 1000.0;
            if (event.kind == warning) outcome.add_warning(event.text);
            if (outcome.error) return;
            if (event.kind == failed)
                outcome.error.emplace(outcome.named(event.text), static_cast<Error::Kind>(event.count));
            if (event.kind == progress && outcome.seconds > jobs[0].arguments.time_limit.value_or(INFINITY)) {
                outcome.error.emplace(outcome.named("it ran past its time limit"));
                call.stop.request_stop();
            }
        };
        cli::work(batch, jobs, std::array{0uz}, take, &*renderer);
        if (outcome.error && outcome.error->kind() == Error::Kind::device) throw Error(*outcome.error);
        return report_of(outcome);
    });
}

nb::dict describe(const DeviceInfo& device) {
    nb::dict all;
    all["name"] = device.name;
    all["driver"] = device.driver;
    all["backend"] = device.backend;
    all["is_cpu"] = device.is_cpu;
    all["features"] = device.features;
    all["missing"] = device.missing;
    return all;
}

}  // namespace

void bind_renderer(nb::module_& module) {
    nb::class_<SharedRenderer>(module, "Renderer")
        .def("__init__",
             [](SharedRenderer* self, const std::string& device, const std::string& backend, bool validate) {
                 const RendererOptions options{device, validate, backend, /*tunes_malloc=*/false};
                 new (self) SharedRenderer(Call().run([&] { return std::make_unique<Renderer>(options); }));
             })
        .def("device", [](SharedRenderer& self) { return describe(self.borrow()->device()); })
        .def("render", &render, "scene"_a, "eyes"_a, "size"_a, "output"_a, "channels"_a, "labels"_a, "classes"_a,
             "in_motion"_a, "cut"_a, "quality"_a.none(), "settings"_a, "on_progress"_a.none())
        .def("cast", &cast_rays)
        .def("render_job", &render_job, "line"_a, "classes"_a, "physics"_a.none())
        .def("run_job", &run_job, "line"_a, "physics"_a.none(), "skips_existing"_a, "overwrites"_a);

    module.def("check_jobs",
               [](const std::vector<std::string>& lines) { Call().run([&] { cli::plan_jobs({}, lines); }); });
    module.def("list_devices", [] {
        return std::vector(std::from_range, Call().run(&list_devices) | std::views::transform(describe));
    });
    module.def("set_thread_count", &set_thread_count);
    module.def("transform_of", [](const std::array<DVec4, 4>& rows) {
        return encoded(Transform::from_matrix(transpose(std::bit_cast<DMat4>(rows))));
    });
    module.def("look_at", [](const DVec3& eye, const DVec3& target) { return encoded(look_at(eye, target)); });
    module.def("frame_scene", [](SharedScene& shared, const glm::uvec2& size, double azimuth, double elevation,
                                 double padding, float fov, bool all_round) {
        const Framing framing{azimuth, elevation, padding, fov, all_round};
        return encoded(with_scene(shared, [&](Scene& scene) { return frame_scene(scene, size_of(size), framing); }));
    });
}

}  // namespace lambent::python
