#pragma once

#include "document/clipboard.h"
#include "document/document.h"
#include "document/operations.h"
#include "lambent/game.h"
#include "shell/dialogs.h"
#include "shell/screen.h"
#include "work/live_view.h"
#include "work/log.h"

namespace lambent::editor {

enum class PaneId {
    structure,
    viewport,
    ui_designer,
    render,
    properties,
    material,
    settings,
    content,
    shader,
    script,
    output,
    stats
};

struct Selection {
    std::set<Entity> entities;
    Entity active;  // the one of them that is shown, and has the handles
    // The material slot that was last clicked.
    Entity mesh;
    std::size_t slot = 0;
    std::uint64_t revision = 0;
};

struct CodePlace {
    fs::path file;
    int line = 0;  // from 1; 0 is none in particular
};

// What the panels share. They read it as they are drawn, and leave each change for the end of the frame, so nothing
// moves under them.
class Editor {
public:
    // What outlasts a document.
    struct Memory {
        Clipboard clipboard;
        fs::path last_scene;
    };

    Editor(Document& edited, Screen& window, Log& output, Memory& kept, RendererOptions options);

    Document& document;
    Screen& screen;
    Log& log;
    Memory& memory;
    const RendererOptions renderer_options;
    Mailbox mailbox;
    LiveView view{mailbox, renderer_options, screen.share_device()};
    Worker errands{mailbox};
    Worker exporter{mailbox};
    Dialogs dialogs;

    // The running game's, or else the document's.
    Journal& journal() { return playing_ ? playing_->journal : document.journal(); }
    const Scene& scene() { return journal().scene(); }

    // What it throws goes to the log.
    void later(std::function<void()> work) { later_.push_back(std::move(work)); }
    // Later, as a step of the history. All that one drag does is one step.
    void edit(std::string name, std::function<void(Scene&)> work);
    // The same, and it selects what the work gives.
    void create(std::string name, std::function<std::vector<Entity>(Scene&)> work);
    // Does what was left for later, and returns whether there was anything.
    bool catch_up();
    // Asks for a frame, though nothing may happen.
    void wake_in(double milliseconds) { wake_ms = std::min(wake_ms, milliseconds); }
    double wake_ms = 0.0;

    const Selection& selection() const { return selection_; }
    // Later. The last is the active one.
    void select(std::vector<Entity> entities);
    void toggle_selected(Entity entity);
    void select_slot(Entity mesh, std::size_t slot);

    // In the panel that suits it, or else in the scene.
    void open(const fs::path& file, int line = 0);
    // To the scene, at the workplace.
    void add(const fs::path& file);
    // What the panels are asked for. Each takes its own.
    std::set<PaneId> wanted_panes;
    std::optional<CodePlace> wanted_code;
    std::optional<fs::path> wanted_document;
    bool wants_to_rename = false;
    fs::path material_file;  // that the material editor shows, in place of the selection's

    // Of this frame.
    std::vector<InputEvent> events;
    bool is_watching = false;  // it is time to look at the disk again
    // As the panels last left them.
    DVec3 workplace{0.0};  // where new entities go
    std::optional<Viewpoint> viewpoint;
    fs::path focused_file;  // that Save is for, if not the scene
    bool is_typing_code = false;
    bool has_keys_taken = false;  // by flight, or by the game
    bool locks_cursor = false;

    bool animates = false;  // time runs in the viewport while the scene is edited
    bool is_paused = false;
    bool wants_step = false;
    bool is_playing() const { return playing_ != nullptr; }
    void play();
    void stop();
    void step_game(double seconds, std::span<const InputEvent> input, Size size);
    void reload_game();

private:
    // A game runs on a copy, so stopping it is throwing that away.
    struct Playing {
        Playing(Scene scene, GameOptions options) : game(std::move(scene), std::move(options)) {}
        Game game;
        Journal journal{game.scene()};
        bool has_left_level = false;
    };

    void apply(const std::string& name, const std::function<void(Scene&)>& work);
    void set_selection(std::span<const Entity> entities);
    void prune_selection();

    std::vector<std::function<void()>> later_;
    Selection selection_;
    std::uint64_t pruned_revision_ = 0;
    std::unique_ptr<Playing> playing_;
};

// Of "file:line: message", if that is a file which the shader editor opens.
std::optional<CodePlace> place_in(std::string_view message);

}  // namespace lambent::editor
