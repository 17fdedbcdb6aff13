#include <cstdio>
#include <fstream>

#include "commands.h"

namespace lambent::cli {

void examine_shader(const Arguments& arguments) {
    const std::string name = arguments.input.string();
    if (!arguments.fork.empty()) {
        const std::string text = built_in_shader(arguments.fork);
        if (exists(arguments.input)) throw Error(name + ": it exists already, and a fork replaces nothing");
        if (std::ofstream(arguments.input) << text << std::flush) return;
        remove(arguments.input);
        throw Error(name + ": it cannot be written");
    }
    const Asset<Shader> shader = load_material(arguments.input).shader;
    if (!shader) throw Error(name + ": it has no shader");
    if (!arguments.glsl) check_shader(*shader);
    std::fputs((arguments.glsl ? composed_glsl(*shader) : describe_parameters(*shader)).c_str(), stdout);
}

}  // namespace lambent::cli
