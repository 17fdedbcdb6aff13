// render and warm.
#include <algorithm>

#include "commands.h"
#include "json_files.h"
#include "outputs.h"
#include "sheet.h"
#include "supervisor.h"
#include "values.h"

namespace lambent::cli {

int render(const Arguments& arguments) {
    std::vector<Job> jobs = plan_jobs(arguments);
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
        save_report(outcomes, arguments.report);
    }
    if (!arguments.sheet.empty() && signals.received().empty()) {
        check_output(arguments.sheet);
        save_sheet(outcomes, arguments);
    }
    return status;
}

}  // namespace lambent::cli
