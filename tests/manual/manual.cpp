#include "manual/manual.h"

#include <set>

#include "support/scan_specimens.h"
#include "support/specimens.h"
#include "support/step_specimen.h"

namespace lambent::test {
namespace {

namespace fs = std::filesystem;

// It has every name that an example asks a model for.
Bytes any_model() {
    GltfBuilder gltf;
    gltf.add("materials", R"({"name": "rubber"})");
    gltf.set("extensions", R"({"KHR_materials_variants": {"variants": [{"name": "red"}, {"name": "Mango Velvet"}]}})");
    const int square = gltf.square("", R"(, "material": 0)");
    for (const int x : {-1, 1})
        gltf.add("nodes", R"({"name": "wheel", "mesh": $, "translation": [$, 0, 0]})", square, x);
    for (const char* clip : {"Walk", "Run"}) {
        gltf.add("animations", R"({"name": "$", $})", clip,
                 gltf.channel(R"({"node": 0, "path": "scale"})", "LINEAR", {0, 2}, "VEC3", {1, 1, 1, 2, 2, 2}));
    }
    return gltf.glb();
}

}  // namespace

std::vector<Example> examples_in(std::string_view language) {
    std::set<fs::path> pages{LAMBENT_SOURCE "/README.md"};
    pages.insert(fs::directory_iterator(LAMBENT_SOURCE "/docs"), {});
    std::vector<Example> examples;
    for (const fs::path& page : pages) {
        if (page.extension() != ".md") continue;
        const std::string text(as_text(read_file(page)));
        for (std::size_t at = 0; (at = text.find(compose("```$", language), at)) != std::string::npos;) {
            const std::size_t start = text.find('\n', at) + 1;
            at = text.find("```", start);
            examples.push_back({page.stem(), text.substr(start, at - start)});
        }
    }
    return examples;
}

void write_stand_ins(const Folder& folder) {
    copy(LAMBENT_EXAMPLES "/shaders", folder.path());
    create_directory_symlink(LAMBENT_EXAMPLES, folder / "examples");
    for (const char* name : {"cart", "chair", "engine", "fox", "lamp", "level", "model", "models/one", "models/two"})
        folder.write(compose("$.glb", name), any_model());
    for (const char* name : {"art", "foam", "ripples", "tiles"})
        save_image(Image({16, 2}, Rgba8(255)), folder / compose("$.png", name));
    for (const char* name : {"ball", "hall", "lantern", "yard"}) {
        folder.write(compose("$.scene.json", name), R"({"format": 1, "entities": [{"shape": {}},
            {"name": "lamp", "light": {"kind": "point"}, "transform": {"translation": [2, 2, 2]}}]})");
    }
    folder.write("garden.hdr", small_radiance());
    folder.write("garden.spz", splat_spz(random_splats(3), 3));
    folder.write("trained.ply", splat_ply(random_splats(3)));
    folder.write("survey.las", las_file(std::vector<LasPoint>{{{0, 0, 0}}, {{900, 900, 900}}}, DVec3(0.0), 2));
    folder.write("teapot.usd", "#usda 1.0\ndef Sphere \"ball\" {}\n");
    folder.write("gearbox.step", step_cylinder(1, 1));
    folder.write("bracket.stl", face_files("stl")[0]);
    folder.write("lamp.lua", "-- nothing");
}

}  // namespace lambent::test
