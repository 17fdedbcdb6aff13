#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "scene/patch.h"

namespace lambent::editor {

// Follows a scene, so that any change of it can be refused, taken back, and sent on to a copy.
class Journal {
public:
    explicit Journal(Scene& scene);

    struct Entry {
        Patch forward;
        Patch backward;
    };

    const Scene& scene() const { return scene_; }
    const Patch& whole() const { return whole_; }
    // It goes up with each change, and no two journals share one.
    std::uint64_t revision() const { return revision_; }

    // Gives nothing if the work changes nothing. If it throws, or leaves a scene that could not be loaded again, the
    // scene is put back.
    std::optional<Entry> record(const std::function<void(Scene&)>& work);
    // Takes in what has been done to the scene, as it is.
    void catch_up();
    // What has changed since the last call; at the first, or after send_whole, all of the scene.
    std::optional<Patch> take_unsent() { return std::exchange(unsent_, {}); }
    void send_whole() { unsent_ = whole_; }

private:
    void add(const Patch& patch);

    Scene& scene_;
    Patch whole_;
    std::optional<Patch> unsent_;
    std::uint64_t revision_ = 0;
};

}  // namespace lambent::editor
