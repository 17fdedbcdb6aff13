// `lambent edit`. The command line hands its arguments on to this.
#include "commands.h"
#include "shell/session.h"
#include "values.h"

int main(int count, char** words) {
    using namespace lambent;
    return cli::run_command_line(count, words, [](const cli::Arguments& arguments) {
        if (arguments.command != cli::Command::edit) cli::refuse("this program is for `lambent edit`");
        editor::Log log;
        auto document = std::make_unique<editor::Document>(arguments.input.empty() ? "." : arguments.input);
        editor::Screen screen(arguments.size.value_or(Size{1440, 900}), arguments.renderer);
        editor::Editor::Memory memory;
        while (document) {
            std::unique_ptr<editor::Document> next =
                editor::Session(*document, screen, log, memory, arguments.renderer).run();
            document = std::move(next);
        }
        return 0;
    });
}
