#include <cstdio>
#include <new>
#include <utility>

#include "commands.h"

namespace lambent::cli {
namespace {

int run(const Arguments& arguments) {
    if (arguments.threads) set_thread_count(*arguments.threads);
    switch (arguments.command) {
        case Command::render:
        case Command::warm: return render(arguments);
        case Command::bench: bench(arguments); break;
        case Command::info: print_info(arguments); break;
        case Command::shader: examine_shader(arguments); break;
        case Command::devices: print_devices(); break;
        case Command::settings: print_settings(arguments); break;
    }
    return 0;
}

}  // namespace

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

}  // namespace lambent::cli

int main(int count, char** words) {
    using namespace lambent::cli;
    int status = 0;
    const auto error = attempt([&] {
        if (const auto arguments = parse_arguments(count, words)) status = run(*arguments);
    });
    return error ? report(*error) : status;
}
