// A game as one folder: its files, the player with its libraries, and its compiled shaders.
#include <fstream>
#include <map>
#include <set>

#include "assets/formats.h"
#include "commands.h"
#include "core/archive.h"
#include "core/disk_cache.h"
#include "core/files.h"
#include "core/text.h"
#include "lambent/observer.h"
#include "platform/process.h"
#include "platform/system.h"
#include "save_folder.h"
#include "shipping.h"

namespace lambent::cli {
namespace {

namespace fs = std::filesystem;

std::string quoted_for_shell(const std::string& word) {
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
    return quoted + "'";
}

void copy_project(const fs::path& from, const fs::path& to) {
    const Shipment shipment = plan_shipment(from);
    for (const auto& [file, reason] : shipment.left)
        std::fprintf(stderr, "lambent: left out %s: %s\n", file.string().c_str(), reason.c_str());
    for (const fs::path& file : shipment.files) {
        create_directories((to / file).parent_path());
        copy_file(from / file, to / file);
    }
    for (const auto& [link, target] : shipment.links) {
        create_directories((to / link).parent_path());
        create_symlink((to / target).lexically_normal().lexically_relative((to / link).parent_path()), to / link);
    }
    pass_saves_on(canonical(from), to);
}

// Drawing the copy also shows that it is whole. A scene that cannot be loaded even in the project, such as a prefab
// that names entities of its level, is only warned of.
void compile_shaders(const Arguments& arguments, const fs::path& folder) {
    const fs::path project = arguments.input.parent_path();
    std::map<fs::path, std::optional<Error>> faults;  // of each scene, in the project
    for (const fs::path& file : fs::recursive_directory_iterator(folder / "game")) {
        const fs::path scene = file.lexically_relative(folder / "game");
        const Observing unseen(nullptr);
        if (file.string().ends_with(".scene.json") || scene == arguments.input.filename())
            faults[scene] = attempt([&] { load_scene(project / scene); });
    }
    set_cache_folder(folder / "cache");
    set_root_folder(folder / "game");
    Renderer renderer(arguments.renderer);
    for (const auto& [file, fault] : faults) {
        if (fault) {
            report(Error(std::string("warning: ") + fault->what()));
            continue;
        }
        Scene scene;
        if (const std::optional<Error> error = attempt([&] { scene = load_scene(folder / "game" / file); })) {
            std::string_view cause = error->what();
            if (const std::string copy = (folder / "game" / file).string() + ": "; cause.starts_with(copy))
                cause.remove_prefix(copy.size());
            fail("{} needs a file that is not exported; move that into the game's folder: {}",
                 (project / file).string(), cause);
        }
        const std::optional<Error> error =
            attempt([&] { renderer.render(scene, {.size = {64, 64}, .in_motion = true}); });
        if (error && file == arguments.input.filename()) throw Error(*error);
        if (error) report(Error(text("warning: {}: {}", (project / file).string(), error->what())));
    }
    if (exists(folder / "cache/shaders")) rename(folder / "cache/shaders", folder / "shaders");
}

// "usd" and "cad", if the game has such models and that converter is installed.
std::set<std::string> converters_for(const fs::path& game, const fs::path& home) {
    std::set<std::string> names;
    for (const fs::path& file : fs::recursive_directory_iterator(game)) {
        std::vector models{file};
        if (extension_of(file) == ".zip") attempt([&] { models = Archive::open(file, read_file(file))->members(); });
        for (const fs::path& model : models) {
            const ModelFormat* format = model_format_of(model);
            if (format && format->read == read_usd) names.insert("usd");
            if (format && format->read == read_cad) names.insert("cad");
        }
    }
    std::erase_if(names, [&](const std::string& name) { return !exists(home / "bin" / ("lambent-" + name)); });
    return names;
}

void copy_player(const fs::path& home, const std::set<std::string>& converters, const fs::path& to) {
    for (const std::string& name : converters) {
        create_directory(to / "libexec");
        for (const char* part : {"bin/lambent-", "libexec/lambent-"})
            copy(home / (part + name), to / (part + name), fs::copy_options::recursive);
    }
    for (const char* part : {"bin/lambent-player", "licenses"})
        copy(home / part, to / part, fs::copy_options::recursive);
    create_directory(to / "lib");
    for (const fs::path& library : fs::directory_iterator(home / "lib")) {
        // Only stills are denoised.
        if (!library.filename().string().starts_with("libOpenImageDenoise")) copy(library, to / "lib");
    }
    if (exists(home / "share/vulkan")) {
        create_directory(to / "share");
        copy(home / "share/vulkan", to / "share/vulkan", fs::copy_options::recursive);
    }
    copy(home / "LICENSE", to / "licenses/lambent.txt");
}

// A build's libraries lie in its environment. The file has a command that gathers them, with a word on each line.
void bundle_player(const fs::path& command, const std::set<std::string>& converters, const fs::path& to) {
    std::vector<std::string> words;
    std::ifstream lines(command);
    for (std::string word; std::getline(lines, word);) words.push_back(word);
    words.insert(words.begin() + 1, {"-DGAME=" + to.string(), "-DCONVERTERS=" + join(converters, ";")});
    if (platform::Program program(words); !program.wait())
        throw Error("the player cannot be bundled: " + program.output());
}

void write_launcher(const fs::path& file, const fs::path& scene) {
    std::ofstream script(file);
    script << "#!/bin/sh\n"
           << R"sh(here=$(dirname "$(readlink -f "$0")"))sh" << '\n'
           << R"(exec "$here/bin/lambent-player" play "$here/game/")" << quoted_for_shell(scene.string()) << R"( "$@")"
           << '\n';
    if (!script.flush()) throw Error(file.string() + " cannot be written");
    permissions(file, fs::perms(0755));
}

}  // namespace

void export_game(const Arguments& arguments) {
    const fs::path home = platform::program_path().parent_path().parent_path();
    const fs::path bundle_command = home / "bundle_command.txt";
    if (!exists(home / "bin/lambent-player") || !(exists(home / "licenses") || exists(bundle_command)))
        throw Error("exporting needs the player: use the full archive, or ./dev run export", Error::Kind::usage);
    const fs::path folder = (absolute(arguments.output) / "").lexically_normal().parent_path();
    if (exists(folder)) throw Error(folder.string() + " exists already; name a new folder");
    load_scene(arguments.input);

    const fs::path draft = fs::path(folder).replace_filename("." + folder.filename().string() + ".part");
    remove_all(draft);
    const std::shared_ptr<void> on_exit(nullptr, [&](void*) {
        std::error_code ignored;
        remove_all(draft, ignored);
    });
    create_directories(draft / "bin");
    copy_project(absolute(arguments.input).parent_path(), draft / "game");
    compile_shaders(arguments, draft);
    remove_all(draft / "cache");
    const std::set<std::string> converters = converters_for(draft / "game", home);
    exists(bundle_command) ? bundle_player(bundle_command, converters, draft) : copy_player(home, converters, draft);
    write_launcher(draft / "play", arguments.input.filename());
    rename(draft, folder);
}

}  // namespace lambent::cli
