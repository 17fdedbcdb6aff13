// A pass binds by name, and a wrong name is an error.
#include "core/text.h"
#include "gpu/spirv/reflection.h"
#include "graph/runner.h"
#include "render/base/built_in_shaders.h"
#include "render/base/readback.h"
#include "render/base/screen.h"
#include "support/checks.h"

namespace lambent::test {
namespace {

class BoundNames : public testing::Test {
protected:
    // Runs the pass that scales an image.
    void run(const std::vector<std::string_view>& slot_names, const gpu::Constants& constants = {}) {
        FrameGraph graph(*device);
        const ImageId image = graph.create_image("image", {{4, 4}, gpu::Format::rgba16f});
        graph.add_clear({{image}});
        Slots slots;
        for (const std::string_view name : slot_names) slots.push_back({name, image});
        Readback result;
        result.add(graph,
                   add_screen_pass(graph, {"scale", {{"base/scale.frag"}, constants}, slots, push_constants(1.0f)},
                                   {4, 4}, gpu::Format::rgba8));
        runner.run(graph);
    }

    std::unique_ptr<gpu::Device> device =
        gpu::open_device({.wanted = {.validate = true}, .shaders = built_in_shaders()});
    GraphRunner runner{*device};
};

TEST_F(BoundNames, MustBeTheShadersAndBeGivenOnce) {
    EXPECT_NO_THROW(run({"source"}));
    EXPECT_TRUE(refuses([&] { run({"source", "source"}); }, {"source", "twice"}));
    EXPECT_TRUE(refuses([&] { run({"source", "suorce"}); }, {"suorce"}));
    EXPECT_TRUE(refuses([&] { run({}); }, {"source"}));
    EXPECT_TRUE(refuses([&] { run({"source"}, {{"is_fast", true}}); }, {"is_fast"}));
}

// glslang names a specialisation constant after any constant that merely repeats it, and it could then not be set.
TEST(ShaderConstants, KeepTheNamesThatTheyAreDeclaredWith) {
    std::string sources;
    for (const ShaderSource& source : shader_sources()) sources += source.text;
    for (const gpu::NamedSpirv& shader : precompiled_shaders()) {
        for (const gpu::ShaderConstant& constant : gpu::reflect(shader.spirv).constants) {
            const auto is_declared_as = [&](const char* type) {
                return sources.contains(text("constant_id = {}) const {} {} ", constant.id, type, constant.name));
            };
            EXPECT_TRUE(is_declared_as("uint") || is_declared_as("int") || is_declared_as("bool"))
                << shader.name << ": " << constant.name;
        }
    }
}

}  // namespace
}  // namespace lambent::test
