#pragma once

#include <mutex>

#include "lambent/observer.h"

namespace lambent {

// This thread's, or null.
const Observer* current_observer();
std::recursive_mutex& observer_mutex();

// Returns whether anyone was told.
template <class Callback, class... Arguments>
bool notify(Callback Observer::* callback, const Arguments&... arguments) {
    const Observer* const observer = current_observer();
    if (!observer || !(observer->*callback)) return false;
    const std::scoped_lock lock(observer_mutex());
    const Observing nobody(nullptr);  // the callback may use files too
    (observer->*callback)(arguments...);
    return true;
}

}  // namespace lambent
