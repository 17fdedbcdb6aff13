// Controls for whatever has a field table.
#pragma once

#include "editor.h"
#include "scene/tables.h"

namespace lambent::editor {

// A control does not change what it shows. It hands a change to a setter, which makes it later, perhaps to many.
using Amendment = std::function<void(void* value, References& references)>;
using Setter = std::function<void(const Amendment& change)>;

// For one field of what the setter sets.
Setter setter_within(const Setter& set, const Field& field);

struct Form {
    Editor& editor;
    std::vector<Asset<Shader>> shaders;     // whose parameters these may be, if no field beside them names one
    FileKind plain_file = FileKind::sound;  // what a field names that only a game opens
    bool is_in_pixels = false;
    std::string_view prefix;  // that captions leave out
    Asset<Model> model;       // whose clips and bones are offered

    // Fields that have no effect, as the others stand, are left out. A field that differs from its default stands out,
    // and can be reset. The defaults must outlast the frame.
    void draw(Fields fields, const void* owner, const void* defaults, const Setter& set) const;
    void draw(const Field& field, const void* owner, const void* defaults, const Setter& set) const;
};

// Shows the file, and lets the user choose or drop another, or none. More choices may be drawn after those.
void file_control(Editor& editor, const fs::path& file, FileKind kind, const std::function<void(const fs::path&)>& take,
                  const std::function<void()>& draw_more = {}, std::string_view shown = {});

}  // namespace lambent::editor
