// Many small pictures from the command line: in one process, and in a process each.
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>

#include "core/json.h"
#include "scenes.h"
#include "support/gltf_builder.h"

namespace lambent::bench {
namespace {

using Words = std::vector<std::string>;

struct Cost {
    double seconds = 0.0;
    long peak_mib = 0;
};

Cost render(std::span<const std::string> inputs, const test::Folder& folder, const RendererOptions& options) {
    Words words{LAMBENT_CLI,
                "render",
                "--device",
                options.device,
                "--size=256x256",
                "--report",
                folder / "report.json",
                "-o",
                folder / "{name}.png"};
    words.append_range(inputs);
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    const auto start = std::chrono::steady_clock::now();
    pid_t child = 0;
    int status = -1;
    rusage used{};
    if (posix_spawn(&child, LAMBENT_CLI, nullptr, nullptr, arguments.data(), environ) == 0)
        wait4(child, &status, 0, &used);
    if (status != 0) throw Error("the command line failed");
    return {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(), used.ru_maxrss / 1024};
}

// A ring of a few thousand triangles, with a texture of its own.
Bytes product(Dice& dice, const test::Folder& folder) {
    const Geometry ring = make_geometry({.kind = ShapeKind::torus, .tube_radius = dice.between(0.1f, 0.4f)});
    Image stripes({256, 256}, Rgba8(dice.between(Vec3(0.0f), Vec3(255.0f)), 255));
    for (std::size_t i = 0; i < stripes.pixels.size(); i += 4) stripes.pixels[i] = Rgba8(255);
    save_image(stripes, folder / "stripes.png");

    test::GltfBuilder gltf;
    const auto attribute = [&](std::string_view type, const auto& values) {
        return gltf.accessor(type, std::vector(&values[0].x, &values[0].x + values.size() * values[0].length()));
    };
    gltf.add("materials", R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": $}, "metallicFactor": 0}})",
             gltf.texture(read_file(folder / "stripes.png")));
    gltf.add(
        "meshes",
        R"({"primitives": [{"attributes": {"POSITION": $, "NORMAL": $, "TEXCOORD_0": $}, "indices": $, "material": 0}]})",
        attribute("VEC3", ring.positions), attribute("VEC3", ring.normals), attribute("VEC2", ring.uvs[0]),
        gltf.accessor("SCALAR", ring.indices));
    gltf.add("nodes", R"({"mesh": 0})");
    return gltf.glb();
}

}  // namespace

void time_thumbnails(const RendererOptions& options) {
    constexpr std::size_t few = 200;
    constexpr std::size_t many = 2000;
    const test::Folder folder;
    Dice dice(1);
    Words inputs;
    for (std::size_t i = 0; i < many; ++i)
        inputs.push_back(folder.write(std::to_string(i) + ".glb", product(dice, folder)));

    render(std::span(inputs).first(1), folder, options);  // warms the caches
    double apart = 0.0;
    for (const std::string& input : std::span(inputs).first(few)) apart += render({&input, 1}, folder, options).seconds;
    std::printf("== thumbnails\n%zu in a process each: %.1f s\n", few, apart);
    for (const std::size_t count : {few, many}) {
        const Cost cost = render(std::span(inputs).first(count), folder, options);
        const Json report = Json::parse(folder.read("report.json"));
        std::size_t made = 0;
        for (const Json& job : report["jobs"].items().subspan(1))
            made += job["pipelines_made"].count() + job["skies_made"].count();
        std::printf("%zu in one process: %.1f s, a peak of %ld MiB, %zu pipelines and skies made after the first\n",
                    count, cost.seconds, cost.peak_mib, made);
    }
}

}  // namespace lambent::bench
