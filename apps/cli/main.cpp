#include <cstdio>
#include <new>
#include <utility>

#include "commands.h"

namespace {

using namespace lambent;

void run(const cli::Arguments& arguments) {
    switch (arguments.command) {
        case cli::Command::render: return cli::render(arguments);
        case cli::Command::bench: return cli::bench(arguments);
        case cli::Command::info: return cli::print_info(arguments);
        case cli::Command::shader: return cli::examine_shader(arguments);
        case cli::Command::devices: return cli::print_devices();
        case cli::Command::settings: return cli::print_settings(arguments);
    }
}

int report(const char* message, Error::Kind kind) {
    std::fprintf(stderr, "lambent: %s\n", message);
    return std::to_underlying(kind);
}

}  // namespace

int main(int count, char** words) {
    try {
        if (const auto arguments = cli::parse_arguments(count, words)) run(*arguments);
        return 0;
    } catch (const Error& error) {
        return report(error.what(), error.kind());
    } catch (const std::bad_alloc&) {
        return report("out of memory", Error::Kind::input);
    } catch (const std::exception& error) {
        return report(error.what(), Error::Kind::input);
    }
}
