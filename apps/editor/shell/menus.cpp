#include "shell/menus.h"

#include <ranges>
#include "core/text.h"
#include "document/placing.h"
#include "document/renaming.h"
#include "platform/process.h"
#include "platform/system.h"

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

// By the command line, whose renderer and file rule are then its own.
void export_game(Editor& editor, const fs::path& folder) {
    editor.log.add(Log::Level::note, "Exporting to " + folder.string());
    editor.exporter.run([&log = editor.log, folder, scene = editor.document.file()]() -> Reply {
        platform::Program program({(platform::program_path().parent_path() / "lambent").string(), "export",
                                   scene.string(), "-o", folder.string()});
        const bool is_done = program.wait();
        return [=, &log, said = program.output()] {
            if (!said.empty()) log.add(is_done ? Log::Level::warning : Log::Level::error, said);
            if (is_done) log.add(Log::Level::note, text("Exported. {} plays it.", (folder / "play").string()));
        };
    });
}

void ask_to_export(Editor& editor) {
    const auto ask = [&editor] {
        const fs::path suggestion = editor.document.project() / (stem_of(editor.document.file()) + "-export");
        editor.dialogs.ask(
            FileQuestion{"Export to a new folder", unused_name(suggestion), {}, [&editor](const fs::path& folder) {
                             export_game(editor, folder);
                         }});
    };
    save_all(editor, [&editor, ask] { editor.document.has_file() ? ask() : save_scene_as(editor, ask); });
}

void ask_for_prefab(Editor& editor) {
    const std::set<Entity> selected = editor.selection().entities;
    const std::string& name = editor.scene().name(tops_of(editor.scene(), selected).at(0));
    const auto take = [&editor, selected](const fs::path& file) {
        editor.create("Make a prefab", [=, &editor](Scene& scene) {
            if (file == editor.document.file()) fail("{} is the scene itself", file.filename().string());
            return std::vector{make_prefab(scene, selected, file)};
        });
    };
    const fs::path file =
        editor.document.project() / fs::path((name.empty() ? "prefab" : name) + ".scene.json").filename();
    editor.dialogs.ask(FileQuestion{"Make a prefab", unused_name(file), {FileKind::scene}, take, ".scene.json"});
}

// The nearest that the entity links to or is a part of.
fs::path prefab_of(const Scene& scene, Entity entity) {
    while (entity && !scene.get<Prefab>(entity)) entity = owner_of(scene, entity);
    return entity ? scene.get<Prefab>(entity)->file.file : fs::path();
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
        {"Open the Last Scene", ImGuiMod_Alt | ImGuiKey_LeftArrow,
         [&editor] { editor.wanted_document = editor.memory.last_scene; }, !editor.memory.last_scene.empty()},
        {"Add a File…", ImGuiMod_Ctrl | ImGuiKey_I,
         asking("Add to the scene",
                {FileKind::model, FileKind::scene, FileKind::image, FileKind::panorama, FileKind::sound},
                [&editor](const fs::path& file) {
                    kind_of(file) == FileKind::scene ? editor.add(file) : editor.open(file);
                })},
        {},
        {"Save", ImGuiMod_Ctrl | ImGuiKey_S, [=, &editor] { save(editor, saved); }, true, true},
        {"Save Scene As…", 0, [&editor] { save_scene_as(editor); }},
        {"Save All", ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_S, [&editor] { save_all(editor); }, true, true},
        {},
        {"Render a Picture…", ImGuiKey_F12, [&editor] { editor.wanted_panes.insert(PaneId::render); }, true, true},
        {"Export the Game…", ImGuiMod_Ctrl | ImGuiKey_E, [&editor] { ask_to_export(editor); },
         !editor.exporter.is_busy()},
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
    const auto copy = [&] { editor.memory.clipboard.copy(editor.scene(), selected); };
    const auto cut = [=] {
        copy();
        remove();
    };
    const auto paste = [&] {
        editor.create("Paste", [&](Scene& scene) { return editor.memory.clipboard.paste(scene); });
    };
    const fs::path prefab = prefab_of(editor.scene(), editor.selection().active);
    return {
        {"Cut", ImGuiMod_Ctrl | ImGuiKey_X, cut, !selected.empty()},
        {"Copy", ImGuiMod_Ctrl | ImGuiKey_C, copy, !selected.empty()},
        {"Paste", ImGuiMod_Ctrl | ImGuiKey_V, paste, !editor.memory.clipboard.is_empty()},
        {},
        {"Make a Prefab…", ImGuiMod_Ctrl | ImGuiKey_P, [&editor] { ask_for_prefab(editor); },
         !selected.empty() && !editor.is_playing()},
        {"Open the Prefab", ImGuiMod_Alt | ImGuiKey_RightArrow, [=, &editor] { editor.open(prefab); }, !prefab.empty()},
        {},
        {"Rename", ImGuiKey_F2, rename, !selected.empty()},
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

void draw_play_buttons(Editor& editor) {
    const auto button = [&](const Command& command, bool is_on, std::string_view help) {
        take_keys(editor, {command});
        if (toggle(command.name.c_str(), is_on, help)) editor.later(command.act);
    };
    const bool plays = editor.is_playing();
    ImGui::SetCursorPosX(std::round(0.5f * ImGui::GetWindowWidth()) - em(2));
    button({plays ? "    Stop    " : "    Play    ", ImGuiKey_F5,
            [&editor] { editor.is_playing() ? editor.stop() : editor.play(); }, true, true},
           plays, "Runs scripts, physics and sound. Stop puts the scene back as it was. (F5)");
    if (!plays) {
        const auto animate = [&editor] {
            editor.animates ^= true;
            editor.document.journal().send_whole();
        };
        return button({"Animate", ImGuiKey_F6, animate, true, true}, editor.animates,
                      "Runs shaders' time, particles and clips while you edit. (F6)");
    }
    button({"Pause", ImGuiKey_F6, [&editor] { editor.is_paused ^= true; }, true, true}, editor.is_paused, "F6");
    button({"Step", ImGuiKey_F7, [&editor] { editor.is_paused = editor.wants_step = true; }, true, true}, false,
           "Pauses, and runs one frame. (F7)");
    say("What changes now is not kept", colors::warning);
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
    const Commands file = file_commands(editor, is_quitting);
    draw_menu(editor, "File", file);
    Commands edit = history_commands(editor);
    take_keys(editor, {{"", ImGuiMod_Ctrl | ImGuiKey_Y, edit[1].act, edit[1].is_possible, edit[1].works_in_text}});
    edit.append_range(selection_commands(editor));
    draw_menu(editor, "Edit", edit);
    if (ImGui::BeginMenu("Create")) {
        draw_create_menu(editor);
        ImGui::EndMenu();
    }
    draw_play_buttons(editor);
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
