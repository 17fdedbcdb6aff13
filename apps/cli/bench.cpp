#include <cstdio>

#include "commands.h"
#include "outputs.h"
#include "saving.h"
#include "staging.h"
#include "values.h"

namespace lambent::cli {

void bench(const Arguments& arguments) {
    if (is_video(arguments.output)) refuse(arguments.output.string() + ": bench saves one picture");
    Panoramas panoramas;
    Scene scene = stage_scene(arguments, panoramas);
    for (const std::filesystem::path& file : {arguments.output, arguments.graph, arguments.trace}) {
        if (!file.empty()) check_output(file);
    }
    RenderOptions options{.size = arguments.picture_size(),
                          .viewpoint = stage_viewpoint(scene, arguments),
                          .output = arguments.output.empty() ? Output::display : output_kind_of(arguments.output),
                          .in_motion = true,
                          .draws_graph = !arguments.graph.empty()};
    Renderer renderer(arguments.renderer);
    std::vector<std::pair<Entity, Animator>> at_start;
    for (const Entity entity : scene.all<Animator>()) at_start.emplace_back(entity, *scene.get<Animator>(entity));

    const double start = scene.time();
    const Benchmark result = run_benchmark(renderer, scene, options, arguments.frames);
    // The picture comes last, so that the benchmark's first frame is a cold one.
    if (!arguments.output.empty()) {
        scene.advance(start - scene.time());
        for (const auto& [entity, animator] : at_start) scene.set(entity, animator);
        options.cut = true;
        save_picture(renderer.render(scene, options), arguments.output);
    }
    if (!arguments.graph.empty()) result.save_graph(arguments.graph);
    if (!arguments.trace.empty()) result.save_trace(arguments.trace);
    std::fputs((arguments.json ? result.json() : result.table()).c_str(), stdout);
}

}  // namespace lambent::cli
