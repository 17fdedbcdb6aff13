// The commands that draw.
#include <strings.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <future>

#include "commands.h"
#include "staging.h"

namespace lambent::cli {
namespace {

struct Job {
    Scene scene;
    RenderOptions options;
    Renderer renderer;
};

// So that a long render does not end in an error that was plain before it.
void check_output(const std::filesystem::path& file) {
    const std::filesystem::path folder = file.has_parent_path() ? file.parent_path() : ".";
    if (!is_directory(folder)) throw Error(file.string() + ": there is no folder \"" + folder.string() + "\"");
    if (is_directory(file)) throw Error(file.string() + ": it is a folder");
    if (access(folder.c_str(), W_OK) != 0) throw Error(file.string() + ": its folder cannot be written to");
}

// The device starts while the files load. It is asked for last, so that bad input is reported first.
Job prepare(const Arguments& arguments) {
    for (const std::filesystem::path& file : {arguments.output, arguments.graph, arguments.trace}) {
        if (!file.empty()) check_output(file);
    }
    std::future<Renderer> renderer = std::async(std::launch::async, [&] { return Renderer(arguments.renderer); });
    Scene scene = stage_scene(arguments);
    const std::string extension = arguments.output.extension().string();
    if (scene.settings.encoding == Encoding::pq && arguments.output_kind == Output::display && !extension.empty() &&
        strcasecmp(extension.c_str(), ".png") != 0)
        throw Error(arguments.output.string() + ": the pq encoding is saved as .png", Error::Kind::usage);
    RenderOptions options{
        .size = arguments.size, .viewpoint = stage_viewpoint(scene, arguments), .output = arguments.output_kind};
    return {std::move(scene), std::move(options), renderer.get()};
}

// A bar on a terminal, for work that takes long enough to wonder about.
class Progress {
public:
    ~Progress() {
        if (shown_) std::fputs("\r\x1b[K", stderr);
    }

    void show(float done) {
        if (std::chrono::steady_clock::now() < due_ || !isatty(STDERR_FILENO)) return;
        constexpr int width = 30;
        const std::string filled(static_cast<std::size_t>(width * done), '#');
        std::fprintf(stderr, "rendering [%-*s] %3.0f%%\r", width, filled.c_str(), 100.0 * done);
        shown_ = true;
    }

private:
    std::chrono::steady_clock::time_point due_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(500);
    bool shown_ = false;
};

void render_to(const std::filesystem::path& file, Job& job) {
    Progress progress;
    RenderOptions options = job.options;
    options.on_progress = [&](float done) { progress.show(done); };
    const Frame frame = job.renderer.render(job.scene, options);
    if (options.output == Output::linear) {
        save_image(frame.radiance, file);
    } else if (job.scene.settings.encoding == Encoding::pq) {
        save_image(frame.pq, file);
    } else {
        save_image(frame.image, file);
    }
}

}  // namespace

void render(const Arguments& arguments) {
    Job job = prepare(arguments);
    render_to(arguments.output, job);
}

void bench(const Arguments& arguments) {
    Job job = prepare(arguments);
    job.options.in_motion = true;
    job.options.draws_graph = !arguments.graph.empty();
    std::vector<std::pair<Entity, Animator>> at_start;
    for (const Entity entity : job.scene.all<Animator>())
        at_start.emplace_back(entity, *job.scene.get<Animator>(entity));

    const double start = job.scene.time();
    const Benchmark result = run_benchmark(job.renderer, job.scene, job.options, arguments.frames);
    // The picture comes last, so that the benchmark's first frame is a cold one.
    if (!arguments.output.empty()) {
        job.scene.advance(start - job.scene.time());
        for (const auto& [entity, animator] : at_start) job.scene.set(entity, animator);
        job.options.cut = true;
        render_to(arguments.output, job);
    }
    if (!arguments.graph.empty()) result.save_graph(arguments.graph);
    if (!arguments.trace.empty()) result.save_trace(arguments.trace);
    std::fputs((arguments.json ? result.json() : result.table()).c_str(), stdout);
}

}  // namespace lambent::cli
