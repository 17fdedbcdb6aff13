#include "jobs.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <unordered_map>

#include "assets/formats.h"
#include "core/text.h"
#include "json_files.h"
#include "staging.h"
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

// The models at and below it, each with its way from there as its name. Two that differ only in their extensions keep
// those. Hidden files are left out, and so is what macOS adds to an archive.
std::map<fs::path, std::string> models_in(const fs::path& folder) {
    std::map<fs::path, std::string> models;
    std::map<std::string, int> uses;
    std::set<fs::path> unread;
    const auto way_to = [&](const fs::path& file) {
        return file.lexically_relative(folder).replace_extension().generic_string();
    };
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied);
         entry != std::default_sentinel; ++entry) {
        const fs::path& file = entry->path();
        if (file.filename().native().starts_with('.') || file.filename() == "__MACOSX") {
            entry.disable_recursion_pending();
        } else if (std::error_code broken; is_model_file(file) && !entry->is_directory(broken)) {
            ++uses[models[file] = way_to(file)];
        } else if (!conversion_advice(file).empty()) {
            unread.insert(file);
        }
    }
    for (const fs::path& file : unread) {
        if (!uses.contains(way_to(file)))
            warn(
                text("{}: left out, as Lambent does not read this format; {}", file.string(), conversion_advice(file)));
    }
    if (models.empty()) throw Error(folder.string() + ": the folder holds no models");
    for (auto& [file, name] : models) {
        if (uses[name] > 1) name += file.extension().string();
    }
    return models;
}

// The last run of # in a file's own name, or else nothing.
std::string_view number_mark(std::string_view pattern) {
    const std::size_t last = pattern.find_last_of("#/");
    if (last == std::string_view::npos || pattern[last] != '#') return {};
    const std::size_t first = pattern.find_last_not_of('#', last) + 1;
    return pattern.substr(first, last + 1 - first);
}

// The number goes in first, so that nothing in the name is taken for a mark.
fs::path fill(const fs::path& marked, const std::string& name, std::optional<std::size_t> frame) {
    std::string pattern = marked.generic_string();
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
    if (!arguments.sheet.empty() && job.picture_kind() == Output::linear)
        refuse(output + ": a contact sheet is made from pictures for a display, and not from .exr");
    if (is_video(output) && !job.is_sequence) refuse(output + ": a video needs --range, --turntable or --cameras");
    if (output == standard_output && job.frame_count > 1) refuse("standard output takes one picture");
    const Size size = job.picture_size();
    const std::string extension = extension_of(output);
    const std::uint32_t limit = extension == ".webp"           ? max_webp_side
                                : extension.starts_with(".jp") ? max_jpeg_side
                                                               : ~0u;
    if (std::max(size.width, size.height) > limit)
        refuse(output + ": this format holds at most " + std::to_string(limit) + " pixels a side");

    std::vector<fs::path> patterns(std::from_range, std::views::values(arguments.channels));
    patterns.append_range(std::array{job.objects, arguments.labels, is_video(output) ? "" : arguments.output});
    for (const fs::path& pattern : patterns) {
        if (job.frame_count > 1 && !pattern.empty() && number_mark(pattern.generic_string()).empty())
            refuse(pattern.string() + ": the frames need a place for their numbers, as in frame_####.png");
    }
}

void check_labels(const Job& job, const Job& first) {
    const Arguments& arguments = job.arguments;
    if (arguments.takes_labels() && arguments.stereo) refuse("labels cannot describe a picture of two eyes");
    if (arguments.channels.contains(Channel::category) && arguments.classes.empty() &&
        arguments.input != first.arguments.input)
        refuse("--aov class: give --classes, so that a class has one number in all the inputs");
    const auto copies_picture = [](const TrainingSet& set) { return set.format != SetFormat::coco; };
    if (std::ranges::any_of(arguments.sets, copies_picture) &&
        (job.picture_kind() == Output::linear || arguments.is_16_bit))
        refuse("--annotations: the pictures of BOP and YOLO have 8 bits a channel");
}

void check_collisions(std::span<const Job> jobs, const Arguments& arguments) {
    std::unordered_map<std::string, std::pair<const Job*, bool>> users;  // with whether it writes
    std::map<fs::path, fs::path> real_folders;
    const auto key_of = [&](const fs::path& file) {
        std::error_code missing;
        const auto [folder, is_new] = real_folders.try_emplace(file.parent_path());
        if (is_new) folder->second = weakly_canonical(absolute("." / folder->first), missing);
        return (folder->second / file.filename()).string();
    };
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
    for (const fs::path& file : {arguments.report, arguments.sheet}) {
        if (!file.empty()) claim(file, nullptr);
    }
    for (const TrainingSet& set : arguments.sets) claim(set.place, nullptr);
    for (const Job& job : jobs) {
        if (job.arguments.output == standard_output) claim(standard_output, &job);
        for (std::size_t frame = 0; frame < job.frame_count; ++frame) {
            FrameFiles files = job.files_of(frame);
            if (frame > 0 && is_video(files.picture)) files.picture.clear();
            for (const fs::path& file : files.all()) claim(file, &job);
        }
    }
}

// Frames are dealt out in turn, so that the shards finish together. A video goes whole to one.
void share_out(std::span<Job> jobs, const Arguments& arguments) {
    std::size_t turn = 0;
    for (Job& job : jobs) {
        const std::size_t step = is_video(job.arguments.output) ? job.frame_count : 1;
        for (const auto frames : std::views::iota(0uz, job.frame_count) | std::views::chunk(step)) {
            if (turn++ % arguments.shard_count == arguments.shard) job.frames.append_range(frames);
        }
    }
}

}  // namespace

fs::path FrameFiles::still() const {
    return is_video(picture) || picture == standard_output ? "" : picture;
}

std::vector<fs::path> FrameFiles::all() const {
    std::vector<fs::path> files{picture, objects, labels, cameras};
    files.append_range(of_sets);
    files.append_range(std::views::values(channels));
    std::erase_if(files, [](const fs::path& file) { return file.empty() || file == standard_output; });
    return files;
}

Job::Job(Arguments own) : arguments(std::move(own)), objects(arguments.objects) {
    if (!arguments.cameras.empty()) {
        protect_input(arguments.cameras);
        const Observer observer{
            .on_read = [&](const fs::path& file, ByteSpan bytes) { shots_digest = digest_of(file, bytes); }};
        const Observing observing(&observer);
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
    // Numbers are of no use without their names.
    for (const Channel numbered : {Channel::id, Channel::material, Channel::category}) {
        if (objects.empty() && arguments.channels.contains(numbered))
            objects = fs::path(arguments.channels.at(numbered)).replace_extension(".json");
    }
}

// A contact sheet and a training set need a picture, even if there is no output.
Output Job::picture_kind() const {
    const bool is_needed = !arguments.sheet.empty() || !arguments.sets.empty();
    return arguments.output.empty() && is_needed ? Output::display : output_kind_of(arguments.output);
}

FrameFiles Job::files_of(std::size_t frame) const {
    const std::string name = arguments.name.empty() ? name_of(arguments.input) : arguments.name;
    const std::optional<std::size_t> number = is_sequence ? std::optional(frame) : std::nullopt;
    FrameFiles files{.picture = fill(arguments.output, name, is_video(arguments.output) ? std::nullopt : number),
                     .objects = fill(objects, name, number),
                     .labels = fill(arguments.labels, name, number),
                     .cameras = frame == 0 ? fill(arguments.saved_cameras, name, {}) : ""};
    for (const auto& [channel, pattern] : arguments.channels) files.channels[channel] = fill(pattern, name, number);
    for (const TrainingSet& set : arguments.sets) {
        if (set.format == SetFormat::coco && files.still().empty())
            files.of_sets.push_back(set.picture_of(first_image + frame));
        files.of_sets.append_range(set.files_of(first_image + frame));
    }
    return files;
}

bool Job::names(const fs::path& file) const {
    return file == arguments.output || file == arguments.objects || file == arguments.labels ||
           file == arguments.saved_cameras || std::ranges::contains(std::views::values(arguments.channels), file);
}

std::string Job::sources() const {
    std::string all =
        text("{}\n{}\n{}", arguments.input.string(), arguments.material.string(), arguments.panorama.string());
    for (const auto& [key, value] : arguments.assignments) all += text("\n{}={}", key, value);
    return all;
}

Recipe Job::recipe_of(const fs::path& file, std::size_t frame, std::size_t digest) const {
    const FrameFiles files = files_of(frame);
    // The cameras' file lists the pictures.
    std::string role = file == files.cameras ? "cameras of " + arguments.output.string() : "";
    if (file == files.objects) role = "objects";
    if (file == files.labels) role = "labels";
    if (std::ranges::contains(files.of_sets, file)) role = "in a set, of " + files.still().string();
    for (const auto& [channel, its_file] : files.channels) {
        if (file == its_file) role = text("channel {}", std::to_underlying(channel));
    }
    if (arguments.takes_labels() && file != files.picture) role += " with labels";  // which join a model's meshes
    return std::hash<std::string>()(text("{} {} {} {} {}\n{}", LAMBENT_VERSION, digest, shots_digest,
                                         is_video(file) ? 0 : frame, role, arguments.recipe));
}

std::vector<Job> plan_jobs(const Arguments& arguments, std::span<const std::string> lines) {
    if (arguments.inputs.empty() && arguments.jobs.empty() && lines.empty())
        refuse("give an INPUT, or --jobs; see lambent --help");
    Arguments shared = arguments;
    shared.inputs = {};
    std::vector<Job> jobs;
    std::size_t images = 0;
    const auto add = [&](Arguments own) {
        Job& job = jobs.emplace_back(std::move(own));
        job.first_image = std::exchange(images, images + job.frame_count);
        if (arguments.command == Command::warm) return;
        if (job.picture_kind() == Output::none && job.files_of(0).all().empty())
            refuse("give an --output, or -o; see lambent --help");
        check_formats(job);
        check_labels(job, jobs[0]);
    };
    for (const fs::path& input : arguments.inputs) {
        Arguments own = shared;
        std::error_code missing;
        for (const auto& model :
             is_directory(input, missing) ? models_in(input) : std::map{std::pair(input, std::string())}) {
            std::tie(own.input, own.name) = model;
            add(own);
        }
    }
    if (!arguments.jobs.empty()) read_job_file(arguments.jobs, shared, add);
    for (const std::string& line : lines) add(read_job(line, shared));
    if (arguments.command != Command::warm) check_collisions(jobs, arguments);
    share_out(jobs, arguments);
    return jobs;
}

}  // namespace lambent::cli
