#include "arguments.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace lambent::cli {
namespace {

constexpr std::uint32_t max_side = 16384;

[[noreturn]] void refuse(const std::string& cause) {
    throw Error(cause, Error::Kind::usage);
}

template <class Number, class... Base>
std::optional<Number> parse_number(std::string_view digits, Base... base) {
    Number value{};
    if (digits.starts_with('+')) digits.remove_prefix(1);
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, base...);
    return error == std::errc() && end == digits.end() && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

double parse_real(const std::string& option, const std::string& value) {
    if (const auto number = parse_number<double>(value)) return *number;
    refuse(option + ": \"" + value + "\" is not a number");
}

DVec3 parse_point(const std::string& option, const std::string& value) {
    const std::vector<std::string> parts = CLI::detail::split(value, ',');
    if (parts.size() != 3) refuse(option + ": \"" + value + "\" is not like 1,2.5,-3");
    const auto part = [&](int i) { return parse_real(option, CLI::detail::trim_copy(parts[i])); };
    return {part(0), part(1), part(2)};
}

Size parse_size(const std::string& value) {
    const std::size_t cross = std::min(value.find_first_of("xX"), value.size());
    const Size size{parse_number<std::uint32_t>(value.substr(0, cross)).value_or(0),
                    parse_number<std::uint32_t>(value.substr(std::min(cross + 1, value.size()))).value_or(0)};
    if (size.area() == 0 || std::max(size.width, size.height) > max_side) {
        refuse("--size: \"" + value + "\" is not like 1280x720, with each side 1 to " + std::to_string(max_side));
    }
    return size;
}

// "#rrggbb" as three fractions.
std::string parse_color(const std::string& value) {
    const auto rgb = value.size() == 7 && value[0] == '#' ? parse_number<unsigned>(value.substr(1), 16) : std::nullopt;
    if (!rgb) refuse("--background: \"" + value + "\" is not sky, transparent or a colour like '#20242c'");
    const auto channel = [&](int shift) { return std::to_string((*rgb >> shift & 255) / 255.0); };
    return channel(16) + "," + channel(8) + "," + channel(0);
}

Quality parse_quality(const std::string& value) {
    if (value == "fast") return Quality::fast;
    if (value == "high") return Quality::high;
    if (value == "reference") return Quality::reference;
    refuse("--quality: \"" + value + "\" is not fast, high or reference");
}

Output output_kind_of(const std::filesystem::path& file) {
    const std::string extension = CLI::detail::to_lower(file.extension().string());
    if (extension == ".exr") return Output::linear;
    if (std::ranges::contains(std::array{".png", ".jpg", ".jpeg", ".webp"}, extension)) return Output::display;
    refuse(file.string() + ": the output's name must end in .png, .jpg, .webp or .exr");
}

// Adds an option whose one value goes to a function. If it is repeated, the last counts.
CLI::Option* add(CLI::App& command, const std::string& name, const std::string& form, const std::string& help,
                 const std::function<void(const std::string&)>& take) {
    return command.add_option_function<std::string>(name, take, help)->type_name(form)->take_last();
}

void add_view_options(CLI::App& command, Arguments& out) {
    add(command, "--size", "WxH", "Pixels; 1280x720 by default",
        [&](const std::string& value) { out.size = parse_size(value); });
    CLI::Option* eye = add(command, "--eye", "X,Y,Z", "Where the camera stands, with +Y up",
                           [&](const std::string& value) { out.eye = parse_point("--eye", value); });
    add(command, "--target", "X,Y,Z", "What it looks at; the scene's middle by default",
        [&](const std::string& value) { out.target = parse_point("--target", value); });
    add(command, "--fov", "DEGREES", "Vertical field of view", [&](const std::string& value) {
        const double fov = parse_real("--fov", value);
        if (fov < 0.001 || fov > 179) refuse("--fov: " + value + " is not from 0.001 to 179 degrees");
        out.fov = static_cast<float>(fov);
    });
    add(command, "--camera", "NAME", "One of the file's cameras, by name or index", [&](const std::string& value) {
        out.camera = value;
    })->excludes(eye);
}

void add_model_options(CLI::App& command, Arguments& out) {
    add(command, "--scene", "NAME", "One of the model's scenes, by name or index",
        [&](const std::string& value) { out.scene = value; });
    add(command, "--variant", "NAME", "A variant of its materials",
        [&](const std::string& value) { out.variant = value; });
    add(command, "--animation", "NAME", "The clip to pose it by",
        [&](const std::string& value) { out.animation = value; });
    add(command, "--material", "FILE", "A .wmat or a .wshader that replaces every material",
        [&](const std::string& value) { out.material = value; });
    add(command, "--time", "SECONDS", "Poses animations, and is shaders' time",
        [&](const std::string& value) { out.time = parse_real("--time", value); });
}

void add_picture_options(CLI::App& command, Arguments& out) {
    const auto assign = [&out](const char* key, const std::string& value) { out.assignments.emplace_back(key, value); };
    add(command, "--env", "FILE|none", "The sky that lights the scene", [&out, assign](const std::string& value) {
        if (value.empty()) refuse("--env: give a panorama, or none");
        assign("sky.source", value == "none" ? "none" : "auto");
        if (value != "none") out.panorama = value;
    });
    add(command, "--background", "sky|transparent|#rrggbb", "Behind the scene", [assign](const std::string& value) {
        const bool is_color = value != "sky" && value != "transparent";
        assign("background.mode", is_color ? "color" : value);
        if (is_color) assign("background.color", parse_color(value));
    });
    add(command, "--exposure", "EV|auto", "At 0, radiance 1 is white", [assign](const std::string& value) {
        assign("exposure.mode", value == "auto" ? "auto" : "manual");
        assign("exposure.ev", std::to_string(value == "auto" ? 0.0 : parse_real("--exposure", value)));
    });
    add(command, "--tonemap", "neutral|aces|agx|none", "How bright light is brought into range",
        std::bind_front(assign, "tonemap"));
    add(command, "--encoding", "srgb|gamma2.2|pq", "The transfer function", std::bind_front(assign, "encoding"));
    add(command, "--view", "MODE", "A diagnostic view; lambent settings lists them", std::bind_front(assign, "view"));
    add(command, "--quality", "fast|high|reference", "Rasterised, with rays, or path-traced",
        [&](const std::string& value) { out.quality = parse_quality(value); });
    add(command, "--samples", "N", "Frames that a still averages, or most paths for a pixel",
        std::bind_front(assign, "samples"));
    add(command, "--device", "auto|cpu|gpu|NAME", "auto takes the best GPU, else the CPU",
        [&](const std::string& value) { out.renderer.device = value; });
    const auto assign_all = [&out](const std::vector<std::string>& pairs) {
        for (const std::string& pair : pairs) {
            const std::size_t equals = pair.find('=');
            if (equals == std::string::npos) refuse("--set: \"" + pair + "\" is not like key=value");
            out.assignments.emplace_back(pair.substr(0, equals), pair.substr(equals + 1));
        }
    };
    command.add_option_function<std::vector<std::string>>("--set", assign_all, "A setting, or entity.component.field")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
}

}  // namespace

std::optional<Arguments> parse_arguments(int count, char** words) {
    Arguments out;
    CLI::App app("Lambent renders 3D models and scenes, on a GPU or on any CPU.", "lambent");
    app.set_version_flag("--version", "lambent " LAMBENT_VERSION);
    app.require_subcommand(0, 1);
    const auto add_command = [&](Command command, const char* name, const char* help) {
        return app.add_subcommand(name, help)->callback([&out, command] { out.command = command; });
    };
    CLI::App* render = add_command(Command::render, "render", "Render a picture");
    CLI::App* bench = add_command(Command::bench, "bench", "Time frames and their passes");
    CLI::App* info = add_command(Command::info, "info", "Say what a file holds");
    add_command(Command::devices, "devices", "List what can draw");
    add_command(Command::settings, "settings", "List the keys of --set")
        ->add_flag("--components", out.components, "List the fields of entities instead");

    CLI::App* shader = add_command(Command::shader, "shader", "Check a shader, and list its parameters");
    add(*shader, "FILE", "FILE", "A .wshader, or a .wmat that has one", [&](const std::string& value) {
        out.input = value;
    })->required();
    CLI::Option* glsl = shader->add_flag("--glsl", out.glsl, "Print the whole fragment shader instead");
    shader->add_option("--fork", out.fork, "Write a built-in shader to FILE, to start from")
        ->type_name("mesh|points|lines|sky|sprite|ui")
        ->excludes(glsl);

    for (CLI::App* command : {render, bench, info}) {
        add(*command, "INPUT", "FILE", "A model, a .scene.json or a material",
            [&](const std::string& value) { out.input = value; })
            ->required()
            ->multi_option_policy(CLI::MultiOptionPolicy::Throw);
        if (command != info) {
            add(*command, "-o,--output", "FILE", "A .png, .jpg, .webp or .exr", [&](const std::string& value) {
                out.output = value;
                out.output_kind = output_kind_of(out.output);
            })->required(command == render);
            add_view_options(*command, out);
            add_picture_options(*command, out);
        }
        add_model_options(*command, out);
    }
    bench->add_option("--frames", out.frames, "How many to time")->check(CLI::Range(1, 1000000))->capture_default_str();
    bench->add_flag("--json", out.json, "Print JSON instead of a table");
    add(*bench, "--graph", "FILE.dot", "Save the frame graph, for Graphviz",
        [&](const std::string& value) { out.graph = value; });
    add(*bench, "--trace", "FILE.json", "Save a timeline of the passes, for Perfetto",
        [&](const std::string& value) { out.trace = value; });

    try {
        app.parse(count, words);
    } catch (const CLI::Success& answer) {
        app.exit(answer);
        return std::nullopt;
    } catch (const CLI::ExtrasError&) {
        refuse("\"" + app.remaining(true).at(0) + "\" is not a command or an option here; see lambent --help");
    } catch (const CLI::ParseError& error) {
        refuse(std::string(error.what()) + "; see lambent --help");
    }
    if (app.get_subcommands().empty()) refuse("give a command\n\n" + app.help());
    return out;
}

}  // namespace lambent::cli
