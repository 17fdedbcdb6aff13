#pragma once

namespace lambent::python {

// Call it before any work that starts threads, or needs those that have started. A forked child has none of its
// parent's threads, so there it throws if the parent had done such work.
void refuse_after_fork();
// Whether it would throw.
bool has_lost_threads();

}  // namespace lambent::python
