#pragma once

#include "arguments.h"

namespace lambent::cli {

// commands.cpp. Reads the arguments, runs the command, reports any error, and gives the exit status.
int run_command_line(int count, char** words, const std::function<int(const Arguments&)>& run);
// The error that the work ends with, if any.
std::optional<Error> attempt(const std::function<void()>& work);
// Prints it, and gives the exit status for it.
int report(const Error& error);
// Another program has the window, Lua, physics and sound, so that this one loads none of them.
[[noreturn]] void become(const std::string& name, char** words);

// batch.cpp. It gives the exit status. If it needs physics and has none, the player takes over.
int render(const Arguments& arguments, char** words);

// bench.cpp
void bench(const Arguments& arguments);

// describe.cpp
void print_row(const char* label, const std::string& value);
void print_devices();
void print_settings(const Arguments& arguments);

// export.cpp
void export_game(const Arguments& arguments);

// info.cpp
void print_info(const Arguments& arguments);

// shader.cpp
void examine_shader(const Arguments& arguments);

}  // namespace lambent::cli
