// Commands, with their keys, and the menus that hold them.
#pragma once

#include "editor.h"

namespace lambent::editor {

// The menu bar. It takes the commands' keys too.
void draw_menus(Editor& editor, bool& is_quitting);
// The items of these menus, for wherever they are opened.
void draw_selection_menu(Editor& editor);
void draw_create_menu(Editor& editor, std::string_view only_group = {});
// New files, in that folder. Each is opened once it has been made, and handed to the function if there is one.
void draw_new_file_menu(Editor& editor, const fs::path& folder);
void draw_fork_menu(Editor& editor, const fs::path& folder, const std::function<void(const fs::path&)>& take = {});

void save(Editor& editor, const fs::path& file);
// What follows is done only if all could be saved.
void save_all(Editor& editor, const std::function<void()>& then = {});

}  // namespace lambent::editor
