#pragma once

#include <map>

#include "document/file_kinds.h"
#include "scene/renewal.h"

namespace lambent::editor {

// A text file that is being edited.
struct Source {
    std::string text;
    std::string on_disk;  // as it was last read or written

    bool is_modified() const { return text != on_disk; }
};

// The shaders, the material files and the prefabs of a project, as the editor has them: some differ from what is on the
// disk.
class Sources final : public Renewal {
public:
    fs::path project;
    std::map<fs::path, Source> opened;

    Source& open(const fs::path& file);
    // As of the last compile.
    Asset<Shader> shader(const fs::path& file);
    Asset<Material> material(const fs::path& file);
    // Makes its present text the one that counts. A shader with mistakes is no error here.
    void compile(const fs::path& file);

    // The files that have been written since the last call, of those that anything here was read from.
    std::vector<fs::path> changed_files();
    // Reads again what was made of one.
    void refresh(const fs::path& file);
    std::map<fs::path, std::string> prefab_drafts() const;
    // Brings the copies of prefabs up with those files' present texts. It makes and destroys entities, so unlike the
    // rest it must be a step of the history.
    void renew_prefabs(Scene& scene, bool reads_disk);

private:
    Asset<PrefabFile> newer(const Asset<PrefabFile>& prefab) override;
    Asset<Shader> newer(const Asset<Shader>& shader) override;
    Asset<Material> newer(const Asset<Material>& material) override;
    void follow(const fs::path& file) { times_.try_emplace(file, time_of(file)); }
    void keep(const Asset<Shader>& shader);

    std::map<fs::path, Asset<Shader>> shaders_;
    std::map<fs::path, Asset<Material>> materials_;
    std::map<fs::path, fs::file_time_type> times_;
};

std::string read_text(const fs::path& file);
void write_text(const fs::path& file, std::string_view contents);

}  // namespace lambent::editor
