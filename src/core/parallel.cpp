#include "core/parallel.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>

#include <exception>
#include <mutex>
#include <optional>

#include "core/observer.h"

namespace lambent {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::mutex mutex;
    std::exception_ptr failure;
    std::size_t failed_index = count;
    const Observer* const observer = current_observer();
    tbb::parallel_for(0uz, count, [&](std::size_t index) {
        const Observing scope(observer);
        try {
            work(index);
        } catch (...) {
            const std::scoped_lock lock(mutex);
            if (index > failed_index) return;
            failed_index = index;
            failure = std::current_exception();
        }
    });
    if (failure) std::rethrow_exception(failure);
}

void limit_parallelism(std::size_t threads) {
    static std::optional<tbb::global_control> limit;
    limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
}

}  // namespace lambent
