// Work that would hold up the panels. A job takes what it needs by value, and its reply runs on the main thread.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "lambent/renderer.h"

namespace lambent::editor {

using Reply = std::function<void()>;

// Runs the work, and gives the message of what it throws.
std::optional<std::string> fault_of(const std::function<void()>& work);

class Mailbox {
public:
    // From any thread. It wakes the main one.
    void post(Reply reply);
    std::vector<Reply> take();

private:
    std::mutex mutex_;
    std::vector<Reply> replies_;
};

// One thread, which does its jobs in order. It finishes when it goes.
class Worker {
public:
    explicit Worker(Mailbox& mailbox) : mailbox_(mailbox) {}

    // What the job throws is a warning.
    void run(std::function<Reply()> job);
    // Until the last reply has run.
    bool is_busy() const { return unanswered_ > 0; }
    // Waits for the job under way, and drops the others. It takes no more.
    void finish() {
        thread_.request_stop();
        thread_.join();
    }
    // For a job to ask.
    bool is_stopping() const { return thread_.get_stop_token().stop_requested(); }

private:
    void work(const std::stop_token& stop);

    Mailbox& mailbox_;
    std::size_t unanswered_ = 0;
    std::mutex mutex_;
    std::condition_variable_any has_job_;
    std::deque<std::function<Reply()>> jobs_;
    std::jthread thread_{[this](const std::stop_token& stop) { work(stop); }};
};

using Picture = std::shared_ptr<const Image>;

// Takes whole pictures of scenes of its own, with a renderer that it opens for the first.
class Photographer {
public:
    struct Shoot {
        std::function<Scene()> stage;
        RenderOptions options;
        bool is_preview = true;  // it gives way to all else, and gives no warnings
    };
    using Take = std::function<void(Picture picture, const std::string& fault)>;

    Photographer(Mailbox& mailbox, RendererOptions options) : options_(std::move(options)), worker_(mailbox) {}

    void take(Shoot shoot, Take done);
    bool is_busy() const { return worker_.is_busy(); }
    float progress() const { return progress_; }
    // The picture under way ends with a fault.
    void cancel() { is_cancelled_ = true; }

private:
    RendererOptions options_;
    std::optional<Renderer> renderer_;
    std::atomic<float> progress_ = 0.0f;
    std::atomic<bool> is_cancelled_ = false;
    Worker worker_;
};

// Whether this thread is drawing a preview.
bool is_previewing();

}  // namespace lambent::editor
