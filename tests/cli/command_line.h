// The executable, run as a person or a script would run it.
#pragma once

#include <sys/wait.h>

#include "support/checks.h"
#include "support/gltf_builder.h"

namespace lambent::test {

// It runs in a folder that holds model.glb: a square, red or in its variant green, that can slide to the right.
class CommandLine : public testing::Test {
protected:
    CommandLine() {
        for (const char* color : {"1, 0, 0", "0, 1, 0"}) {
            gltf.add("materials", R"({"pbrMetallicRoughness": {"baseColorFactor": [$, 1]},
                                      "extensions": {"KHR_materials_unlit": {}}})",
                     color);
        }
        gltf.set("extensions", R"({"KHR_materials_variants": {"variants": [{"name": "green"}]}})");
        gltf.add("nodes", R"({"name": "sign", "mesh": $})", gltf.square("", R"(, "material": 0,
            "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}})"));
        gltf.add("animations", R"({"name": "slide", $})",
                 gltf.channel(R"({"node": 0, "path": "translation"})", "LINEAR", {0, 1}, "VEC3", {0, 0, 0, 4, 0, 0}));
        folder.write("model.glb", gltf.glb());
    }

    // Returns the exit status.
    int run(std::string_view arguments, std::string_view prefix = "") const {
        const std::string line =
            compose("cd '$' && $ '$' $ >out 2>err", folder.path().string(), prefix, LAMBENT_CLI, arguments);
        const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): the shell redirects
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }
    std::string out() const { return folder.read("out"); }
    std::string err() const { return folder.read("err"); }

    GltfBuilder gltf;
    Folder folder;
};

}  // namespace lambent::test
