#include "commands.h"

#include <cstdio>
#include <new>
#include <utility>

#include "outputs.h"
#include "platform/process.h"
#include "platform/system.h"

namespace lambent::cli {

int report(const Error& error) {
    std::fprintf(stderr, "lambent: %s\n", error.what());
    return std::to_underlying(error.kind());
}

std::optional<Error> attempt(const std::function<void()>& work) {
    try {
        work();
        return std::nullopt;
    } catch (const Error& error) {
        return error;
    } catch (const std::bad_alloc&) {
        return Error("out of memory");
    } catch (const std::exception& error) {
        return Error(error.what());
    }
}

void become(const std::string& name, char** words) {
    const std::filesystem::path program = platform::program_path().replace_filename(name);
    try {
        platform::become(program, words);
    } catch (const std::system_error& error) {
        throw Error(program.string() + " cannot be run: " + error.what() + "; the full archive has it");
    }
}

int run_command_line(int count, char** words, const std::function<int(const Arguments&)>& run) {
    int status = 0;
    const auto error = attempt([&] {
        const auto arguments = parse_arguments(count, words);
        if (!arguments) return;
        if (arguments->threads) set_thread_count(*arguments->threads);
        set_root_folder(arguments->root);
        Observer observer = stamping([](const std::filesystem::path&) { return Recipe(); });
        observer.on_read = [](const std::filesystem::path& file, auto /*contents*/) { protect_input(file); };
        // What the editor saves is the user's own work.
        const Observing observing(arguments->command == Command::edit ? nullptr : &observer);
        status = run(*arguments);
    });
    return error ? report(*error) : status;
}

}  // namespace lambent::cli
