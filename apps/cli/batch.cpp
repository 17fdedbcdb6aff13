// render and warm. While one frame is drawn, the next input is loaded and the last frame is encoded.
#include <algorithm>
#include <thread>

#include "commands.h"
#include "json_files.h"
#include "progress.h"
#include "read_files.h"
#include "saving.h"
#include "sequence.h"
#include "staging.h"
#include "values.h"

namespace lambent::cli {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

class Batch {
public:
    Batch(const Arguments& arguments, std::vector<Job> jobs)
        : is_warming_(arguments.command == Command::warm),
          open_([options = arguments.renderer] { return Renderer(options); }),
          jobs_(std::move(jobs)),
          outcomes_(jobs_.size()) {
        for (const Job& job : jobs_) total_ += job.due.size();
        // The device starts while the first input loads. It is asked for later, so that bad input is reported first.
        if (total_ > 0) starting_ = std::async(std::launch::async, open_);
    }

    std::vector<Outcome> run() {
        std::future<Scene> next = load(0);
        for (std::size_t index = 0; index < jobs_.size(); ++index) {
            const Job& job = jobs_[index];
            Outcome& outcome = outcomes_[index];
            const std::vector<std::filesystem::path> files = job.files_of(job.due.empty() ? 0 : job.due[0]).all();
            outcome = {job.arguments.input, files.empty() ? "" : files[0], 0, job.owned - job.due.size()};
            const Clock::time_point start = Clock::now();
            std::future<Scene> scene = std::exchange(next, {});
            const auto load_next = [&] {
                if (!next.valid()) next = load(index + 1);
            };
            if (!job.due.empty()) {
                const auto error =
                    device_error_ ? device_error_ : attempt([&] { run_job(job, outcome, scene, load_next); });
                if (error) fail(outcome, *error);
                // A lost device stays lost, so the next input gets a new one.
                if (error && error->kind() == Error::Kind::device) renderer_.reset();
            }
            load_next();
            outcome.seconds = Seconds(Clock::now() - start).count();
        }
        finish_saving();
        return std::move(outcomes_);
    }

    // A load cannot be interrupted, so one that ran out of time may still be going.
    bool has_abandoned_work() const { return panoramas_.use_count() > 1; }

private:
    std::future<Scene> load(std::size_t index) {
        if (index == jobs_.size() || jobs_[index].due.empty() || device_error_) return {};
        std::packaged_task task([this](const Arguments& arguments, const std::shared_ptr<Panoramas>& panoramas) {
            const Observing scope(&read_files_.observer);
            return stage_scene(arguments, *panoramas);
        });
        std::future<Scene> scene = task.get_future();
        std::thread(std::move(task), jobs_[index].arguments, panoramas_).detach();
        return scene;
    }

    void run_job(const Job& job, Outcome& outcome, std::future<Scene>& loading,
                 const std::function<void()>& load_next) {
        const Arguments& arguments = job.arguments;
        const auto deadline = Clock::now() + Seconds(arguments.time_limit.value_or(1e8));
        const auto check_time = [&] {
            if (Clock::now() >= deadline) throw Error(arguments.input.string() + ": it ran past its time limit");
        };
        check_outputs(job, job.due.front());
        if (loading.wait_until(deadline) == std::future_status::timeout) check_time();
        Sequence sequence(job, loading.get());
        load_next();
        Renderer& renderer = renderer_ ? *renderer_ : renderer_.emplace(starting_.valid() ? starting_.get() : open_());

        std::shared_ptr<VideoWriter> video;
        for (const std::size_t number : job.due) {
            check_time();
            check_outputs(job, number);
            Frame frame = sequence.draw(renderer, number, [&](float done) {
                progress_.show((static_cast<double>(begun_) + done) / static_cast<double>(total_));
                if (done < 1.0f) check_time();
            });
            ++begun_;
            outcome.pipelines_made += frame.stats.pipelines_made;
            outcome.skies_made += frame.stats.skies_made;
            finish_saving();
            if (outcome.error) return;
            if (is_warming_) {
                ++outcome.drawn;
                return;
            }

            const FrameFiles files = job.files_of(number);
            if (!files.cameras.empty()) save_shots(sequence.shots(), files.cameras);
            if (is_video(files.picture) && !video)
                video = std::make_shared<VideoWriter>(files.picture, frame.image.size, arguments.fps);
            saved_for_ = &outcome;
            saving_ = std::async(std::launch::async,
                                 [frame = std::move(frame), files, video, is_last = number == job.due.back()] {
                                     save_frame(frame, files, video.get());
                                     if (video && is_last) video->finish();
                                 });
        }
    }

    void check_outputs(const Job& job, std::size_t frame) const {
        if (is_warming_) return;
        for (const std::filesystem::path& file : job.files_of(frame).all()) {
            read_files_.protect(file);
            check_output(file, job.makes_folders);
        }
    }

    void finish_saving() {
        if (!saving_.valid()) return;
        if (const auto error = attempt([&] { saving_.get(); })) return fail(*saved_for_, *error);
        ++saved_for_->drawn;
    }

    void fail(Outcome& outcome, const Error& error) {
        if (outcome.error) return;
        const std::string input = outcome.input.string();
        const bool is_named = jobs_.size() == 1 || std::string_view(error.what()).contains(input);
        outcome.error = is_named ? error : Error(input + ": " + error.what(), error.kind());
        if (device_error_) return;
        if (error.kind() == Error::Kind::device && !renderer_) device_error_ = error;
        progress_.clear();
        report(*outcome.error);
    }

    const bool is_warming_;
    const std::function<Renderer()> open_;
    const std::vector<Job> jobs_;
    std::vector<Outcome> outcomes_;
    std::size_t total_ = 0;  // frames
    std::size_t begun_ = 0;
    Progress progress_;
    ReadFiles read_files_;
    std::shared_ptr<Panoramas> panoramas_ = std::make_shared<Panoramas>();
    std::future<Renderer> starting_;
    std::optional<Renderer> renderer_;
    std::optional<Error> device_error_;  // there is no device
    std::future<void> saving_;
    Outcome* saved_for_ = nullptr;
};

}  // namespace

int render(const Arguments& arguments) {
    std::vector<Job> jobs = plan_jobs(arguments);
    std::erase_if(jobs, [](const Job& job) { return job.owned == 0; });
    const auto makes_video = [](const Job& job) { return !job.due.empty() && is_video(job.arguments.output); };
    if (arguments.command == Command::warm) {
        for (Job& job : jobs) {
            if (job.arguments.output.empty()) job.arguments.output = "warm.png";
            job.arguments.assignments.emplace_back("samples", "2");
        }
    } else if (std::ranges::any_of(jobs, makes_video)) {
        VideoWriter::require_ffmpeg();
    }
    if (!arguments.report.empty()) check_output(arguments.report, true);

    Batch batch(arguments, std::move(jobs));
    const std::vector<Outcome> outcomes = batch.run();
    if (!arguments.report.empty()) save_report(outcomes, arguments.report);

    int status = 0;
    std::size_t failures = 0;
    for (const Outcome& outcome : outcomes) {
        failures += outcome.error.has_value();
        if (outcome.error) status = std::max(status, std::to_underlying(outcome.error->kind()));
    }
    if (failures > 0 && outcomes.size() > 1)
        std::fprintf(stderr, "lambent: %zu of %zu inputs failed\n", failures, outcomes.size());
    if (batch.has_abandoned_work()) std::quick_exit(status);
    return status;
}

}  // namespace lambent::cli
