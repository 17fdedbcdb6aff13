#include "arguments.h"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "completions.h"
#include "core/text.h"
#include "gpu/choice.h"
#include "values.h"

namespace lambent::cli {
namespace {

constexpr const char* render_examples = R"(Examples:
  lambent render chair.glb -o chair.png
  lambent render chair.glb -o chair.jpg --quality high --background '#ffffff' --ground
  lambent render vase.glb -o vase.tif --quality high --studio dark --size 3000x2000 --bits 16 --dpi 300
  lambent render room.glb -o room.jpg --quality high --eye 0,1.6,0 --target 0,1.6,-1 --projection equirectangular
  lambent render models/ -o 'thumbs/{name}.webp' --size 512x512 --background transparent --frame-height 2
  lambent render bin.scene.json --settle 5 --turntable 100 --size 640x480 --annotations coco=set/coco.json
  lambent render chair.glb -o turn.mp4 --turntable 120 --shutter 1/60)";

// Adds an option whose one value goes to a function. If it is repeated, the last counts.
CLI::Option* add(CLI::App& command, const std::string& name, const std::string& form, const std::string& help,
                 const std::function<void(const std::string&)>& take) {
    return command.add_option_function<std::string>(name, take, help)->type_name(form)->take_last();
}

// The same for one that takes NAME=VALUE, as often as it is given.
void add_pairs(CLI::App& command, const std::string& name, const std::string& form, const std::string& help,
               const std::function<void(const std::string&, const std::string&)>& take) {
    const auto take_all = [=](const std::vector<std::string>& pairs) {
        for (const std::string& pair : pairs) std::apply(take, parse_pair(name, pair, form));
    };
    command.add_option_function<std::vector<std::string>>(name, take_all, help)
        ->type_name(form)
        ->allow_extra_args(false);
}

// Of the three ways to place the camera, a job's own takes the place of its batch's.
void forget_place(Arguments& out) {
    out.eye.reset();
    out.camera.reset();
    out.orbit.reset();
}

void add_view_options(CLI::App& command, Arguments& out) {
    add(command, "--size", "WxH", "Pixels; 1280x720 by default",
        [&](const std::string& value) { out.size = parse_size(value); });
    CLI::Option* eye =
        add(command, "--eye", "X,Y,Z", "Where the camera stands, with +Y up", [&](const std::string& value) {
            forget_place(out);
            out.eye = parse_point("--eye", value);
        });
    add(command, "--target", "X,Y,Z", "What it looks at; the scene's middle by default",
        [&](const std::string& value) { out.target = parse_point("--target", value); });
    CLI::Option* fov_option =
        add(command, "--fov", "DEGREES", "Vertical field of view, or a fisheye's whole", [&](const std::string& value) {
            const double fov = parse_real("--fov", value);
            if (fov < 0.001 || fov > 360)
                refuse("--fov: " + value + " is not from 0.001 to 179 degrees, or for a fisheye to 360");
            out.intrinsics.reset();
            out.fov = static_cast<float>(fov);
        });
    CLI::Option* camera =
        add(command, "--camera", "NAME", "One of the file's cameras, by name or index", [&](const std::string& value) {
            forget_place(out);
            out.camera = value;
        })->excludes(eye);
    add(command, "--orbit", "AZIMUTH,ELEVATION", "Frames the scene from there, in degrees",
        [&](const std::string& value) {
            const std::vector<double> angles = parse_reals("--orbit", value, 2, 2, "30,20");
            forget_place(out);
            out.orbit = {angles[0], angles[1]};
        })
        ->excludes(eye, camera);
    CLI::Option* padding_option =
        add(command, "--padding", "SHARE", "Of a framed picture, left empty at each edge",
            [&](const std::string& value) {
                const double padding = parse_real("--padding", value);
                if (padding < 0.0 || padding >= 0.5)
                    refuse("--padding: " + value + " is not from 0 to under 0.5; 0.1 is a tenth");
                out.padding = padding;
            })
            ->excludes(eye, camera);
    add(command, "--frame-height", "METRES", "That a framed picture spans, for one scale over a catalogue",
        [&](const std::string& value) {
            out.frame_height = parse_real("--frame-height", value);
            if (out.frame_height <= 0.0) refuse("--frame-height: " + value + " is not above 0");
        })
        ->excludes(eye, camera, padding_option);
    add(command, "--projection", "perspective|equirectangular|fisheye", "How directions map to the picture",
        [&](const std::string& value) { out.projection = parse_projection(value); });
    add(command, "--shutter", "SECONDS", "Blurs what moves in that time, such as 1/60", [&](const std::string& value) {
        const std::vector<double> parts = parse_reals("--shutter", value, 1, 2, "0.02 or 1/60", '/');
        const double seconds = parts.size() == 1 ? parts[0] : parts[0] / parts[1];
        if (!(seconds >= 0.0 && seconds <= 3600.0)) refuse("--shutter: " + value + " is not from 0 to 3600 seconds");
        out.shutter = static_cast<float>(seconds);
    });
    add(command, "--intrinsics", "FX,FY,CX,CY", "In pixels, as OpenCV has them", [&](const std::string& value) {
        const std::vector<double> numbers = parse_reals("--intrinsics", value, 4, 4, "525,525,319.5,239.5");
        if (std::min(numbers[0], numbers[1]) <= 0.0) refuse("--intrinsics: fx and fy must be above 0");
        out.fov.reset();
        out.intrinsics = Vec4(numbers[0], numbers[1], numbers[2], numbers[3]);
    })->excludes(fov_option);
    add(command, "--distortion", "K1,K2,P1,P2,K3", "OpenCV's coefficients, up to k6", [&](const std::string& value) {
        out.distortion.emplace(std::from_range, parse_reals("--distortion", value, 1, 14, "-0.28,0.07,0,0,0"));
    });
}

void add_sequence_options(CLI::App& command, Arguments& out) {
    add(command, "--range", "A:B", "Frames from A seconds up to B", [&](const std::string& value) {
        const std::vector<double> ends = parse_reals("--range", value, 2, 2, "0:2.5", ':');
        if (ends[1] <= ends[0]) refuse("--range: " + value + " ends before it has begun");
        out.range = {ends[0], ends[1]};
    });
    add(command, "--fps", "N", "Frames in a second; 30 by default", [&](const std::string& value) {
        out.fps = parse_real("--fps", value);
        if (out.fps < 0.001 || out.fps > 10000) refuse("--fps: " + value + " is not from 0.001 to 10000");
    });
    CLI::Option* turntable =
        add(command, "--turntable", "N", "Frames once around the scene", [&](const std::string& value) {
            out.cameras.clear();
            out.turntable = parse_count("--turntable", value, 1, max_frames);
        });
    add(command, "--cameras", "FILE", "A frame for each camera of a transforms.json", [&](const std::string& value) {
        out.turntable.reset();
        out.cameras = value;
    })->excludes(turntable);
    add(command, "--save-cameras", "FILE", "Write the frames' cameras as a transforms.json",
        [&](const std::string& value) { out.saved_cameras = value; });
    add_pairs(command, "--aov", "NAME=FILE", "Also save a data channel",
              [&](const std::string& name, const std::string& file) {
                  const std::string extension = extension_of(file);
                  if (const std::string kind = lowercase(name); kind == "objects" || kind == "labels") {
                      if (extension != ".json") refuse(text("{}: the {} are saved as .json", file, kind));
                      (kind == "objects" ? out.objects : out.labels) = file;
                      return;
                  }
                  out.channels[parse_channel(name)] = file;
                  if (extension != ".exr" && extension != ".npy" && extension != ".png")
                      refuse(file + ": a channel is saved as .exr, .npy or .png");
              });
    add(command, "--settle", "SECONDS", "Run physics first, for that long or until all is at rest",
        [&](const std::string& value) {
            out.settle = parse_real("--settle", value);
            if (out.settle < 0.0 || out.settle > 3600.0) refuse("--settle: " + value + " is not from 0 to 3600");
        });
    add(command, "--time-limit", "SECONDS", "Give an input up after that long", [&](const std::string& value) {
        out.time_limit = parse_real("--time-limit", value);
        if (out.time_limit <= 0.0 || out.time_limit > 1e8)
            refuse("--time-limit: " + value + " is not from above 0 to 1e8");
    });
}

void add_file_options(CLI::App& command, Arguments& out) {
    add(command, "--stereo", "METRES[,DEPTH]", "Two eyes so far apart, side by side; they converge at the depth",
        [&](const std::string& value) {
            std::vector<double> numbers = parse_reals("--stereo", value, 1, 2, "0.065 or 0.065,2");
            numbers.resize(2);
            if (numbers[0] <= 0.0 || numbers[1] < 0.0)
                refuse("--stereo: " + value + " is not a distance above 0, such as 0.065, and then perhaps a depth");
            out.stereo = {numbers[0], numbers[1]};
        });
    add(command, "--bits", "8|16", "For each channel of a PNG or a TIFF", [&](const std::string& value) {
        if (value != "8" && value != "16") refuse("--bits: \"" + value + "\" is not 8 or 16");
        out.is_16_bit = value == "16";
    });
    add(command, "--dpi", "N", "Tags a PNG, a TIFF or a JPEG for print", [&](const std::string& value) {
        out.saving.dpi = parse_real("--dpi", value);
        if (out.saving.dpi < 1.0 || out.saving.dpi > 65535.0) refuse("--dpi: " + value + " is not from 1 to 65535");
    });
    add(command, "--image-quality", "1..100", "Of a JPEG or a WebP; 92 by default",
        [&](const std::string& value) { out.saving.quality = parse_count("--image-quality", value, 1, 100); });
}

void add_overwrite_option(CLI::App& command, Arguments& out) {
    command.add_flag("--overwrite", out.overwrites, "Let {name} and #### replace files that Lambent did not write");
}

void add_batch_options(CLI::App& command, Arguments& out) {
    command
        .add_option_function<std::vector<std::string>>(
            "INPUT", [&](const std::vector<std::string>& files) { out.inputs.assign(files.begin(), files.end()); },
            "Models, folders of models, scene files or materials")
        ->type_name("FILE");
    add(command, "--jobs", "FILE", "JSON Lines: an input and its own options on each",
        [&](const std::string& value) { out.jobs = value; });
    add_pairs(command, "--annotations", "coco=FILE|bop=FOLDER|yolo=FOLDER", "Also save a labelled training set",
              [&](const std::string& name, const std::string& place) {
                  const TrainingSet& set = out.sets.emplace_back(parse_set_format(name), place);
                  if (place.empty()) refuse("--annotations: give " + name + " a place");
                  if (set.format == SetFormat::coco && extension_of(place) != ".json")
                      refuse(place + ": COCO is saved as .json");
              });
    add(command, "--classes", "NAME,NAME", "The classes to label, in the order of their numbers",
        [&](const std::string& value) { out.classes = parse_names("--classes", value); });
    add(command, "--report", "FILE.json", "Say there how each input went",
        [&](const std::string& value) { out.report = value; });
    add(command, "--shard", "I/N", "Do only one of N shares of the work", [&](const std::string& value) {
        const std::size_t slash = value.find('/');
        if (slash == std::string::npos) refuse("--shard: \"" + value + "\" is not like 2/8");
        const int count = parse_count("--shard", value.substr(slash + 1), 1, max_frames);
        out.shard_count = count;
        out.shard = parse_count("--shard", value.substr(0, slash), 0, count) % count;
    });
    command.add_flag("--skip-existing", out.skips_existing, "Keep the frames that this command has already drawn");
    add_overwrite_option(command, out);
    add(command, "--sheet", "FILE", "Also save a labelled contact sheet", [&](const std::string& value) {
        if (value == standard_output || is_video(value) || output_kind_of(value) != Output::display)
            refuse(value + ": a sheet is saved as .png, .jpg or .webp");
        out.sheet = value;
    });
    add(command, "--memory-limit", "MIB", "Give an input up past that; nine tenths of the machine's by default",
        [&](const std::string& value) {
            out.memory_limit = static_cast<std::size_t>(parse_count("--memory-limit", value, 1, 1 << 30)) << 20;
        });
}

void add_model_options(CLI::App& command, Arguments& out) {
    add(command, "--scene", "NAME", "One of the model's scenes, by name or index",
        [&](const std::string& value) { out.scene = value; });
    add(command, "--variant", "NAME", "A variant of its materials",
        [&](const std::string& value) { out.variant = value; });
    add(command, "--animation", "NAME", "The clip to pose it by",
        [&](const std::string& value) { out.animation = value; });
    add(command, "--up", "x|y|z|-y", "Of a model whose format does not say",
        [&](const std::string& value) { out.up = parse_up(value); });
    add(command, "--units", "mm|cm|m|in|ft", "Of a model whose format does not say",
        [&](const std::string& value) { out.units = parse_units(value); });
    add(command, "--smooth", "DEGREES", "Smooth faces with no normals that meet at less than that",
        [&](const std::string& value) {
            out.smooth = parse_real("--smooth", value);
            if (out.smooth < 0.0 || out.smooth > 180.0) refuse("--smooth: " + value + " is not from 0 to 180");
        });
    add(command, "--material", "FILE", "A .wmat or a .wshader that replaces every material",
        [&](const std::string& value) { out.material = value; });
    add(command, "--time", "SECONDS", "Poses animations, and is shaders' time",
        [&](const std::string& value) { out.time = parse_real("--time", value); });
}

void add_picture_options(CLI::App& command, Arguments& out) {
    const auto assign = [&out](const char* key, const std::string& value) { out.assignments.emplace_back(key, value); };
    CLI::Option* env =
        add(command, "--env", "FILE|none", "The sky that lights the scene", [&out, assign](const std::string& value) {
            if (value.empty()) refuse("--env: give a panorama, or none");
            assign("sky.source", value == "none" ? "none" : "auto");
            if (value != "none") out.panorama = value;
        });
    add(command, "--studio", "soft|bright|dark", "Light the scene with that studio",
        [assign](const std::string& value) {
            assign("sky.source", "studio");
            assign("sky.studio", value);
        })
        ->excludes(env);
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
    add(command, "--samples", "N", "Samples that a still averages, or most paths, for a pixel",
        std::bind_front(assign, "samples"));
    add(command, "--seed", "N", "Chooses the noise of rays, and the particles", std::bind_front(assign, "seed"));
    command.add_flag_function(
        "--ground",
        [assign](std::int64_t count) {
            assign("ground.enabled", count > 0 ? "true" : "false");
            if (count <= 0) assign("sky.studio_floor", "false");
        },
        "Catch shadows on the background, under the scene");
    command.add_flag_function(
        "--edges", [assign](std::int64_t count) { assign("edges.enabled", count > 0 ? "true" : "false"); },
        "Draw creases and silhouettes");
    add_pairs(command, "--set", "KEY=VALUE", "A setting, or entity.component.field",
              [&out](const std::string& key, const std::string& value) { out.assignments.emplace_back(key, value); });
}

void add_drawing_options(CLI::App& command, Arguments& out) {
    add(command, "-o,--output", "FILE", "A picture or a video. {name} is the input's, and #### a frame's number",
        [&](const std::string& value) {
            output_kind_of(value);
            out.output = value;
        });
    add_view_options(command, out);
    add_picture_options(command, out);
    add_model_options(command, out);
}

void add_game_options(CLI::App& command, Arguments& out) {
    add(command, "-o,--output", "FILE", "The last frame; with --headless also a video, or #### for each frame's number",
        [&](const std::string& value) {
            output_kind_of(value);
            out.output = value;
        });
    add(command, "--size", "WxH", "Pixels; 1280x720 by default",
        [&](const std::string& value) { out.size = parse_size(value); });
    add_picture_options(command, out);
    add_overwrite_option(command, out);
    CLI::Option* headless = command.add_flag("--headless", out.play.headless, "Run with no window and no sound");
    add(command, "--input", "FILE.json", "Take recorded input",
        [&](const std::string& value) { out.play.input = value; });
    add(command, "--record", "FILE.json", "Record the input", [&](const std::string& value) {
        out.play.record = value;
    })->excludes(headless);
    add(command, "--saves", "FOLDER", "Where scripts save", [&](const std::string& value) { out.play.saves = value; });
    add(command, "--definitions", "FILE.lua", "Write what scripts can use, for the Lua language server",
        [&](const std::string& value) { out.play.definitions = value; });
}

void add_root_option(CLI::App& command, Arguments& out) {
    add(command, "--root", "FOLDER", "Let inputs read anything in that folder, and nothing outside it",
        [&](const std::string& value) {
            if (value.empty()) refuse("--root: give a folder");
            out.root = value;
        });
}

void add_process_options(CLI::App& command, Arguments& out) {
    add_root_option(command, out);
    add(command, "--device", "auto|cpu|gpu|NAME", "auto takes the best GPU, else the CPU",
        [&](const std::string& value) { out.renderer.device = value; });
    add(command, "--backend", join(gpu::backend_names, "|"), "The graphics API; $LAMBENT_BACKEND gives the default",
        [&](const std::string& value) {
            if (!std::ranges::contains(gpu::backend_names, lowercase(value)))
                refuse(text("--backend: \"{}\" is not one of {}", value, join(gpu::backend_names)));
            out.renderer.backend = value;
        });
    add(command, "--threads", "N", "One for each core by default",
        [&](const std::string& value) { out.threads = parse_count("--threads", value, 1, 1024); });
}

std::string recipe_of(const CLI::App& command) {
    // These say what is done and where it goes, but leave each file's contents as they are.
    constexpr std::array others{"INPUT",       "--input",         "--output",       "--aov",        "--save-cameras",
                                "--jobs",      "--report",        "--sheet",        "--shard",      "--root",
                                "--overwrite", "--skip-existing", "--memory-limit", "--time-limit", "--threads",
                                "--device",    "--backend",       "--annotations"};
    std::string recipe;
    for (const CLI::Option* option : command.get_options()) {
        if (std::ranges::contains(others, option->get_name())) continue;
        for (const std::string& value : option->results()) recipe += option->get_name() + "=" + value + "\n";
    }
    return recipe;
}

Grammar grammar_of(const CLI::App& app) {
    Grammar grammar;
    for (const CLI::App* command : app.get_subcommands({})) {
        auto& options = grammar[command->get_name()];
        for (const CLI::Option* option : command->get_options()) {
            for (const std::string& name : option->get_lnames()) options["--" + name] = option->get_type_name();
        }
    }
    return grammar;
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
    CLI::App* render = add_command(Command::render, "render", "Render pictures, data and videos");
    render->footer(render_examples);
    CLI::App* warm = add_command(Command::warm, "warm", "Compile ahead what such a render would");
    CLI::App* bench = add_command(Command::bench, "bench", "Time frames and their passes");
    CLI::App* view = add_command(Command::view, "view", "Look around a model or a scene in a window");
    CLI::App* play = add_command(Command::play, "play", "Run a game");
    CLI::App* edit = add_command(Command::edit, "edit", "Build, light and tune a scene");
    CLI::App* info = add_command(Command::info, "info", "Say what a file holds");
    add_command(Command::devices, "devices", "List what can draw");
    add_command(Command::settings, "settings", "List the keys of --set")
        ->add_flag("--components", out.components, "List the fields of entities instead");

    CLI::App* game = add_command(Command::export_game, "export", "Make a folder that plays a game on any machine");
    add(*game, "GAME", "FILE", "Its first .scene.json", [&](const std::string& value) {
        out.input = value;
    })->required();
    add(*game, "-o,--output", "FOLDER", "A new one", [&](const std::string& value) { out.output = value; })->required();
    add_process_options(*game, out);

    CLI::App* shader = add_command(Command::shader, "shader", "Check a shader, and list its parameters");
    add(*shader, "FILE", "FILE", "A .wshader, or a .wmat that has one", [&](const std::string& value) {
        out.input = value;
    })->required();
    CLI::Option* glsl = shader->add_flag("--glsl", out.glsl, "Print the whole fragment shader instead");
    shader->add_option("--fork", out.fork, "Write a built-in shader to FILE, to start from")
        ->type_name("mesh|points|lines|sky|sprite|ui")
        ->excludes(glsl);

    for (CLI::App* command : {bench, info, view, play, edit}) {
        add(*command, "INPUT", "FILE", "A model, a .scene.json or a material",
            [&](const std::string& value) { out.input = value; })
            ->required(command != play && command != edit)
            ->multi_option_policy(CLI::MultiOptionPolicy::Throw);
    }
    add_model_options(*info, out);
    info->add_flag("--json", out.json, "Print JSON instead of a table");
    for (CLI::App* command : {info, shader}) add_root_option(*command, out);
    for (CLI::App* command : {render, warm, bench}) {
        add_drawing_options(*command, out);
        if (command != bench) {
            add_sequence_options(*command, out);
            add_file_options(*command, out);
            add_batch_options(*command, out);
        }
        add_process_options(*command, out);
    }
    add_drawing_options(*view, out);
    view->get_option("--output")->description("Save the last picture");
    bench->get_option("--output")->description("Save the last picture");
    add_game_options(*play, out);
    for (CLI::App* command : {view, play}) {
        add(*command, "--frames", "N", "End after that many",
            [&](const std::string& value) { out.play.frames = parse_count("--frames", value, 1, 1'000'000'000); });
        add_process_options(*command, out);
    }
    add(*edit, "--size", "WxH", "Of the window; 1440x900 by default",
        [&](const std::string& value) { out.size = parse_size(value); });
    add_process_options(*edit, out);
    bench->add_option("--frames", out.frames, "How many to time")->check(CLI::Range(1, 1000000))->capture_default_str();
    bench->add_flag("--json", out.json, "Print JSON instead of a table");
    add(*bench, "--graph", "FILE.dot", "Save the frame graph, for Graphviz",
        [&](const std::string& value) { out.graph = value; });
    add(*bench, "--trace", "FILE.json", "Save a timeline of the passes, for Perfetto",
        [&](const std::string& value) { out.trace = value; });

    if (count > 1 && words[1] == std::string_view("--complete")) {
        print_completions(grammar_of(app), {words + 2, words + count});
        return std::nullopt;
    }
    try {
        app.parse(count, app.ensure_utf8(words));
    } catch (const CLI::Success& answer) {
        app.exit(answer);
        return std::nullopt;
    } catch (const CLI::ExtrasError&) {
        refuse("\"" + app.remaining(true).at(0) + "\" is not a command or an option here; see lambent --help");
    } catch (const CLI::ParseError& error) {
        refuse(std::string(error.what()) + "; see lambent --help");
    }
    if (app.get_subcommands().empty()) refuse("give a command\n\n" + app.help());
    out.recipe = recipe_of(*app.get_subcommands()[0]);
    return out;
}

void override_arguments(Arguments& arguments, const std::vector<std::string>& words) {
    CLI::App job;
    job.set_help_flag();
    add(job, "--input", "FILE", "", [&](const std::string& value) { arguments.input = value; });
    add_drawing_options(job, arguments);
    add_sequence_options(job, arguments);
    add_file_options(job, arguments);
    try {
        job.parse(std::vector(words.rbegin(), words.rend()));
    } catch (const CLI::ExtrasError&) {
        const std::string word = job.remaining().at(0);
        refuse("\"" + word.substr(2, word.find('=') - 2) + "\" is not an option that a job can have");
    } catch (const CLI::ParseError& error) {
        refuse(error.what());
    }
    arguments.recipe += recipe_of(job);
}

}  // namespace lambent::cli
