#include "commands.h"

namespace lambent::cli {
namespace {

int run(const Arguments& arguments, char** words) {
    switch (arguments.command) {
        case Command::render:
        case Command::warm: return render(arguments, words);
        case Command::bench: bench(arguments); break;
        case Command::info: print_info(arguments); break;
        case Command::shader: examine_shader(arguments); break;
        case Command::export_game: export_game(arguments); break;
        case Command::devices: print_devices(); break;
        case Command::settings: print_settings(arguments); break;
        case Command::view:
        case Command::play: become("lambent-player", words);
        case Command::edit: become("lambent-editor", words);
    }
    return 0;
}

}  // namespace
}  // namespace lambent::cli

int main(int count, char** words) {
    using namespace lambent::cli;
    return run_command_line(count, words, [&](const Arguments& arguments) { return run(arguments, words); });
}
