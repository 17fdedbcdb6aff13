// How a renderer keeps up with a scene.
#pragma once

#include <optional>
#include <span>

#include "lambent/scene.h"

namespace lambent {

struct Change {
    Entity entity;         // it may have been destroyed
    bool drawing = false;  // its mesh, or where and whether that is drawn
    bool material = false;
    bool light = false;
    bool flat = false;  // any of its 2D components, or where and whether they are
};

// How far a reader has got, and in which scene.
struct ChangeCursor {
    std::uint64_t scene = 0;
    std::uint64_t position = 0;

    bool operator==(const ChangeCursor&) const = default;
};

// What updates have changed since the cursor, which moves on. Gives nothing if the reader must start afresh: it was
// reading another scene, or has fallen too far behind.
std::optional<std::span<const Change>> changes_since(const Scene& scene, ChangeCursor& cursor);

}  // namespace lambent
