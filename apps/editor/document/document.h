#pragma once

#include <set>

#include "document/comments.h"
#include "document/journal.h"
#include "document/prefabs.h"
#include "document/sources.h"

namespace lambent::editor {

// All that is being edited: a scene, and the text files that are open beside it. Every change of any of them is a step
// of one history.
class Document {
public:
    // A scene file, which need not exist yet; or a model, a material or a folder, which start a scene that has no file.
    explicit Document(const fs::path& input);
    Document(const Document&) = delete;

    const Scene& scene() const { return scene_; }
    Journal& journal() { return journal_; }
    Sources& sources() { return sources_; }
    // Until it has one, a suggestion.
    const fs::path& file() const { return file_; }
    bool has_file() const { return has_file_; }
    const fs::path& project() const { return sources_.project; }

    // Edits of one name make one step, until it is sealed. One that throws changes nothing.
    void edit(const std::string& name, const std::function<void(Scene&)>& work);
    void write(const std::string& name, const fs::path& file, std::string contents);
    void seal() { is_sealed_ = true; }
    // Lets the scene show a file's present text.
    void compile(const fs::path& file);
    // Writes it into its prefab, and so into every copy, as a step. That file is saved with the scene.
    void apply_override(const Override& change);
    // Of a file or a folder of the project, on the disk. What refers to it follows. The history starts afresh.
    void rename_file(const fs::path& from, const fs::path& to);

    // Of the next step each way; empty if there is none.
    std::string undo_name() const { return done_.empty() ? "" : done_.back().name; }
    std::string redo_name() const { return undone_.empty() ? "" : undone_.back().name; }
    void undo();
    void redo();
    // It goes up whenever what would be saved, or what has been, changes.
    std::uint64_t changes() const { return changes_; }

    // The scene's own comes first.
    std::vector<fs::path> modified_files() const;
    // The scene's or a source's. It refuses one that has a conflict.
    void save(const fs::path& file);
    void save_as(const fs::path& file);
    // Takes what is on the disk, as a step.
    void reload(const fs::path& file);

    // Reloads the files that have changed on the disk, or else lists them as conflicts if they have changed here too.
    // Returns whether there were any.
    bool watch();
    // To keep the editor's side of one, take it out.
    std::set<fs::path> conflicts;

    // Where what is not saved is kept, in case the editor is killed.
    fs::path recovery_file() const;
    // Work that brings that file up to date with this moment. Any thread may do it.
    std::function<void()> prepare_recovery() const;
    // Takes what the file holds, as a step.
    void recover();

private:
    // One side of a step.
    struct State {
        std::optional<Patch> scene;
        std::uint64_t version = 0;  // of the scene
        std::map<fs::path, std::string> texts;
    };
    struct Step {
        std::string name;
        State before;
        State after;
    };

    Step& step_named(const std::string& name);
    void restore(const State& state);
    void renew();
    void renew_prefabs(const std::string& name);
    std::string scene_text(const fs::path& folder) const;
    void replace_scene(const std::string& name, const std::string& contents);
    void save_scene(const fs::path& file);
    void take_change(const fs::path& file);

    fs::path file_;
    bool has_file_ = false;
    fs::file_time_type time_;
    std::string on_disk_;
    Scene scene_;
    Journal journal_{scene_};
    Sources sources_;

    std::vector<Step> done_;
    std::vector<Step> undone_;
    bool is_sealed_ = true;
    std::uint64_t changes_ = 0;
    std::uint64_t version_ = 0;
    std::optional<std::uint64_t> saved_version_ = 0;
    // The file as its author wrote it. That version is saved as these bytes, with their comments and their layout.
    std::string original_;
    std::optional<std::uint64_t> original_version_;
    Comments comments_;
};

}  // namespace lambent::editor
