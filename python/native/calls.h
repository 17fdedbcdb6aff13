// How Python calls the library: without the GIL, with Python's warnings, and until Ctrl+C.
#pragma once

#include <nanobind/nanobind.h>

#include <chrono>
#include <optional>
#include <stop_token>
#include <thread>

#include "core/text.h"
#include "fork.h"
#include "lambent/observer.h"
#include "lambent/scene.h"

namespace lambent::python {

namespace nb = nanobind;

// Python's threads share an object, which the library lets only one use at a time. The GIL guards the flag.
template <class T>
class Shared {
public:
    class Loan {
    public:
        explicit Loan(Shared& shared) : shared_(shared) { shared.is_lent_ = true; }
        Loan(const Loan&) = delete;
        ~Loan() { shared_.is_lent_ = false; }

        T& operator*() const { return *shared_.value_; }
        T* operator->() const { return shared_.value_.get(); }

    private:
        Shared& shared_;
    };

    explicit Shared(std::unique_ptr<T> value = std::make_unique<T>()) : value_(std::move(value)) {}
    Shared(Shared&&) noexcept = default;
    // After a fork, it would wait for threads that are not there.
    ~Shared() {
        if (has_lost_threads()) std::ignore = value_.release();
    }

    Loan borrow() {
        if (is_lent_) throw Error("it is in use by a call that has not yet returned", Error::Kind::usage);
        return Loan(*this);
    }

private:
    std::unique_ptr<T> value_;
    bool is_lent_ = false;
};

using SharedScene = Shared<Scene>;

class Call {
public:
    explicit Call(Observer observer = {}) : observer_(std::move(observer)) {
        refuse_after_fork();
        observer_.on_warning = [this](std::string_view message) { warnings_.emplace_back(message); };
    }

    template <class Work>
    auto run(const Work& work) {
        if constexpr (std::is_void_v<decltype(work())>) {
            run([&] { return work(), true; });
        } else {
            std::optional<decltype(work())> result;
            try {
                const nb::gil_scoped_release released;
                const Observing observing(&observer_);
                result.emplace(work());
            } catch (...) {
                if (!raised_) throw;
            }
            if (raised_) std::rethrow_exception(raised_);
            tell_warnings();
            return std::move(*result);
        }
    }

    // For the work to call often. If a signal's handler raises an exception, it asks for a stop, and run() passes that
    // on.
    void poll() {
        const auto now = std::chrono::steady_clock::now();
        if (std::this_thread::get_id() != caller_ || now - polled_ < std::chrono::milliseconds(50)) return;
        polled_ = now;
        in_python([] {
            if (PyErr_CheckSignals() != 0) throw nb::python_error();
        });
    }

    // The same, for work that has no stop token.
    void check() {
        poll();
        if (stop.stop_requested()) throw Error("it was cancelled", Error::Kind::cancelled);
    }

    // As poll(), for any other Python code.
    void in_python(const auto& code) {
        const nb::gil_scoped_acquire held;
        try {
            if (!raised_) code();
        } catch (const nb::python_error&) {
            raised_ = std::current_exception();
            stop.request_stop();
        }
    }

    std::stop_source stop;

private:
    void tell_warnings() const {
        if (warnings_.empty()) return;
        const nb::object warn = nb::module_::import_("lambent.errors").attr("warn");
        for (const std::string& message : warnings_) warn(nb::bytes(message.data(), message.size()));
    }

    Observer observer_;
    std::vector<std::string> warnings_;
    std::exception_ptr raised_;
    std::thread::id caller_ = std::this_thread::get_id();
    std::chrono::steady_clock::time_point polled_ = std::chrono::steady_clock::now();
};

// Calls the library with the scene, which no other thread can use meanwhile.
auto with_scene(SharedScene& shared, const auto& work) {
    Call call;
    const auto scene = shared.borrow();
    return call.run([&] { return work(*scene); });
}

}  // namespace lambent::python
