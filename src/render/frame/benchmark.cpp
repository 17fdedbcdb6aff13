#include "lambent/benchmark.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/clock.h"
#include "core/files.h"
#include "core/json.h"
#include "core/text.h"

namespace lambent {
namespace {

using Pass = FrameStats::Pass;

constexpr int warm_up_frames = 2;  // after the first
constexpr int traced_frames = 8;
constexpr double Pass::* pass_times[] = {&Pass::cpu_start_ms, &Pass::cpu_ms, &Pass::gpu_start_ms, &Pass::gpu_ms};

double median_of(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

// Turns back and forth by a degree, so that no two frames are alike and yet any number of them see the same things.
Viewpoint swayed(Viewpoint viewpoint, int frame) {
    if (viewpoint.camera.projection == Projection::pixels) {
        viewpoint.pose.translation.x += 20.0 * std::sin(0.1 * frame) / viewpoint.camera.zoom;
    } else {
        viewpoint.pose.rotation *= angleAxis(glm::radians(std::sin(0.1 * frame)), DVec3(0, 1, 0));
    }
    return viewpoint;
}

// A pass keeps its name and queue from frame to frame.
template <class Passes>
auto find_like(Passes& passes, const Pass& pass) {
    return std::ranges::find_if(
        passes, [&](const auto& other) { return other.name == pass.name && other.queue == pass.queue; });
}

// Passes that are alike become one, which starts with the first of them and lasts as long as all.
std::vector<Pass> merge_alike(const std::vector<Pass>& passes) {
    std::vector<Pass> merged;
    for (const Pass& pass : passes) {
        const auto same = find_like(merged, pass);
        if (same == merged.end()) {
            merged.push_back(pass);
        } else {
            same->cpu_ms += pass.cpu_ms;
            same->gpu_ms += pass.gpu_ms;
        }
    }
    return merged;
}

// Each pass's times, frame by frame.
class PassHistory {
public:
    void add(const FrameStats& stats) {
        for (const Pass& pass : merge_alike(stats.passes)) {
            auto entry = find_like(entries_, pass);
            if (entry == entries_.end()) entry = entries_.insert(entry, {pass.name, pass.queue});
            for (const auto& [time, samples] : std::views::zip(pass_times, entry->samples)) {
                samples.push_back(pass.*time);
            }
        }
    }

    std::vector<Pass> medians() const {
        std::vector<Pass> passes;
        for (const Entry& entry : entries_) {
            Pass& pass = passes.emplace_back(entry.name, entry.queue);
            for (const auto& [time, samples] : std::views::zip(pass_times, entry.samples)) {
                pass.*time = median_of(samples);
            }
        }
        return passes;
    }

private:
    struct Entry {
        std::string name;
        std::string queue;
        std::vector<double> samples[std::size(pass_times)];
    };
    std::vector<Entry> entries_;
};

// To a thousandth, which for milliseconds is finer than the clocks are.
Json number(auto value) {
    return std::round(1000.0 * static_cast<double>(value)) / 1000.0;
}

Json json_of(const FrameStats::Count& count) {
    return Json::Object{{"submitted", number(count.submitted)}, {"in_view", number(count.in_view)}};
}

// Named spans on named tracks, as Trace Event JSON.
class Timeline {
public:
    void add(const std::string& track, const std::string& name, double start_ms, double duration_ms) {
        const auto index = std::ranges::find(tracks_, track) - tracks_.begin();
        if (index == std::ssize(tracks_)) {
            tracks_.push_back(track);
            add_event("M", "thread_name", index, {{"args", Json::Object{{"name", track}}}});
        }
        add_event("X", name, index, {{"ts", number(1000 * start_ms)}, {"dur", number(1000 * duration_ms)}});
    }

    Json json() const { return Json::Object{{"traceEvents", events_}}; }

private:
    void add_event(const char* phase, const std::string& name, std::ptrdiff_t track, Json::Object event) {
        event.insert(event.begin(), {{"name", name}, {"ph", phase}, {"pid", 1.0}, {"tid", number(track + 1)}});
        events_.emplace_back(std::move(event));
    }

    std::vector<std::string> tracks_;
    Json::Array events_;
};

void save_text(const std::string& contents, const std::filesystem::path& file) {
    within(file.string(), [&] { write_file(file, bytes_of(contents)); });
}

}  // namespace

Benchmark run_benchmark(Renderer& renderer, Scene& scene, RenderOptions options, int frames) {
    if (frames < 1) throw Error("a benchmark needs at least one frame", Error::Kind::usage);
    const Viewpoint viewpoint = options.viewpoint ? *options.viewpoint : viewpoint_of(scene, options.size);
    const bool wants_graph = options.draws_graph;
    options.in_motion = options.times_passes = true;

    Benchmark result{.device = renderer.device().name, .size = options.size, .frames = frames};
    std::vector<double> times;
    PassHistory history;
    for (int index = 0; index <= warm_up_frames + frames; ++index) {
        options.viewpoint = swayed(viewpoint, index);
        options.draws_graph = wants_graph && index == warm_up_frames;
        const double start = now_ms();
        if (index > 0) scene.advance(1.0 / 60.0);
        Frame frame = renderer.render(scene, options);
        const double elapsed = now_ms() - start;

        if (options.draws_graph) result.graph = std::move(frame.graph);
        if (index == 0) {
            result.first_frame_ms = elapsed;
            result.overruled = std::move(frame.overruled);
            result.traced.push_back(std::move(frame.stats));
        } else if (index > warm_up_frames) {
            times.push_back(elapsed);
            history.add(frame.stats);
            if (std::ssize(times) <= traced_frames) result.traced.push_back(frame.stats);
            result.stats = std::move(frame.stats);
        }
    }
    result.median_ms = median_of(times);
    result.min_ms = std::ranges::min(times);
    result.max_ms = std::ranges::max(times);
    result.stats.passes = history.medians();
    return result;
}

std::string Benchmark::table() const {
    std::string out = text("{}, {}x{}, {} frames\n", device, size.width, size.height, frames);
    out += text("frame: median {:.2f} ms, min {:.2f}, max {:.2f}, first {:.0f}\n\n", median_ms, min_ms, max_ms,
                first_frame_ms);
    out += text("{:<32} {:<9} {:>9} {:>9}\n", "pass", "queue", "cpu ms", "gpu ms");
    for (const Pass& pass : stats.passes) {
        out += text("{:<32} {:<9} {:9.2f} {:9.2f}\n", pass.name, pass.queue, pass.cpu_ms, pass.gpu_ms);
    }
    const auto count = [](std::string_view name, const FrameStats::Count& of) {
        return text("{} of {} {}", of.in_view, of.submitted, name);
    };
    out += text("\nin view: {}, {}, {}\n", count("objects", stats.objects), count("triangles", stats.triangles),
                count("lights", stats.lights));
    if (const auto& [wanted, shadowed, reduced, redrawn] = stats.local_shadows; wanted > 0) {
        out += text("point and spot shadows: {} of {}, {} at reduced resolution, {} redrawn\n", shadowed, wanted,
                    reduced, redrawn);
    }
    if (const auto& [marched, queued, dropped] = stats.reflections; marched + queued + dropped > 0)
        out += text("reflections: {} marched, {} traced, {} dropped\n", marched, queued, dropped);
    if (stats.surfels > 0) out += text("{} surfels\n", stats.surfels);
    if (stats.csg_overflows > 0)
        out += text("{} pixels have more faces behind a cut than there is room for\n", stats.csg_overflows);
    out += text("{} batches, {} draws of {} instances, {:.1f} MiB on the device\n", stats.batches, stats.draws,
                stats.instances, static_cast<double>(stats.device_bytes) / (1 << 20));
    if (!overruled.empty()) out += "\nsettings that were not used:\n";
    for (const Overrule& each : overruled) out += text("  {}={}: {}\n", each.key, each.wanted, each.reason);
    return out;
}

std::string Benchmark::json() const {
    Json::Array passes;
    for (const Pass& pass : stats.passes) {
        passes.emplace_back(Json::Object{{"name", pass.name},
                                         {"queue", pass.queue},
                                         {"cpu_start_ms", number(pass.cpu_start_ms)},
                                         {"cpu_ms", number(pass.cpu_ms)},
                                         {"gpu_start_ms", number(pass.gpu_start_ms)},
                                         {"gpu_ms", number(pass.gpu_ms)}});
    }
    const Json::Object frame_ms{{"median", number(median_ms)},
                                {"min", number(min_ms)},
                                {"max", number(max_ms)},
                                {"first", number(first_frame_ms)}};
    const auto& [wanted, shadowed, reduced, redrawn] = stats.local_shadows;
    const Json::Object local_shadows{{"wanted", number(wanted)},
                                     {"shadowed", number(shadowed)},
                                     {"reduced", number(reduced)},
                                     {"redrawn", number(redrawn)}};
    const auto& [marched, queued, dropped] = stats.reflections;
    const Json::Object reflections{
        {"marched", number(marched)}, {"traced", number(queued)}, {"dropped", number(dropped)}};
    Json::Array overrules;
    for (const Overrule& each : overruled)
        overrules.emplace_back(
            Json::Object{{"key", each.key}, {"wanted", each.wanted}, {"used", each.used}, {"reason", each.reason}});
    const Json report = Json::Object{{"frame_ms", frame_ms},
                                     {"device", device},
                                     {"size", Json::Array{number(size.width), number(size.height)}},
                                     {"frames", number(frames)},
                                     {"passes", passes},
                                     {"overruled", overrules},
                                     {"objects", json_of(stats.objects)},
                                     {"triangles", json_of(stats.triangles)},
                                     {"lights", json_of(stats.lights)},
                                     {"local_shadows", local_shadows},
                                     {"particles", number(stats.particles)},
                                     {"reflections", reflections},
                                     {"surfels", number(stats.surfels)},
                                     {"csg_overflows", number(stats.csg_overflows)},
                                     {"extra_views", number(stats.extra_views)},
                                     {"batches", number(stats.batches)},
                                     {"draws", number(stats.draws)},
                                     {"instances", number(stats.instances)},
                                     {"device_bytes", number(stats.device_bytes)}};
    return report.dump() + "\n";
}

std::string Benchmark::trace() const {
    Timeline timeline;
    double start = 0.0;
    for (const auto& [index, frame] : std::views::enumerate(traced)) {
        timeline.add("frames", index == 0 ? "first frame" : text("frame {}", index), start, frame.total_ms);
        for (const Pass& pass : frame.passes) {
            timeline.add("host", pass.name, start + pass.cpu_start_ms, pass.cpu_ms);
            if (pass.queue != "host")
                timeline.add(pass.queue + " queue", pass.name, start + pass.gpu_start_ms, pass.gpu_ms);
        }
        start += frame.total_ms;
    }
    return timeline.json().dump() + "\n";
}

void Benchmark::save_graph(const std::filesystem::path& file) const {
    save_text(graph, file);
}

void Benchmark::save_trace(const std::filesystem::path& file) const {
    save_text(trace(), file);
}

}  // namespace lambent
