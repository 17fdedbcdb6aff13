#include "jobs.h"

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "json_files.h"
#include "values.h"

namespace lambent::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view name_mark = "{name}";
constexpr std::uint32_t max_webp_side = 16383;
constexpr std::uint32_t max_jpeg_side = 65500;

std::string name_of(const fs::path& input) {
    return (extension_of(input.stem()) == ".scene" ? input.stem().stem() : input.stem()).string();
}

// The last run of # in a file's own name, or else nothing.
std::string_view number_mark(std::string_view pattern) {
    const std::size_t last = pattern.find_last_of("#/");
    if (last == std::string_view::npos || pattern[last] != '#') return {};
    const std::size_t first = pattern.find_last_not_of('#', last) + 1;
    return pattern.substr(first, last + 1 - first);
}

// The number goes in first, so that nothing in the name is taken for a mark.
fs::path fill(std::string pattern, const std::string& name, std::optional<std::size_t> frame) {
    if (const std::string_view mark = number_mark(pattern); frame && !mark.empty()) {
        std::string digits = std::to_string(*frame);
        digits.insert(0, mark.size() - std::min(mark.size(), digits.size()), '0');
        pattern.replace(mark.data() - pattern.data(), mark.size(), digits);
    }
    return std::views::split(pattern, name_mark) | std::views::join_with(name) | std::ranges::to<std::string>();
}

void check_formats(const Job& job) {
    const Arguments& arguments = job.arguments;
    const std::string output = arguments.output.string();
    if (is_video(output) && !job.is_sequence) refuse(output + ": a video needs --range, --turntable or --cameras");
    const Size size = job.shots.empty() ? arguments.picture_size() : job.shots[0].size;
    const std::string extension = extension_of(output);
    const std::uint32_t limit = extension == ".webp"           ? max_webp_side
                                : extension.starts_with(".jp") ? max_jpeg_side
                                                               : ~0u;
    if (std::max(size.width, size.height) > limit)
        refuse(output + ": this format holds at most " + std::to_string(limit) + " pixels a side");

    std::vector<fs::path> patterns(std::from_range, std::views::values(arguments.channels));
    patterns.append_range(std::array{arguments.objects, is_video(output) ? "" : arguments.output});
    for (const fs::path& pattern : patterns) {
        if (job.frame_count > 1 && !pattern.empty() && number_mark(pattern.native()).empty())
            refuse(pattern.string() + ": the frames need a place for their numbers, as in frame_####.png");
    }
}

void check_collisions(std::span<const Job> jobs, const Arguments& arguments) {
    std::unordered_map<std::string, std::pair<const Job*, bool>> users;  // with whether it writes
    const fs::path here = fs::current_path();
    const auto key_of = [&](const fs::path& file) { return (here / file).lexically_normal().string(); };
    const auto describe = [](const Job* job) { return job ? job->arguments.input.string() : "the batch"; };
    const auto claim = [&](const fs::path& file, const Job* job) {
        const auto [other, is_new] = users.try_emplace(key_of(file), job, true);
        if (is_new) return;
        const auto [first, writes] = other->second;
        refuse(file.string() + (!writes ? " is an input, and would be overwritten"
                                : first == job
                                    ? " would be written twice"
                                    : " would be written for both " + describe(first) + " and " + describe(job)));
    };
    users[key_of(arguments.jobs)] = {nullptr, false};
    for (const Job& job : jobs) {
        for (const fs::path& read : {job.arguments.input, job.arguments.cameras, job.arguments.panorama})
            users[key_of(read)] = {&job, false};
    }
    if (!arguments.report.empty()) claim(arguments.report, nullptr);
    for (const Job& job : jobs) {
        for (std::size_t frame = 0; frame < job.frame_count; ++frame) {
            FrameFiles files = job.files_of(frame);
            if (frame > 0 && is_video(files.picture)) files.picture.clear();
            for (const fs::path& file : files.all()) claim(file, &job);
        }
    }
}

// Frames are dealt out in turn, so that the shards finish together. A video goes whole to one.
void share_out(std::span<Job> jobs, const Arguments& arguments) {
    const auto is_there = [](const fs::path& file) {
        std::error_code error;
        return is_regular_file(file, error) && file_size(file, error) > 0;
    };
    std::size_t turn = 0;
    for (Job& job : jobs) {
        const std::size_t step = is_video(job.arguments.output) ? job.frame_count : 1;
        for (const auto frames : std::views::iota(0uz, job.frame_count) | std::views::chunk(step)) {
            if (turn++ % arguments.shard_count != arguments.shard) continue;
            job.owned += frames.size();
            const auto is_done = [&](std::size_t frame) {
                return std::ranges::all_of(job.files_of(frame).all(), is_there);
            };
            if (!arguments.skips_existing || !std::ranges::all_of(frames, is_done)) job.due.append_range(frames);
        }
    }
}

}  // namespace

std::vector<fs::path> FrameFiles::all() const {
    std::vector<fs::path> files{picture, objects, cameras};
    files.append_range(std::views::values(channels));
    std::erase(files, fs::path());
    return files;
}

Job::Job(Arguments own, bool is_one_of_many) : arguments(std::move(own)) {
    if (!arguments.cameras.empty()) {
        shots = load_shots(arguments.cameras, arguments.size);
        frame_count = shots.size();
    } else if (arguments.turntable) {
        frame_count = *arguments.turntable;
    } else if (const auto& range = arguments.range) {
        const double count = std::ceil((range->y - range->x) * arguments.fps - 1e-6);
        if (count > max_frames) refuse("--range: a sequence may have " + std::to_string(max_frames) + " frames");
        frame_count = static_cast<std::size_t>(std::max(count, 1.0));
    }
    is_sequence = !shots.empty() || arguments.turntable || arguments.range;
    makes_folders = is_one_of_many || is_sequence || arguments.output.native().contains(name_mark);
    // Numbers are of no use without their names.
    for (const Channel numbered : {Channel::id, Channel::material}) {
        if (arguments.objects.empty() && arguments.channels.contains(numbered))
            arguments.objects = fs::path(arguments.channels.at(numbered)).replace_extension(".json");
    }
}

FrameFiles Job::files_of(std::size_t frame) const {
    const std::string name = name_of(arguments.input);
    const std::optional<std::size_t> number = is_sequence ? std::optional(frame) : std::nullopt;
    FrameFiles files{.picture = fill(arguments.output, name, is_video(arguments.output) ? std::nullopt : number),
                     .objects = fill(arguments.objects, name, number),
                     .cameras = frame == 0 ? fill(arguments.saved_cameras, name, {}) : ""};
    for (const auto& [channel, pattern] : arguments.channels) files.channels[channel] = fill(pattern, name, number);
    return files;
}

std::vector<Job> plan_jobs(const Arguments& arguments) {
    if (arguments.inputs.empty() && arguments.jobs.empty()) refuse("give an INPUT, or --jobs; see lambent --help");
    Arguments shared = arguments;
    shared.inputs = {};
    std::vector<Job> jobs;
    const auto add = [&](Arguments own) {
        const Job& job = jobs.emplace_back(std::move(own), arguments.inputs.size() != 1 || !arguments.jobs.empty());
        if (arguments.command == Command::warm) return;
        if (job.files_of(0).all().empty()) refuse("give an output with -o; see lambent --help");
        check_formats(job);
    };
    for (const fs::path& input : arguments.inputs) {
        Arguments own = shared;
        own.input = input;
        add(std::move(own));
    }
    if (!arguments.jobs.empty()) read_job_file(arguments.jobs, shared, add);
    if (arguments.command != Command::warm) check_collisions(jobs, arguments);
    share_out(jobs, arguments);
    return jobs;
}

}  // namespace lambent::cli
