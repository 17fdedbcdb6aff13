// Linked prefabs: scene files whose entities are copied into others, and follow them.
#pragma once

#include "scene/parts.h"
#include "scene/tables.h"
#include "scene/unfold.h"

namespace lambent {

struct PrefabFile {
    // The scene has been updated, and the text is what its file holds.
    PrefabFile(Scene own, const std::filesystem::path& file, std::string contents);

    Scene scene;
    Parts parts;
    std::map<Entity, std::string> paths;                 // of all its entities, as with_inner_parts gives them
    std::map<std::filesystem::path, std::string> texts;  // of its own file, and of the prefabs inside it
};

Asset<PrefabFile> read_prefab(const std::filesystem::path& file, References& references);

// Brings the entities below the owner in line with its Prefab, which may be gone. Those whose keys both files have stay
// the same entities, with their overrides. A part that was removed stays so, unless it has that path.
void follow_prefab(Scene& scene, Entity owner, std::optional<std::string_view> restored = {});

}  // namespace lambent
