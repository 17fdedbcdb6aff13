// Times the generated scenes, each in a process of its own, so that its peak memory and its first frame are its own.
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstdio>
#include <span>
#include <utility>

#include "lambent/lambent.h"
#include "scenes.h"

namespace lambent::bench {
namespace {

struct Subject {
    const char* name;
    Scene (*make)();
    bool casts_rays = false;
    void (*run)(const RendererOptions&) = nullptr;  // for one that is no scene
};

constexpr Subject subjects[] = {
    {"materials", material_study},
    {"city-2k", [] { return city(2'000); }},
    {"city-20k", [] { return city(20'000); }},
    {"city-200k", [] { return city(200'000); }},
    {"city-1m", [] { return city(1'000'000); }},
    {"dense", boulders},
    {"panes", panes},
    {"crowd", crowd},
    {"lights-256", [] { return lamps(256, false); }},
    {"lights-4k", [] { return lamps(4'096, false); }},
    {"lights-65k", [] { return lamps(65'536, false); }},
    {"shadows-64", [] { return lamps(64, true); }},
    {"splats-1m", [] { return splats(1'000'000); }},
    {"splats-5m", [] { return splats(5'000'000); }},
    {"fx-none", [] { return gallery({}); }},
    {"fx-ssao", [] { return gallery({{"ssao.enabled", "true"}}); }},
    {"fx-ssr", [] { return gallery({{"reflections.mode", "screen"}}); }},
    {"fx-bloom", [] { return gallery({{"bloom.enabled", "true"}}); }},
    {"fx-dof", [] { return gallery({{"depth_of_field.enabled", "true"}}); }},
    {"fx-taa", [] { return gallery({{"antialiasing", "taa"}}); }},
    {"fx-upscale", [] { return gallery({{"antialiasing", "taa"}, {"render_scale", "0.5"}}); }},
    {"gi-occlusion", [] { return gallery({{"sky.occlusion", "true"}}); }},
    {"gi-reflections", [] { return gallery({{"reflections.mode", "rays"}}); }},
    {"gi-hybrid", [] { return gallery({{"reflections.mode", "hybrid"}}); }},
    {"gi-surfels", [] { return gallery({{"gi.enabled", "true"}}); }},
    {"gi-rays", [] { return gallery({{"gi.enabled", "true"}, {"gi.gather", "rays"}}); }},
    {"cuts", cut_gallery},
    {"particles", fountain},
    {"glass-maps", [] { return glassware({}); }},
    {"glass-rays", [] { return glassware({{"shadows.method", "rays"}}); }},
    {"glass-economy", [] { return glassware({{"shadows.method", "rays"}, {"shadows.economy", "true"}}); }},
    {"glass-caustics", [] { return glassware({{"caustics.enabled", "true"}}); }},
    {"2d-sprites", [] { return sprites(100'000); }},
    {"2d-tiles-100", [] { return tiles(100); }},
    {"2d-tiles-1000", [] { return tiles(1000); }},
    {"2d-lights", [] { return torches(64, 0); }},
    {"2d-shadows", [] { return torches(64, 1000); }},
    {"2d-hud", [] { return with_hud(tiles(100)); }},
    {"rays-spheres", [] { return gallery({}); }, true},
    {"rays-city", [] { return city(2'000); }, true},
    {"rays-crowd", crowd, true},
    {"agent", nullptr, false, time_agent},
    {"prefabs-1k", nullptr, false, [](const RendererOptions&) { time_prefabs(1'000); }},
    {"prefabs-10k", nullptr, false, [](const RendererOptions&) { time_prefabs(10'000); }},
    {"joints-1k", nullptr, false, [](const RendererOptions&) { time_joints(1'000); }},
    {"joints-10k", nullptr, false, [](const RendererOptions&) { time_joints(10'000); }},
    {"reload", nullptr, false, time_reloads},
    {"thumbnails", nullptr, false, time_thumbnails},
    {"views", nullptr, false, time_views},
};

constexpr const char* usage = R"(usage: lambent_bench [SCENE...] [KEY=VALUE...] [OPTION...]

  SCENE            a scene's name or the start of it; by default, all
  KEY=VALUE        a setting, as `lambent settings` lists them
  --frames=N       how many frames to time; 15 by default
  --device=NAME    auto, cpu, gpu, or a part of a device's name
  --save=FOLDER    also save a picture of each scene there

scenes:)";

struct Request {
    std::vector<Subject> subjects;
    std::vector<std::pair<std::string, std::string>> settings;
    int frames = 15;
    RendererOptions renderer;
    std::filesystem::path folder;
};

struct Result {
    double load_ms = 0.0;  // generating the scene, and its first update
    double first_frame_ms = 0.0;
    double frame_ms = 0.0;
    FrameStats::Count triangles;
    long peak_mib = 0;
};

[[noreturn]] void refuse(const std::string& cause) {
    std::string message = cause + "\n\n" + usage;
    for (const Subject& subject : subjects) message.append(" ").append(subject.name);
    throw Error(message, Error::Kind::usage);
}

void choose(Request& request, const std::string& start) {
    const std::size_t before = request.subjects.size();
    const bool is_whole = std::ranges::contains(subjects, start, &Subject::name);
    std::ranges::copy_if(subjects, std::back_inserter(request.subjects), [&](const Subject& subject) {
        return is_whole ? subject.name == start : std::string_view(subject.name).starts_with(start);
    });
    if (request.subjects.size() == before) refuse("no scene or option is named \"" + start + "\"");
}

int frame_count(const std::string& digits) {
    int count = 0;
    const char* end = digits.data() + digits.size();
    if (std::from_chars(digits.data(), end, count).ptr != end || count < 1) refuse("--frames takes a count above 0");
    return count;
}

Request parse(std::span<char*> words) {
    Request request;
    for (const std::string word : words) {
        const std::size_t equals = word.find('=');
        const std::string key = word.substr(0, equals);
        const std::string value = word.substr(equals + 1);
        if (equals == std::string::npos) {
            choose(request, word);
        } else if (key == "--frames") {
            request.frames = frame_count(value);
        } else if (key == "--device") {
            request.renderer.device = value;
        } else if (key == "--save") {
            request.folder = value;
        } else {
            request.settings.emplace_back(key, value);
        }
    }
    if (request.subjects.empty()) choose(request, "");
    return request;
}

long peak_mib() {
    rusage used{};
    getrusage(RUSAGE_SELF, &used);
    return used.ru_maxrss / 1024;
}

Result measure(const Subject& subject, const Request& request) {
    if (subject.run) {
        subject.run(request.renderer);
        return {};
    }
    if (subject.casts_rays) {
        time_rays(subject.name, subject.make, request.renderer);
        return {};
    }
    const auto start = std::chrono::steady_clock::now();
    Scene scene = subject.make();
    for (const auto& [key, value] : request.settings) scene.assign(key, value);
    scene.update();
    const std::chrono::duration<double, std::milli> load = std::chrono::steady_clock::now() - start;

    Renderer renderer(request.renderer);
    const Benchmark timed = run_benchmark(renderer, scene, {}, request.frames);
    const Result result{load.count(), timed.first_frame_ms, timed.median_ms, timed.stats.triangles, peak_mib()};
    std::printf("== %s: %s\n", subject.name, timed.table().c_str());
    if (!request.folder.empty()) {
        std::filesystem::create_directories(request.folder);
        save_image(renderer.render(scene, {.in_motion = true}).image,
                   request.folder / (subject.name + std::string(".png")));
    }
    return result;
}

// Returns an exit status.
int reporting_errors(const std::function<int()>& work) {
    try {
        return work();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "lambent_bench: %s\n", error.what());
        const auto* ours = dynamic_cast<const Error*>(&error);
        return std::to_underlying(ours ? ours->kind() : Error::Kind::input);
    }
}

int in_child_process(const std::function<int()>& work) {
    const pid_t child = fork();
    if (child == 0) std::exit(reporting_errors(work));
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0) throw Error("cannot start a process");
    if (!WIFEXITED(status)) throw Error("a scene's process ended on signal " + std::to_string(WTERMSIG(status)));
    return WEXITSTATUS(status);
}

int run(const Request& request) {
    const std::size_t count = request.subjects.size();
    void* shared = mmap(nullptr, count * sizeof(Result), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) throw Error("out of memory");
    const std::span results(static_cast<Result*>(shared), count);
    for (std::size_t i = 0; i < count; ++i) {
        const int status = in_child_process([&] {
            results[i] = measure(request.subjects[i], request);
            return 0;
        });
        if (status != 0) return status;
    }

    std::printf("%-10s %9s %9s %9s %12s %12s %9s\n", "scene", "load ms", "first ms", "frame ms", "triangles", "in view",
                "peak MiB");
    for (std::size_t i = 0; i < count; ++i) {
        const Result& result = results[i];
        if (result.frame_ms == 0.0) continue;
        std::printf("%-10s %9.0f %9.0f %9.1f %12zu %12zu %9ld\n", request.subjects[i].name, result.load_ms,
                    result.first_frame_ms, result.frame_ms, result.triangles.submitted, result.triangles.in_view,
                    result.peak_mib);
    }
    return 0;
}

}  // namespace
}  // namespace lambent::bench

int main(int count, char** words) {
    using namespace lambent::bench;
    return reporting_errors([&] { return run(parse({words + 1, words + count})); });
}
