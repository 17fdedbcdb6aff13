#include "editor.h"

#include <charconv>

#include "core/text.h"
#include "document/operations.h"
#include "document/placing.h"

namespace lambent::editor {

Editor::Editor(Document& edited, Screen& window, Log& output, Memory& kept, RendererOptions options)
    : document(edited), screen(window), log(output), memory(kept), renderer_options(std::move(options)) {}

void Editor::apply(const std::string& name, const std::function<void(Scene&)>& work) {
    playing_ ? void(playing_->journal.record(work)) : document.edit(name, work);
}

void Editor::edit(std::string name, std::function<void(Scene&)> work) {
    later([this, name = std::move(name), work = std::move(work)] { apply(name, work); });
}

void Editor::create(std::string name, std::function<std::vector<Entity>(Scene&)> work) {
    later([this, name = std::move(name), work = std::move(work)] {
        std::vector<Entity> made;
        document.seal();
        apply(name, [&](Scene& scene) { made = work(scene); });
        set_selection(made);
    });
}

bool Editor::catch_up() {
    const bool has_work = !later_.empty();
    while (!later_.empty()) {
        for (const std::function<void()>& work : std::exchange(later_, {})) {
            if (const auto fault = fault_of(work)) log.add(Log::Level::error, *fault);
        }
    }
    if (has_work || std::exchange(pruned_revision_, journal().revision()) != journal().revision()) prune_selection();
    return has_work;
}

void Editor::set_selection(std::span<const Entity> entities) {
    selection_ = {.entities = {entities.begin(), entities.end()},
                  .active = entities.empty() ? Entity() : entities.back(),
                  .revision = selection_.revision + 1};
    if (!entities.empty()) material_file.clear();
}

void Editor::prune_selection() {
    if (std::erase_if(selection_.entities, [&](Entity entity) { return !scene().contains(entity); }))
        ++selection_.revision;
    if (!selection_.entities.contains(selection_.active))
        selection_.active = selection_.entities.empty() ? Entity() : *selection_.entities.begin();
}

void Editor::select(std::vector<Entity> entities) {
    later([this, entities = std::move(entities)] { set_selection(entities); });
}

void Editor::toggle_selected(Entity entity) {
    later([this, entity] {
        if (!selection_.entities.erase(entity)) selection_.entities.insert(selection_.active = entity);
        ++selection_.revision;
    });
}

void Editor::select_slot(Entity mesh, std::size_t slot) {
    later([=, this] {
        selection_.mesh = mesh;
        selection_.slot = slot;
    });
}

void Editor::open(const fs::path& file, int line) {
    const FileKind kind = kind_of(file);
    if (is_code(file)) {
        later([=, this] {
            document.sources().open(file);
            wanted_code = {file, line};
            wanted_panes.insert(kind == FileKind::script ? PaneId::script : PaneId::shader);
        });
    } else if (kind == FileKind::material) {
        later([=, this] {
            document.sources().material(file);
            material_file = file;
            wanted_panes.insert(PaneId::material);
        });
    } else if (kind == FileKind::scene) {
        wanted_document = file;
    } else if (kind == FileKind::panorama) {
        edit("Set the sky", [=](Scene& scene) { set_sky(scene, file); });
    } else if (kind == FileKind::color_table) {
        edit("Set the colour table", [=](Scene& scene) { scene.settings.grading.table = load_color_table(file); });
    } else if (kind != FileKind::font) {
        add(file);
    }
}

void Editor::add(const fs::path& file) {
    create("Add " + file.filename().string(),
           [=, this](Scene& scene) { return std::vector{place_file(scene, file, document.project(), workplace)}; });
}

void Editor::play() {
    for (const fs::path& file : document.modified_files()) {
        if (kind_of(file) == FileKind::script) warn(text("{} runs as it was last saved", file.filename().string()));
    }
    is_paused = wants_step = false;
    Scene copy;
    apply_to_copy(document.journal().whole(), copy);
    const auto print = [this](std::string_view line) { log.add(Log::Level::note, line); };
    playing_ = std::make_unique<Playing>(std::move(copy), GameOptions{.project = document.project(), .print = print});
    wanted_panes.insert(PaneId::viewport);
}

void Editor::stop() {
    // Another level's handles mean other entities here.
    if (playing_ && playing_->has_left_level) set_selection({});
    playing_.reset();
    locks_cursor = false;
    document.journal().send_whole();
}

void Editor::step_game(double seconds, std::span<const InputEvent> input, Size size) {
    if (!playing_) return;
    const std::optional<std::string> fault = fault_of([&] {
        const std::uint64_t level = identity_of(scene());
        playing_->game.step(seconds, input, size);
        playing_->has_left_level |= identity_of(scene()) != level;
        if (identity_of(scene()) != level) set_selection({});
        playing_->journal.catch_up();
    });
    if (fault) log.add(Log::Level::error, *fault);
    if (fault || playing_->game.exit_status()) stop();
}

void Editor::reload_game() {
    if (!playing_) return;
    playing_->game.reload();
    playing_->journal.catch_up();
}

std::optional<CodePlace> place_in(std::string_view message) {
    for (std::size_t colon = message.find(':'); colon != std::string_view::npos; colon = message.find(':', colon + 1)) {
        CodePlace place;
        const std::string_view before = message.substr(0, colon);
        const std::size_t start = before.rfind(": ");
        place.file = before.substr(start == std::string_view::npos ? 0 : start + 2);
        std::from_chars(message.data() + colon + 1, message.data() + message.size(), place.line);
        if (place.line > 0 && is_code(place.file)) return place;
    }
    return std::nullopt;
}

}  // namespace lambent::editor
