#include "work/worker.h"

#include <GLFW/glfw3.h>

#include "commands.h"
#include "core/text.h"
#include "platform/system.h"

namespace lambent::editor {
namespace {

thread_local bool previews = false;

}  // namespace

std::optional<std::string> fault_of(const std::function<void()>& work) {
    return cli::attempt(work).transform([](const Error& error) { return std::string(error.what()); });
}

void Mailbox::post(Reply reply) {
    const std::scoped_lock lock(mutex_);
    replies_.push_back(std::move(reply));
    glfwPostEmptyEvent();
}

std::vector<Reply> Mailbox::take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(replies_, {});
}

void Worker::run(std::function<Reply()> job) {
    ++unanswered_;
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
    has_job_.notify_one();
}

void Worker::work(const std::stop_token& stop) {
    while (true) {
        std::unique_lock lock(mutex_);
        has_job_.wait(lock, stop, [&] { return !jobs_.empty(); });
        if (stop.stop_requested()) return;
        const std::function<Reply()> job = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        Reply reply;
        if (const auto fault = fault_of([&] { reply = job(); })) warn(*fault);
        mailbox_.post([this, reply] {
            --unanswered_;
            if (reply) reply();
        });
    }
}

void Photographer::take(Shoot shoot, Take done) {
    progress_ = 0.0f;
    is_cancelled_ = false;
    shoot.options.cut = true;
    shoot.options.on_progress = [this](float share) {
        progress_ = share;
        if (is_cancelled_ || worker_.is_stopping()) fail("it was cancelled");
    };
    worker_.run([this, shoot = std::move(shoot), done = std::move(done)]() -> Reply {
        previews = shoot.is_preview;
        if (previews) platform::lower_priority();
        Picture picture;
        const std::optional<std::string> fault = fault_of([&] {
            Scene scene = shoot.stage();
            if (scene.settings.encoding == Encoding::pq) scene.settings.encoding = Encoding::srgb;
            if (!renderer_) renderer_.emplace(options_);
            picture = std::make_shared<const Image>(renderer_->render(scene, shoot.options).image);
        });
        return [=] { done(picture, fault.value_or("")); };
    });
}

bool is_previewing() {
    return previews;
}

}  // namespace lambent::editor
