#include "document/document.h"

#include <algorithm>
#include "core/files.h"
#include "core/json.h"
#include "core/text.h"
#include "document/renaming.h"
#include "scene/prefab.h"
#include "scene/scene_file.h"

namespace lambent::editor {
namespace {

void attempt(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        warn(error.what());
    }
}

}  // namespace

Document::Document(const fs::path& input) : file_(full_path(input)) {
    std::error_code error;
    const bool is_folder = is_directory(file_, error);
    sources_.project = is_folder ? file_ : file_.parent_path();
    has_file_ = !is_folder && extension_of(file_) == ".json";
    const bool is_new = kind_of(file_) == FileKind::scene && !exists(file_, error) && is_directory(project(), error);
    if (is_folder || is_new) {
        scene_.settings.sky.source = SkySource::studio;  // or it would go out with the first light
    } else if (has_file_) {
        time_ = time_of(file_);
        original_ = on_disk_ = read_text(input);
        original_version_ = version_;
        within(input.string(), [&] { read_scene(scene_, on_disk_, project()); });
        comments_.read(on_disk_, scene_);
    } else {
        Scene loaded = load_scene(input);
        apply(take_patch(loaded), scene_);
    }
    if (!has_file_) file_ = project() / ((is_folder ? "untitled" : stem_of(file_)) + ".scene.json");
    journal_.catch_up();
    renew();
}

Document::Step& Document::step_named(const std::string& name) {
    if (std::exchange(is_sealed_, false) || undo_name() != name)
        done_.push_back({name, {.version = version_}, {.version = version_}});
    undone_.clear();
    ++changes_;
    return done_.back();
}

void Document::edit(const std::string& name, const std::function<void(Scene&)>& work) {
    std::optional<Journal::Entry> entry = journal_.record([&](Scene& scene) {
        work(scene);
        sources_.renew_prefabs(scene, false);
        for (const Entity entity : scene.all<Prefab>()) {
            const Asset<PrefabFile>& prefab = scene.get<Prefab>(entity)->file;
            if (prefab && prefab->texts.contains(file_)) fail("{} cannot hold itself", file_.filename().string());
        }
    });
    if (!entry) return;
    Step& step = step_named(name);
    if (step.before.scene) entry->backward.append(*step.before.scene);
    step.before.scene = std::move(entry->backward);
    if (!step.after.scene) step.after.scene.emplace();
    step.after.scene->append(entry->forward);
    step.after.version = version_ = changes_;
    renew();
}

void Document::write(const std::string& name, const fs::path& file, std::string contents) {
    Source& source = sources_.open(file);
    if (source.text == contents) return;
    Step& step = step_named(name);
    step.before.texts.try_emplace(file, source.text);
    step.after.texts[file] = source.text = std::move(contents);
}

// This is no step. A step that is taken back may bring older shaders with it, and they are renewed in their turn.
void Document::renew() {
    attempt([&] { journal_.record([&](Scene& scene) { sources_.apply(scene); }); });
}

void Document::renew_prefabs(const std::string& name) {
    edit(name, [&](Scene& scene) { sources_.renew_prefabs(scene, true); });
}

void Document::apply_override(const Override& change) {
    const fs::path file = scene_.get<Prefab>(change.link)->file.file;
    const std::string name = "Apply to " + file.filename().string();
    const std::string contents = within(file.filename().string(), [&] { return text_with(scene_, change, project()); });
    seal();
    write(name, file, contents);
    edit(name, [&](Scene& scene) {
        revert(scene, change);
        scene.update();
    });
    seal();
}

void Document::rename_file(const fs::path& from, const fs::path& to) {
    const Renaming renaming{project(), from, to};
    if (exists(to)) fail("{} exists already", to.filename().string());
    if (!is_directory(from) && kind_of(from) != kind_of(to)) fail("{} is another kind of file", to.filename().string());
    if (renaming.moved(file_).parent_path() != project())
        fail("the open scene goes to another folder by Save Scene As");
    watch();
    if (!conflicts.empty()) fail("{} has changed in two places", conflicts.begin()->filename().string());
    const bool was_saved = version_ == saved_version_;
    const std::string contents = was_saved && !on_disk_.empty() ? on_disk_ : scene_text(project());
    std::map<fs::path, std::string> texts;
    for (const fs::path& file : texts_in(project())) attempt([&] { texts[file] = read_text(file); });

    rename(from, to);
    for (const auto& [file, before] : texts) {
        if (const std::string after = renaming.rewritten(file, before); after != before)
            write_text(renaming.moved(file), after);
    }
    Sources sources;
    sources.project = project();
    for (const auto& [file, source] : sources_.opened)
        sources.open(renaming.moved(file)).text = renaming.rewritten(file, source.text);
    sources_ = std::move(sources);
    on_disk_ = renaming.rewritten(file_, on_disk_);
    original_ = renaming.rewritten(file_, contents);
    file_ = renaming.moved(file_);
    time_ = time_of(file_);
    replace_scene("Rename", original_);
    original_version_ = version_;
    if (was_saved) saved_version_ = version_;
    done_.clear();
    seal();
}

void Document::compile(const fs::path& file) {
    if (kind_of(file) != FileKind::shader && kind_of(file) != FileKind::material) return;
    sources_.compile(file);
    renew();
}

void Document::restore(const State& state) {
    if (state.scene) {
        apply(*state.scene, scene_);
        journal_.catch_up();
    }
    version_ = state.version;
    is_sealed_ = true;
    ++changes_;
    for (const auto& [file, contents] : state.texts) {
        sources_.opened.at(file).text = contents;
        attempt([&] { compile(file); });
    }
    renew();
}

void Document::undo() {
    if (done_.empty()) return;
    undone_.push_back(std::move(done_.back()));
    done_.pop_back();
    restore(undone_.back().before);
}

void Document::redo() {
    if (undone_.empty()) return;
    done_.push_back(std::move(undone_.back()));
    undone_.pop_back();
    restore(done_.back().after);
}

std::vector<fs::path> Document::modified_files() const {
    std::vector<fs::path> files;
    if (version_ != saved_version_) files.push_back(file_);
    for (const auto& [file, source] : sources_.opened) {
        if (source.is_modified()) files.push_back(file);
    }
    return files;
}

std::string Document::scene_text(const fs::path& folder) const {
    if (version_ == original_version_ && folder == project()) return original_;
    return comments_.added_to(text_of(scene_, folder), scene_);
}

void Document::save_scene(const fs::path& file) {
    const fs::path folder = file.parent_path();
    const std::string contents = within(file.string(), [&] { return scene_text(folder); });
    // The scene holds only how it differs from its prefabs.
    for (const fs::path& other : modified_files()) {
        if (other != file_ && kind_of(other) == FileKind::scene) save(other);
    }
    if (file != file_ || contents != on_disk_) write_text(file, contents);
    if (folder != project()) original_version_.reset();
    file_ = file;
    has_file_ = true;
    sources_.project = folder;
    on_disk_ = contents;
    time_ = time_of(file);
    saved_version_ = version_;
    is_sealed_ = true;
    ++changes_;
}

void Document::save(const fs::path& file) {
    time_ = {};  // so that a change which could not be read at the time is found again
    watch();
    if (conflicts.contains(file)) fail("{} is not saved, because it has changed on the disk too", file.string());
    if (file == file_) return save_scene(file);
    Source& source = sources_.open(file);
    if (source.is_modified() || !exists(file)) write_text(file, source.text);
    source.on_disk = source.text;
    ++changes_;
    watch();  // which compiles it, and whatever includes it
}

void Document::save_as(const fs::path& file) {
    on_disk_.clear();
    conflicts.erase(file_);
    save_scene(full_path(file));
}

void Document::replace_scene(const std::string& name, const std::string& contents) {
    edit(name, [&](Scene& scene) {
        while (!scene.children().empty()) scene.destroy(scene.children().back());
        scene.settings = {};
        References references{scene, project(), project()};
        references.drafts = sources_.prefab_drafts();
        within(file_.string(), [&] { read_scene(scene, contents, references); });
    });
    comments_.read(contents, scene_);
}

void Document::reload(const fs::path& file) {
    const std::string name = "Reload " + file.filename().string();
    const std::string contents = read_text(file);
    seal();
    if (file == file_) {
        replace_scene(name, contents);
        original_ = on_disk_ = contents;
        saved_version_ = original_version_ = version_;
    } else {
        write(name, file, contents);
        sources_.opened.at(file).on_disk = contents;
        if (kind_of(file) == FileKind::scene) renew_prefabs(name);
    }
    seal();
    ++changes_;
    conflicts.erase(file);
    compile(file);
}

void Document::take_change(const fs::path& file) {
    const bool is_scene = file == file_;
    if (!is_scene && !sources_.opened.contains(file)) return;
    std::string& on_disk = is_scene ? on_disk_ : sources_.opened.at(file).on_disk;
    std::error_code error;
    const bool is_gone = !exists(file, error);
    const std::string contents = is_gone ? "" : read_text(file);
    if (contents == on_disk) return;
    if (!is_gone && !std::ranges::contains(modified_files(), file)) return reload(file);
    on_disk = contents;
    ++changes_;
    if (is_scene) saved_version_.reset();
    if (!is_gone && std::ranges::contains(modified_files(), file)) conflicts.insert(file);
}

bool Document::watch() {
    std::vector<fs::path> files = sources_.changed_files();
    if (const auto now = time_of(file_); has_file_ && std::exchange(time_, now) != now) files.push_back(file_);
    for (const fs::path& file : files) {
        attempt([&] {
            take_change(file);
            sources_.refresh(file);
        });
    }
    if (files.empty()) return false;
    // The scene's own file says what it said before.
    const bool was_saved = version_ == saved_version_;
    const bool was_original = version_ == original_version_;
    attempt([&] { renew_prefabs("Reload prefabs"); });
    if (was_saved) saved_version_ = version_;
    if (was_original) original_version_ = version_;
    renew();
    return true;
}

fs::path Document::recovery_file() const {
    return project() / ("." + file_.filename().string() + ".recovery");
}

std::function<void()> Document::prepare_recovery() const {
    Json::Object texts;
    for (const auto& [file, source] : sources_.opened) {
        if (source.is_modified()) texts.emplace_back(file.lexically_proximate(project()).string(), source.text);
    }
    const auto whole = version_ == saved_version_ ? nullptr : std::make_shared<const Patch>(journal_.whole());
    return [texts, whole, comments = comments_, file = recovery_file()] {
        std::error_code missing;
        if (!whole && texts.empty()) return void(remove(file, missing));
        Json::Object root{{"files", texts}};
        if (whole) {
            Scene copy;
            apply_to_copy(*whole, copy);
            root.emplace_back("scene", comments.added_to(text_of(copy, file.parent_path()), copy));
        }
        write_text(file, Json(std::move(root)).dump());
    };
}

void Document::recover() {
    const std::string contents = read_text(recovery_file());
    const Json root = within(recovery_file().string(), [&] { return Json::parse(contents); });
    seal();
    for (const auto& [name, value] : root["files"].members()) {
        const fs::path file = full_path(project() / name);
        if (!exists(file)) sources_.opened.try_emplace(file);
        write("Recover", file, value.string());
        attempt([&] { compile(file); });
    }
    if (root["scene"]) replace_scene("Recover", root["scene"].string());
    seal();
}

}  // namespace lambent::editor
