#include "core/observer.h"

#include <utility>

namespace lambent {
namespace {

thread_local const Observer* current = nullptr;

}  // namespace

Observing::Observing(const Observer* observer) : outer_(std::exchange(current, observer)) {}

Observing::~Observing() {
    current = outer_;
}

const Observer* current_observer() {
    return current;
}

std::recursive_mutex& observer_mutex() {
    static std::recursive_mutex mutex;
    return mutex;
}

}  // namespace lambent
