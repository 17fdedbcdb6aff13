// What a batch's worker tells its supervisor.
#pragma once

#include <optional>
#include <string>

#include "platform/process.h"

namespace lambent::cli {

struct Event {
    enum class Kind {
        turn,      // the worker now works on this job, or waits for it, so the job's clock runs
        busy,      // one of its threads has begun to load, draw or save for the job
        idle,      // and has ended that
        read,      // the text is a file that the job uses
        surveyed,  // all of those have been told
        warning,
        progress,   // the value is the share of the frame that is drawn
        skipped,    // the count is a frame whose files are up to date
        saved,      // likewise, one whose files have been written; the value is its exposure, if it has one
        pipelines,  // the count is how many were made
        skies,
        thumbnail,  // the count is its frame, the value its width, and the text its pixels
        failed,     // the count is the Error's kind
        no_device,  // as failed, for a cause that all the jobs share
        finished,
    };

    Kind kind = Kind::turn;
    std::size_t job = 0;
    std::size_t count = 0;
    double value = 0.0;
    std::string text;
};

// From any thread.
void send_event(const platform::Child::Send& send, const Event& event);
// Nothing once the worker has gone.
std::optional<Event> receive_event(const platform::Child& worker);

}  // namespace lambent::cli
