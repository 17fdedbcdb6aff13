#include "shell/menus.h"

#include <ranges>
#include "core/text.h"
#include "document/operations.h"

namespace lambent::editor {
namespace {

struct Command {
    std::string name;  // with none, a line between groups
    ImGuiKeyChord keys = 0;
    std::function<void()> act;
    bool is_possible = true;
    bool works_in_text = false;  // its keys count while the user types
};

using Commands = std::vector<Command>;

void save_scene_as(Editor& editor, const std::function<void()>& then = {}) {
    const auto take = [&editor, then](const fs::path& file) {
        editor.document.save_as(file);
        editor.log.add(Log::Level::note, "Saved " + file.filename().string());
        if (then) then();
    };
    editor.dialogs.ask(FileQuestion{"Save the scene", editor.document.file(), {FileKind::scene}, take, ".scene.json"});
}

Commands file_commands(Editor& editor, bool& is_quitting) {
    const fs::path project = editor.document.project();
    const auto asking = [&editor, project](const char* title, const std::vector<FileKind>& kinds, auto take) {
        return [=, &editor] { editor.dialogs.ask(FileQuestion{title, project, kinds, take}); };
    };
    const fs::path saved = editor.focused_file.empty() ? editor.document.file() : editor.focused_file;
    return {
        {"New Scene", ImGuiMod_Ctrl | ImGuiKey_N, [=, &editor] { editor.wanted_document = project; }},
        {"Open…", ImGuiMod_Ctrl | ImGuiKey_O,
         asking("Open a scene or a model", {FileKind::scene, FileKind::model},
                [&editor](const fs::path& file) { editor.wanted_document = file; })},
        {"Add a File…", ImGuiMod_Ctrl | ImGuiKey_I,
         asking("Add to the scene", {FileKind::model, FileKind::image, FileKind::panorama, FileKind::sound},
                [&editor](const fs::path& file) { editor.open(file); })},
        {},
        {"Save", ImGuiMod_Ctrl | ImGuiKey_S, [=, &editor] { save(editor, saved); }, true, true},
        {"Save Scene As…", 0, [&editor] { save_scene_as(editor); }},
        {"Save All", ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_S, [&editor] { save_all(editor); }, true, true},
        {},
        {"Render a Picture…", ImGuiKey_F12, [&editor] { editor.wanted_panes.insert(PaneId::render); }, true, true},
        {},
        {"Quit", ImGuiMod_Ctrl | ImGuiKey_Q, [&is_quitting] { is_quitting = true; }, true, true},
    };
}

Commands history_commands(Editor& editor) {
    Document& document = editor.document;
    // A text box has a history of its own, but the code's is this one.
    return {
        {"Undo " + document.undo_name(), ImGuiMod_Ctrl | ImGuiKey_Z, [&document] { document.undo(); },
         !document.undo_name().empty() && !editor.is_playing(), editor.is_typing_code},
        {"Redo " + document.redo_name(), ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_Z, [&document] { document.redo(); },
         !document.redo_name().empty() && !editor.is_playing(), editor.is_typing_code},
        {}};
}

Commands selection_commands(Editor& editor) {
    const std::set<Entity>& selected = editor.selection().entities;
    const auto rename = [&editor] {
        editor.wants_to_rename = true;
        editor.wanted_panes.insert(PaneId::properties);
    };
    const auto duplicate = [&] {
        editor.create("Duplicate", [&](Scene& scene) { return duplicate_entities(scene, selected); });
    };
    const auto group = [&] {
        editor.create("Group", [&](Scene& scene) { return std::vector{group_entities(scene, selected)}; });
    };
    const auto remove = [&] { editor.edit("Delete", [&](Scene& scene) { delete_entities(scene, selected); }); };
    const auto select_all = [&editor] { editor.select({std::from_range, editor.scene().children()}); };
    return {{"Rename", ImGuiKey_F2, rename, !selected.empty()},
            {"Duplicate", ImGuiMod_Ctrl | ImGuiKey_D, duplicate, !selected.empty()},
            {"Group", ImGuiMod_Ctrl | ImGuiKey_G, group, !selected.empty()},
            {"Delete", ImGuiKey_Delete, remove, !selected.empty()},
            {"Select All", ImGuiMod_Ctrl | ImGuiKey_A, select_all}};
}

void draw_items(Editor& editor, const Commands& commands) {
    for (const Command& command : commands) {
        if (command.name.empty()) {
            ImGui::Separator();
        } else if (ImGui::MenuItem(command.name.c_str(), command.keys ? ImGui::GetKeyChordName(command.keys) : "",
                                   false, command.is_possible)) {
            editor.later(command.act);
        }
    }
}

void take_keys(Editor& editor, const Commands& commands) {
    if (editor.dialogs.is_open() || ImGui::IsAnyMouseDown()) return;
    const bool is_typing = ImGui::GetIO().WantTextInput || editor.has_keys_taken;
    for (const Command& command : commands) {
        if (command.keys && command.is_possible && (!is_typing || command.works_in_text) &&
            ImGui::IsKeyChordPressed(command.keys))
            editor.later(command.act);
    }
}

void draw_menu(Editor& editor, const char* title, const Commands& commands) {
    take_keys(editor, commands);
    if (!ImGui::BeginMenu(title)) return;
    draw_items(editor, commands);
    ImGui::EndMenu();
}

void draw_play_button(Editor& editor) {
    const Command command{"", ImGuiKey_F5, [&editor] { editor.is_playing() ? editor.stop() : editor.play(); }, true,
                          true};
    take_keys(editor, {command});
    ImGui::SetCursorPosX(std::round(0.5f * ImGui::GetWindowWidth()) - em(2));
    if (toggle(editor.is_playing() ? "    Stop    " : "    Play    ", editor.is_playing(),
               "Runs scripts, physics and sound. Stop puts the scene back as it was. (F5)"))
        editor.later(command.act);
    if (editor.is_playing()) say("What changes now is not kept", colors::warning);
}

void create(Editor& editor, const Recipe& recipe) {
    editor.create(text("Create {}", lowercase(recipe.name)), [&](Scene& scene) {
        return std::vector{create_entity(scene, recipe, editor.workplace, editor.selection().active)};
    });
    if (recipe.group == widget_group) editor.wanted_panes.insert(PaneId::ui_designer);
    ImGui::CloseCurrentPopup();
}

void ask_for_new_file(Editor& editor, const fs::path& suggestion, const std::string& contents,
                      const std::function<void(const fs::path&)>& then = {}) {
    const auto take = [=, &editor](const fs::path& file) {
        write_text(file, contents);
        editor.open(file);
        if (then) then(file);
    };
    editor.dialogs.ask(
        FileQuestion{"New file", suggestion, {kind_of(suggestion)}, take, suggestion.extension().string()});
}

}  // namespace

void save(Editor& editor, const fs::path& file) {
    if (file == editor.document.file() && !editor.document.has_file()) return save_scene_as(editor);
    editor.document.save(file);
    editor.log.add(Log::Level::note, "Saved " + file.filename().string());
}

void save_all(Editor& editor, const std::function<void()>& then) {
    Document& document = editor.document;
    for (const fs::path& file : std::views::reverse(document.modified_files())) {
        if (file == document.file() && !document.has_file()) return save_scene_as(editor, then);
        save(editor, file);
    }
    if (then) then();
}

void draw_menus(Editor& editor, bool& is_quitting) {
    if (!ImGui::BeginMainMenuBar()) return;
    draw_menu(editor, "File", file_commands(editor, is_quitting));
    Commands edit = history_commands(editor);
    take_keys(editor, {{"", ImGuiMod_Ctrl | ImGuiKey_Y, edit[1].act, edit[1].is_possible, edit[1].works_in_text}});
    edit.append_range(selection_commands(editor));
    draw_menu(editor, "Edit", edit);
    if (ImGui::BeginMenu("Create")) {
        draw_create_menu(editor);
        ImGui::EndMenu();
    }
    draw_play_button(editor);
    const ImGuiID popup = ImGui::GetID("create");
    take_keys(editor, {{"", ImGuiMod_Shift | ImGuiKey_A, [popup] { ImGui::OpenPopupEx(popup); }}});
    if (ImGui::BeginPopup("create")) {
        draw_create_menu(editor);
        ImGui::EndPopup();
    }
    ImGui::EndMainMenuBar();
}

void draw_selection_menu(Editor& editor) {
    draw_items(editor, selection_commands(editor));
}

void draw_create_menu(Editor& editor, std::string_view only_group) {
    static std::string search;
    if (ImGui::IsWindowAppearing()) search.clear();
    if (only_group.empty()) {
        if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(em(11));
        search_box(search, "Search (Shift+A)");
    }
    if (ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
    bool is_entered = !search.empty() && ImGui::IsKeyPressed(ImGuiKey_Enter);
    for (const auto group :
         recipes() | std::views::chunk_by([](const Recipe& a, const Recipe& b) { return a.group == b.group; })) {
        const std::string title(group.front().group);
        const bool is_menu = search.empty() && only_group.empty() && !title.empty();
        if ((!only_group.empty() && title != only_group) || (is_menu && !ImGui::BeginMenu(title.c_str()))) continue;
        for (const Recipe& recipe : group) {
            if (!matches(recipe.name, search)) continue;
            if (ImGui::MenuItem(std::string(recipe.name).c_str()) || std::exchange(is_entered, false))
                create(editor, recipe);
        }
        if (is_menu) ImGui::EndMenu();
    }
}

void draw_fork_menu(Editor& editor, const fs::path& folder, const std::function<void(const fs::path&)>& take) {
    for (const std::string kind : {"mesh", "points", "lines", "sky", "sprite", "ui"}) {
        if (ImGui::MenuItem(text("{} shader…", caption_of(kind)).c_str()))
            ask_for_new_file(editor, folder / (kind + ".wshader"), built_in_shader(kind), take);
    }
}

void draw_new_file_menu(Editor& editor, const fs::path& folder) {
    if (ImGui::MenuItem("Material…")) ask_for_new_file(editor, folder / "material.wmat", "{\"format\": 1}\n");
    if (ImGui::MenuItem("Script…"))
        ask_for_new_file(editor, folder / "script.lua", "function on_update(seconds)\nend\n");
    ImGui::SeparatorText("Fork a built-in shader");
    draw_fork_menu(editor, folder);
}

}  // namespace lambent::editor
