#include "save_folder.h"

#include <fstream>

#include "platform/system.h"

namespace lambent::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* name_file = ".lambent-saves";

std::string first_line(const fs::path& file) {
    std::string line;
    if (std::error_code error; is_regular_file(file, error)) std::getline(std::ifstream(file), line);
    return line.substr(0, line.find('\r'));
}

void keep_line(const fs::path& file, const std::string& line) {
    if (std::error_code error; first_line(file) != line && !is_symlink(file, error))
        std::ofstream(file) << line << '\n';
}

// The folder's name tells the user which game it is, and the hash tells games of one name apart.
std::string name_from_path(const fs::path& project) {
    std::uint32_t hash = 2166136261;  // FNV-1a
    for (const unsigned char letter : project.string()) hash = (hash ^ letter) * 16777619;
    return project.filename().string() + "-" + std::to_string(hash);
}

// Empty unless it is one plain name, since a stranger may have written it.
std::string name_in(const fs::path& project) {
    const std::string name = first_line(project / name_file);
    const bool is_plain =
        name.size() < 240 && name.contains('-') && fs::path(name).filename() == name && !name.contains('\0');
    return is_plain ? name : "";
}

// It holds the path at which the game was last played.
fs::path home_file(const fs::path& saves) {
    return saves.string() + ".home";
}

}  // namespace

fs::path save_folder_of(const fs::path& project) {
    if (platform::data_folder().empty()) return {};
    const fs::path all = platform::data_folder() / "lambent";
    const auto lives_elsewhere = [&](const fs::path& saves) {
        const fs::path last = first_line(home_file(saves));
        return !last.empty() && last != project;
    };
    // A game that was here before has taken its saves with it.
    fs::path own = all / name_from_path(project);
    while (lives_elsewhere(own)) own += "+";
    const std::string name = name_in(project);
    if (name.empty()) return own;

    std::error_code error;
    const fs::path named = all / name;
    if (!exists(named, error)) return exists(own, error) ? own : named;
    const bool is_copy = lives_elsewhere(named) && name_in(first_line(home_file(named))) == name;
    if (is_copy && !exists(own, error)) copy(named, own, error);
    return is_copy ? own : named;
}

void bind_saves(const fs::path& project, const fs::path& saves) {
    keep_line(project / name_file, saves.filename().string());
    keep_line(home_file(saves), project.string());
}

void pass_saves_on(const fs::path& project, const fs::path& exported) {
    keep_line(exported / name_file, name_in(project).empty() ? name_from_path(project) : name_in(project));
}

}  // namespace lambent::cli
