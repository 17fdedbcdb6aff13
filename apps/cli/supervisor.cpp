#include "supervisor.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "commands.h"
#include "core/draft.h"
#include "events.h"
#include "outputs.h"
#include "platform/system.h"
#include "progress.h"
#include "values.h"
#include "worker.h"

namespace lambent::cli {
namespace {

using platform::Child;
using platform::StopSignals;
using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds watch_interval(20);

// With no time limit, a worker that says nothing for this long is taken to hang. A sample on a slow CPU takes far less.
double patience_for(const Job& job) {
    return 600.0 + 0.001 * static_cast<double>(job.picture_size().area());
}

class Supervisor {
public:
    Supervisor(const Arguments& batch, std::vector<Job> jobs, const StopSignals& signals)
        : batch_(batch), jobs_(std::move(jobs)), signals_(signals) {
        for (const Job& job : jobs_) {
            states_.push_back(
                {.outcome = Outcome(job), .is_owned = !job.frames.empty(), .is_finished = job.frames.empty()});
            total_frames_ += job.frames.size();
        }
    }

    std::vector<Outcome> run() {
        for (std::vector<std::size_t> next; signals_.received().empty() && !(next = next_jobs()).empty();)
            run_worker(next);
        std::vector<Outcome> outcomes;
        for (State& state : states_) {
            if (!state.is_finished && !state.outcome.error)
                state.outcome.error = Error(state.outcome.named("the run was stopped by " + signals_.received()));
            if (state.is_owned) outcomes.push_back(std::move(state.outcome));
        }
        return outcomes;
    }

private:
    struct State {
        Outcome outcome;
        bool is_owned = false;
        bool is_finished = false;
        bool is_suspect = false;  // a worker died while it was one of several, so it gets a worker to itself
        int threads = 0;          // that are busy with it
        double seconds_of_survey = 0.0;
        std::set<std::size_t> done_frames;  // by the present worker
    };

    // The unfinished ones up to the next suspect, or else that one alone.
    std::vector<std::size_t> next_jobs() const {
        std::vector<std::size_t> next;
        for (const auto& [index, state] : std::views::enumerate(states_)) {
            if (state.is_finished) continue;
            if (!state.is_suspect || next.empty()) next.push_back(index);
            if (state.is_suspect) break;
        }
        return next;
    }

    void run_worker(std::span<const std::size_t> assigned) {
        Child worker(
            [batch = batch_, jobs = jobs_, own = std::vector(std::from_range, assigned)](const auto& send) mutable {
                const std::optional<Error> error =
                    attempt([&] { work(batch, jobs, own, [&](const Event& event) { send_event(send, event); }); });
                return error ? report(*error) : 0;
            });
        turn_ = assigned.front();
        begun_.clear();
        const Verdict verdict = watch(worker);
        if (verdict.stops_it) worker.kill();
        while (const std::optional<Event> event = receive_event(worker)) take(*event);
        const std::string death = worker.wait();
        if (!death.empty()) clear_up(assigned);

        if (verdict.overdue) {
            give_up(*verdict.overdue, verdict.cause);
        } else if (signals_.received().empty() && !death.empty()) {
            blame(assigned, verdict.cause.empty() ? death : verdict.cause);
        }
        for (State& state : states_) state.threads = 0;
    }

    struct Verdict {
        bool stops_it = false;
        std::string cause;
        std::optional<std::size_t> overdue;  // the job
    };

    // Takes the worker's events until it ends, or must be stopped.
    Verdict watch(const Child& worker) {
        const std::size_t memory_limit = batch_.memory_limit.value_or(platform::memory_bytes() / 10 * 9);
        double silence = 0.0;
        Clock::time_point weighed;
        for (Clock::time_point before = Clock::now();;) {
            const bool has_news = worker.has_news(watch_interval);
            if (!signals_.received().empty()) return {true};
            // A longer gap is time in which the whole run was suspended.
            const Clock::time_point now = Clock::now();
            const double elapsed =
                std::min(std::chrono::duration<double>(now - std::exchange(before, now)).count(), 1.0);
            State& state = states_[turn_];
            state.outcome.seconds += elapsed;
            silence = has_news ? 0.0 : silence + elapsed;

            const std::optional<double> limit = jobs_[turn_].arguments.time_limit;
            if (limit && !state.is_finished && state.outcome.seconds - state.seconds_of_survey > *limit)
                return {true, "it ran past the time limit that --time-limit gives", turn_};
            if ((!limit || state.is_finished) && silence > patience_for(jobs_[turn_])) {
                const auto minutes = std::to_string(std::lround(silence / 60.0));
                return {true, "it made no progress in " + minutes + " minutes; --time-limit can allow more", turn_};
            }
            const bool is_due = now - weighed >= watch_interval;
            if (is_due) weighed = now;
            if (is_due && worker.resident_bytes() > memory_limit)
                return {true, "it took more than the memory limit of " + std::to_string(memory_limit >> 20) + " MiB"};
            if (!has_news) continue;
            const std::optional<Event> event = receive_event(worker);
            if (!event) return {};
            take(*event);
        }
    }

    void take(const Event& event) {
        State& state = states_[event.job];
        Outcome& outcome = state.outcome;
        outcome.count(event);
        switch (event.kind) {
            using enum Event::Kind;
            case turn: turn_ = event.job; break;
            case busy:
                ++state.threads;
                begun_.insert(event.job);
                break;
            case idle: --state.threads; break;
            case read: protect_input(event.text); break;
            case surveyed:
                jobs_[event.job].is_surveyed = true;
                if (event.count) state.seconds_of_survey = outcome.seconds;
                break;
            case warning: warn(state, event.text); break;
            case progress:
                progress_.show(std::min((static_cast<double>(done_frames_) + event.value) / total_frames_, 1.0));
                break;
            case skipped:
            case saved:
                state.done_frames.insert(event.count);
                ++done_frames_;
                break;
            case pipelines:
            case skies:
            case thumbnail: break;
            case failed: fail(state, Error(event.text, static_cast<Error::Kind>(event.count))); break;
            case no_device:
                fail(state, Error(event.text, Error::Kind::device), std::exchange(lacks_device_, true));
                break;
            case finished: state.is_finished = true; break;
        }
    }

    // Removes the drafts of a worker that has died, and leaves its jobs only the frames that it did not finish.
    void clear_up(std::span<const std::size_t> assigned) {
        for (const std::size_t index : assigned) {
            Job& job = jobs_[index];
            State& state = states_[index];
            if (state.is_finished || !begun_.contains(index)) continue;
            std::erase_if(job.frames, [&](std::size_t frame) { return state.done_frames.contains(frame); });
            state.is_finished = job.frames.empty() || state.outcome.error;
            if (job.frames.empty()) continue;
            // Frames are saved in order, one at a time.
            for (const std::filesystem::path& file : job.files_of(job.frames[0]).all()) Draft::discard(file);
        }
    }

    // A worker loads, draws and saves for three jobs at once, and what one has damaged may bring down the next. So only
    // a job that had the worker to itself is at fault for certain.
    void blame(std::span<const std::size_t> assigned, const std::string& cause) {
        std::vector<std::size_t> suspects;
        std::ranges::copy_if(begun_, std::back_inserter(suspects),
                             [&](std::size_t job) { return states_[job].threads; });
        if (suspects.empty()) suspects = {turn_};
        for (const std::size_t job : suspects) {
            State& state = states_[job];
            // One that is only surveyed is tried again in its own turn.
            if (!std::ranges::contains(assigned, job)) {
                jobs_[job].is_surveyed = true;
            } else if (state.is_suspect || begun_.size() <= 1) {
                give_up(job, cause);
            }
            state.is_suspect = true;
        }
    }

    void give_up(std::size_t job, const std::string& cause) {
        State& state = states_[job];
        jobs_[job].is_surveyed = true;
        if (!std::exchange(state.is_finished, true)) fail(state, Error(state.outcome.named(cause)));
    }

    void warn(State& state, const std::string& message) {
        if (!state.outcome.add_warning(message)) return;
        progress_.clear();
        report(Error("warning: " + state.outcome.warnings.back()));
    }

    void fail(State& state, const Error& error, bool is_quiet = false) {
        if (state.outcome.error) return;
        const Error& kept = state.outcome.error.emplace(
            jobs_.size() == 1 ? error.what() : state.outcome.named(error.what()), error.kind());
        progress_.clear();
        if (!is_quiet) report(kept);
    }

    const Arguments& batch_;
    std::vector<Job> jobs_;
    std::vector<State> states_;
    const StopSignals& signals_;
    Progress progress_;
    double total_frames_ = 0.0;
    std::size_t done_frames_ = 0;
    bool lacks_device_ = false;

    // Of the present worker.
    std::size_t turn_ = 0;
    std::set<std::size_t> begun_;
};

}  // namespace

std::vector<Outcome> supervise(const Arguments& batch, std::vector<Job> jobs, const StopSignals& signals) {
    return Supervisor(batch, std::move(jobs), signals).run();
}

}  // namespace lambent::cli
