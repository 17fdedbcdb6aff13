// How a message says which entity it is about.
#pragma once

#include "core/text.h"
#include "lambent/scene.h"

namespace lambent {

// `entity "hall/lamp"`, or for one with no name its place, as a scene file would refer to it: `entity "#2/0"`.
std::string label_of(const Scene& scene, Entity entity);

// Runs the work, and puts that before the message of an Error that it throws.
template <class Work>
decltype(auto) within(const Scene& scene, Entity entity, Work&& work) {
    try {
        return std::forward<Work>(work)();
    } catch (const Error& error) {
        throw Error(text("{}: {}", label_of(scene, entity), error.what()), error.kind());
    }
}

}  // namespace lambent
