#include "worker.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "assets/training/formats.h"
#include "commands.h"
#include "events.h"
#include "outputs.h"
#include "saving.h"
#include "sequence.h"
#include "sheet.h"
#include "staging.h"
#include "values.h"

namespace lambent::cli {
namespace {

namespace fs = std::filesystem;
using enum Event::Kind;

// A job's scene, and a hash of all the files that it was made from.
struct Loaded {
    Scene scene;
    std::size_t digest = 0;
};

void warn_of_bodies(const Scene& scene, const Observer& observer) {
    const auto is_dynamic = [&](Entity entity) { return scene.get<Body>(entity)->kind == BodyKind::dynamic; };
    if (std::ranges::any_of(scene.all<Body>(), is_dynamic) || !scene.all<Character>().empty()) {
        observer.on_warning(
            "render runs no physics unless it is given --settle, so its bodies stay where they were placed");
    }
}

class Worker {
public:
    Worker(const Arguments& batch, std::span<Job> jobs, const Tell& tell, Renderer* lent)
        : batch_(batch), jobs_(jobs), tell_(tell), lent_(lent) {
        // The device starts while the first input loads. It is asked for later, so that bad input is reported first.
        if (!batch.skips_existing && !lent)
            starting_ = std::async(std::launch::async, [&] { return Renderer(batch.renderer); });
    }

    void run(std::span<const std::size_t> assigned) {
        for (const auto& [place, index] : std::views::enumerate(assigned)) {
            send({turn, index});
            next_ = place + 1 < std::ssize(assigned) ? std::optional(assigned[place + 1]) : std::nullopt;
            std::future<Loaded> loading = std::move(loading_next_);
            const std::optional<Error> error = attempt([&] { run_job(index, std::move(loading)); });
            if (error) fail(index, *error);
            // A lost device stays lost, so the next input gets a new one.
            if (error && error->kind() == Error::Kind::device) renderer_.reset();
            if (saving_.valid() && saving_for_ == index) {
                finishes_with_saving_ = true;
            } else {
                send({finished, index});
            }
        }
        finish_saving();
    }

private:
    // While it lives, this thread works for the job: warnings are the job's, and so perhaps is a crash.
    class Shift {
    public:
        Shift(const Worker& worker, std::size_t job, Observer observer = {})
            : worker_(worker), job_(job), observer_(std::move(observer)) {
            if (!observer_.on_warning) {
                observer_.on_warning = [this](std::string_view message) {
                    worker_.send({.kind = warning, .job = job_, .text = std::string(message)});
                };
            }
            worker_.send({busy, job_});
        }
        Shift(const Shift&) = delete;
        ~Shift() { worker_.send({idle, job_}); }

        const Observer& observer() const { return observer_; }

    private:
        const Worker& worker_;
        std::size_t job_;
        Observer observer_;
        Observing observing_{&observer_};
    };

    void send(const Event& event) const { tell_(event); }

    void fail(std::size_t job, const Error& error) const {
        const bool is_shared = error.kind() == Error::Kind::device && device_error_;
        send({is_shared ? no_device : failed, job, static_cast<std::size_t>(error.kind()), 0.0, error.what()});
    }

    Loaded load(std::size_t index, bool is_survey) {
        const Arguments& arguments = jobs_[index].arguments;
        std::set<std::size_t> digests;  // files are read on all cores, in any order
        Observer observer{.on_read = [&](const fs::path& file, std::span<const std::uint8_t> contents) {
            protect_input(file);
            send({.kind = read, .job = index, .text = file.string()});
            digests.insert(digest_of(file, contents));
        }};
        if (is_survey) observer.on_warning = [](std::string_view) {};
        const Shift shift(*this, index, observer);
        const std::shared_ptr<void> on_exit(nullptr, [&](void*) { send({surveyed, index, is_survey}); });

        Loaded loaded{stage_scene(arguments, panoramas_)};
        if (!arguments.panorama.empty()) digests.insert(panoramas_.load(arguments.panorama).get().digest);
        for (const std::size_t digest : digests) loaded.digest = 31 * loaded.digest + digest;
        if (!arguments.settle) warn_of_bodies(loaded.scene, shift.observer());
        return loaded;
    }

    void load_next() {
        if (!next_ || loading_next_.valid()) return;
        jobs_[*next_].is_surveyed = true;
        loading_next_ = std::async(std::launch::async, &Worker::load, this, *next_, false);
    }

    // An input that comes later may use a file that is about to be replaced, and only loading it can tell. What
    // Lambent wrote can be made again, so for that the inputs of other shards are not loaded.
    void survey(std::size_t current, bool of_all_shards) {
        if (next_ && loading_next_.valid()) {
            send({turn, *next_});
            loading_next_.wait();
        }
        for (const auto& [index, job] : std::views::enumerate(jobs_)) {
            if (job.is_surveyed || (job.frames.empty() && !of_all_shards)) continue;
            job.is_surveyed = true;
            if (!surveyed_sources_.insert(job.sources()).second) continue;
            send({turn, static_cast<std::size_t>(index)});
            attempt([&] { load(index, true); });
        }
        send({turn, current});
    }

    // Gives the frames whose files are not yet what they would be.
    std::vector<std::size_t> due_frames(std::size_t index, std::size_t digest) const {
        const Job& job = jobs_[index];
        const auto is_current = [&](std::size_t frame) {
            const std::vector<fs::path> files = job.files_of(frame).all();
            const auto has_masks = [&](const TrainingSet& set) {
                return std::ranges::all_of(bop_masks(set, job.first_image + frame), has_contents);
            };
            return !files.empty() && job.arguments.output != standard_output &&
                   std::ranges::all_of(job.arguments.sets, has_masks) &&
                   std::ranges::all_of(files, [&](const fs::path& file) {
                       return stamped_recipe(file) == job.recipe_of(file, frame, digest);
                   });
        };
        if (!batch_.skips_existing) return job.frames;
        const bool is_whole = is_video(job.arguments.output);
        if (is_whole && !std::ranges::all_of(job.frames, is_current)) return job.frames;
        std::vector<std::size_t> due;
        for (const std::size_t frame : job.frames) {
            if (!is_whole && !is_current(frame)) {
                due.push_back(frame);
                continue;
            }
            const fs::path picture = job.files_of(frame).picture;
            if (is_on_sheet(batch_, jobs_, frame) && !is_whole)
                attempt([&] { send_thumbnail(index, frame, *load_image(picture)); });
            send({skipped, index, frame});
        }
        return due;
    }

    // Before any is drawn, so that a refusal leaves no set half replaced.
    void check_outputs(std::size_t index, std::span<const std::size_t> frames) {
        const Job& job = jobs_[index];
        std::vector<fs::path> replaced;
        for (const std::size_t frame : frames) {
            for (const fs::path& file : job.files_of(frame).all()) {
                const bool is_meant =
                    batch_.overwrites || (job.names(file) && !batch_.skips_existing && batch_.knows_all_inputs);
                check_output(file, is_meant ? Foreign::replace : Foreign::keep);
                if (has_contents(file)) replaced.push_back(file);
            }
        }
        if (replaced.empty()) return;
        survey(index, !std::ranges::all_of(replaced, [](const fs::path& file) { return !!stamped_recipe(file); }));
        for (const fs::path& file : replaced) check_output(file);
    }

    void check_leftovers(std::size_t index) const {
        const Job& job = jobs_[index];
        const FrameFiles last = job.files_of(job.frame_count - 1);
        const FrameFiles next = job.files_of(job.frame_count);
        for (const fs::path& file : next.all()) {
            if (std::ranges::contains(last.all(), file) || std::ranges::contains(next.of_sets, file) ||
                !stamped_recipe(file))
                continue;
            const std::string cause = file.string() + " and any after it are left from a longer sequence";
            if (batch_.skips_existing) throw Error(cause + "; remove them, or choose another folder");
            return send({.kind = warning, .job = index, .text = cause});
        }
    }

    Renderer& renderer() {
        if (lent_) return *lent_;
        if (renderer_) return *renderer_;
        if (!device_error_)
            device_error_ =
                attempt([&] { renderer_ = starting_.valid() ? starting_.get() : Renderer(batch_.renderer); });
        if (!renderer_) throw Error(device_error_.value_or(Error("")));
        return *renderer_;
    }

    void run_job(std::size_t index, std::future<Loaded> loading) {
        Job& job = jobs_[index];
        if (device_error_ && !batch_.skips_existing) throw Error(*device_error_);
        job.is_surveyed = true;
        Loaded loaded = loading.valid() ? loading.get() : load(index, false);
        surveyed_sources_.insert(job.sources());
        load_next();
        const bool is_warming = batch_.command == Command::warm;
        if (!is_warming) check_leftovers(index);
        const std::vector<std::size_t> due = due_frames(index, loaded.digest);
        if (due.empty()) return;
        if (!is_warming) check_outputs(index, due);

        const Shift shift(*this, index);
        Sequence sequence(job, std::move(loaded.scene));
        std::shared_ptr<VideoWriter> video;
        const auto start = [&](std::size_t number) {
            return sequence.start(renderer(), number, [&](float done) { send({progress, index, 0, done}); });
        };
        std::function<Frame()> next;
        for (std::size_t place = 0; place < due.size(); ++place) {
            const std::size_t number = due[place];
            const std::function<Frame()> finish = next ? std::exchange(next, {}) : start(number);
            // A GPU draws the next frame while this one comes back. A CPU would only make this one wait.
            if (place + 1 < due.size() && !is_warming && !renderer().device().is_cpu) next = start(due[place + 1]);
            Frame frame = finish();
            send({pipelines, index, frame.stats.pipelines_made});
            send({skies, index, frame.stats.skies_made});
            if (!finish_saving() && saving_for_ == index) return;
            const double exposure = job.picture_kind() == Output::none ? NAN : frame.ev;
            if (is_warming) return send({saved, index, number, exposure});

            const FrameFiles files = job.files_of(number);
            if (is_video(files.picture) && !video)
                video = std::make_shared<VideoWriter>(files.picture, frame.image.size, job.arguments.fps);
            std::vector<Shot> shots = files.cameras.empty() ? std::vector<Shot>() : sequence.shots();
            // A video's frames are saved once it is whole.
            std::vector<std::size_t> completed{number};
            if (video) completed = number == due.back() ? due : std::vector<std::size_t>();
            saving_for_ = index;
            saving_ = std::async(std::launch::async, [=, this, &job, digest = loaded.digest, frame = std::move(frame)] {
                const auto recipe_of = [&](const fs::path& file) { return job.recipe_of(file, number, digest); };
                // How many masks and models a training set has is known only now.
                const auto is_cleared = [&](const fs::path& file) {
                    return batch_.overwrites || std::ranges::contains(files.all(), file);
                };
                const Shift own(*this, index, stamping(recipe_of, is_cleared));
                for (const TrainingSet& set : job.arguments.sets) set.remove(job.first_image + number);
                if (!files.cameras.empty()) save_shots(shots, files.cameras);
                save_frame(frame, files, video.get(), job.arguments.saving);
                for (const TrainingSet& set : job.arguments.sets)
                    set.add(job.first_image + number, frame.image, frame.labels, frame.channels, files.still());
                if (video && !completed.empty()) video->finish();
                if (is_on_sheet(batch_, jobs_, number)) send_thumbnail(index, number, plain_picture(frame));
                for (const std::size_t each : completed) send({saved, index, each, exposure});
            });
        }
    }

    void send_thumbnail(std::size_t job, std::size_t frame, const Image& picture) const {
        if (picture.pixels.empty()) return;
        const Image small = thumbnail_of(picture, jobs_);
        send({thumbnail, job, frame, static_cast<double>(small.size.width),
              std::string(reinterpret_cast<const char*>(small.pixels.data()), sizeof(Rgba8) * small.pixels.size())});
    }

    // Returns whether all went well.
    bool finish_saving() {
        if (!saving_.valid()) return true;
        const std::optional<Error> error = attempt([&] { saving_.get(); });
        if (error) fail(saving_for_, *error);
        if (std::exchange(finishes_with_saving_, false)) send({finished, saving_for_});
        return !error;
    }

    const Arguments& batch_;
    const std::span<Job> jobs_;
    const Tell& tell_;
    Renderer* lent_;
    Panoramas panoramas_;
    std::set<std::string> surveyed_sources_;
    std::future<Renderer> starting_;
    std::optional<Renderer> renderer_;
    std::optional<Error> device_error_;  // there is no device
    std::optional<std::size_t> next_;
    std::future<Loaded> loading_next_;
    std::future<void> saving_;
    std::size_t saving_for_ = 0;
    bool finishes_with_saving_ = false;  // its last frame is the one being saved
};

}  // namespace

void work(const Arguments& batch, std::span<Job> jobs, std::span<const std::size_t> assigned, const Tell& tell,
          Renderer* lent) {
    Worker(batch, jobs, tell, lent).run(assigned);
}

}  // namespace lambent::cli
