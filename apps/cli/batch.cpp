// render and warm.
#include <algorithm>
#include <ranges>
#include <set>

#include "commands.h"
#include "core/observer.h"
#include "core/text.h"
#include "json_files.h"
#include "outputs.h"
#include "saving.h"
#include "sheet.h"
#include "supervisor.h"
#include "values.h"

namespace lambent::cli {
namespace {

// Of the jobs that have frames in this shard.
struct Images {
    std::size_t first = 0;
    std::vector<std::size_t> frames;
};

// Its warnings are told as ever, and kept for the report.
std::vector<Job> plan_and_note(const Arguments& arguments, std::vector<std::string>& warnings) {
    Observer observer = *current_observer();
    observer.on_warning = [&](std::string_view message) { warn(warnings.emplace_back(message)); };
    const Observing observing(&observer);
    return plan_jobs(arguments);
}

void finish_sets(const Arguments& arguments, std::span<const Images> images, std::span<const Outcome> outcomes,
                 std::size_t total) {
    // What an earlier run left under the numbers of an input that failed is kept for a resume, but not listed.
    std::set<std::size_t> failed;
    for (const auto& [own, outcome] : std::views::zip(images, outcomes)) {
        if (outcome.drawn + outcome.skipped > 0) continue;
        for (const std::size_t frame : own.frames) failed.insert(own.first + frame);
    }
    for (const TrainingSet& set : arguments.sets) {
        if (set.format == SetFormat::coco) check_output(set.place);
        const Observer observer = guarding(set, arguments.overwrites);
        const Observing observing(&observer);
        set.finish(arguments.classes, [&](std::size_t number) { return number < total && !failed.contains(number); });
    }
}

}  // namespace

int render(const Arguments& arguments, char** words) {
    std::vector<std::string> warnings;
    std::vector<Job> jobs = plan_and_note(arguments, warnings);
    if (!arguments.physics && std::ranges::any_of(jobs, [](const Job& job) { return !!job.arguments.settle; }))
        become("lambent-player", words);
    const std::size_t total = jobs.empty() ? 0 : jobs.back().first_image + jobs.back().frame_count;
    std::vector<Images> images;
    for (const Job& job : jobs) {
        if (!job.frames.empty()) images.push_back({job.first_image, job.frames});
    }
    const auto makes_video = [](const Job& job) { return !job.frames.empty() && is_video(job.arguments.output); };
    if (arguments.command == Command::warm) {
        for (Job& job : jobs) {
            if (job.arguments.output.empty()) job.arguments.output = "warm.png";
            job.arguments.assignments.emplace_back("samples", "2");
        }
    } else if (std::ranges::any_of(jobs, makes_video)) {
        VideoWriter::require_ffmpeg();
    }
    for (const std::filesystem::path& file : {arguments.report, arguments.sheet}) {
        if (!file.empty()) check_output(file);
    }

    platform::outlive_readers();  // whoever reads the messages may go, and the work still counts
    const platform::StopSignals signals;
    const std::vector<Outcome> outcomes = supervise(arguments, std::move(jobs), signals);

    int status = 0;
    std::size_t failures = 0;
    for (const Outcome& outcome : outcomes) {
        failures += outcome.error.has_value();
        if (outcome.error) status = std::max(status, std::to_underlying(outcome.error->kind()));
    }
    if (!signals.received().empty()) {
        report(Error("stopped by " + signals.received()));
    } else if (failures > 0 && outcomes.size() > 1) {
        report(Error(std::to_string(failures) + " of " + std::to_string(outcomes.size()) + " inputs failed"));
    }
    // By now it is known which files the inputs use.
    if (!arguments.report.empty()) {
        check_output(arguments.report);
        save_report(outcomes, warnings, arguments.report);
    }
    if (arguments.command == Command::render && signals.received().empty())
        finish_sets(arguments, images, outcomes, total);
    if (!arguments.sheet.empty() && signals.received().empty()) {
        check_output(arguments.sheet);
        save_sheet(outcomes, arguments);
    }
    return status;
}

}  // namespace lambent::cli
