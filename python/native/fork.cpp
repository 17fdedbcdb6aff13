#include "fork.h"

#include <unistd.h>

#include <atomic>

#include "lambent/error.h"

namespace lambent::python {
namespace {

std::atomic<pid_t> owner = 0;  // of the threads

}  // namespace

bool has_lost_threads() {
    return owner != 0 && owner != getpid();
}

void refuse_after_fork() {
    if (has_lost_threads()) {
        throw Error(
            "this process was forked from one that had used Lambent, whose threads it lacks; start it with "
            "multiprocessing's \"spawn\" or \"forkserver\" method",
            Error::Kind::usage);
    }
    owner = getpid();
}

}  // namespace lambent::python
