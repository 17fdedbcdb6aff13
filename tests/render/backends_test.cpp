// The choice of a back end, and what each must do alike.
#include <algorithm>
#include <ranges>

#include "core/parallel.h"
#include "core/text.h"
#include "gpu/choice.h"
#include "gpu/pipeline_cache.h"
#include "gpu/spirv/flattening.h"
#include "gpu/spirv/lowering.h"
#include "platform/process.h"
#include "render/base/built_in_shaders.h"
#include "support/checks.h"
#include "support/environment.h"
#include "support/folder.h"
#include "support/pictures.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

std::string attempts(const RendererOptions& wanted, bool may_have_gpu) {
    return join(gpu::attempts_for(wanted, may_have_gpu) |
                std::views::transform([](const RendererOptions& each) { return each.backend + " " + each.device; }));
}

TEST(BackendChoice, AutoTriesVulkansGpuThenWgpusThenTheCpu) {
    const Environment unset{{"LAMBENT_BACKEND", nullptr}};
    EXPECT_EQ(attempts({}, true), "vulkan gpu, webgpu gpu, vulkan auto");
    EXPECT_EQ(attempts({.device = "radeon"}, false), "vulkan radeon, webgpu radeon, vulkan radeon");
    EXPECT_EQ(attempts({}, false), "vulkan auto");
    EXPECT_EQ(attempts({.device = "CPU"}, true), "vulkan cpu");
}

TEST(BackendChoice, TheOptionComesBeforeTheVariable) {
    const Environment chosen{{"LAMBENT_BACKEND", "OpenGL"}};
    EXPECT_EQ(attempts({}, true), "opengl auto");
    EXPECT_EQ(attempts({.backend = "auto"}, false), "vulkan auto");
    const Environment mistyped{{"LAMBENT_BACKEND", "gl"}};
    EXPECT_TRUE(refuses([] { attempts({}, false); }, {"LAMBENT_BACKEND", "\"gl\"", "opengl"}));
}

TEST(BackendChoice, OneThatIsNotThereIsADeviceErrorThatSaysWhereItIs) {
    for (const auto& [backend, system] : {std::pair{"metal", "macOS"}, {"d3d12", "Windows"}}) {
        try {
            const Renderer absent({.backend = backend});
            ADD_FAILURE();
        } catch (const Error& error) {
            EXPECT_EQ(error.kind(), Error::Kind::device);
            EXPECT_TRUE(mentions(error.what(), {system}));
        }
    }
}

class Backends : public testing::TestWithParam<const char*> {
protected:
    void SetUp() override {
        if (!std::ranges::contains(list_devices(), GetParam(), &DeviceInfo::backend))
            GTEST_SKIP() << "a driver for " << GetParam() << " is not installed";
        own = std::make_unique<Renderer>(RendererOptions{.validate = true, .backend = GetParam()});
    }

    Frame render(Scene& scene, const RenderOptions& options) { return own->render(scene, options); }

    std::unique_ptr<Renderer> own;
};

// The floor's triangles are small and its texture is tiled, so wrong derivatives would show along every edge.
TEST_P(Backends, DrawWhatVulkanDoes) {
    Image checks({8, 8});
    for (std::uint32_t i = 0; i < 64; ++i)
        checks.pixels[i] = (i / 2 + i / 16) % 2 ? Rgba8{250, 40, 40, 255} : Rgba8{20, 20, 220, 255};
    Scene scene = dark_scene();
    scene.settings.ssao.enabled = true;
    scene.add("ball", Shape{.kind = ShapeKind::sphere}, Transform{{0, 0.5, 0}},
              Material{.base_color_texture = {make_asset(checks)}});
    scene.add("floor", square_of(200), matte);
    scene.add("lamp", Light{.kind = LightKind::point, .intensity = 20}, Transform{{1, 2, 1}});
    const RenderOptions options{.size = {48, 48}, .viewpoint = view_from({0, 1.5, 2.5}, {0, 0.4, 0})};
    const Image drawn = render(scene, options).image;
    EXPECT_LT(mean_delta_e(drawn, Renderer({.backend = "vulkan"}).render(scene, options).image), 0.5);
    EXPECT_GT(mean_delta_e(drawn, Image(options.size)), 10.0);
}

TEST_P(Backends, TellFarSurfacesApart) {
    Scene scene = dark_scene();
    for (const double side : {-1.0, 1.0}) {
        // The nearer one comes first on the left, and last on the right.
        for (const double gap : {side, -side}) {
            scene.add(text("{} {}", side, gap), square_of(4000), upright_at({2000 * side, 0, -10000 - 0.1 * gap}),
                      flat(gap < 0 ? Vec3(0, 1, 0) : Vec3(1, 0, 0)));
        }
    }
    const Viewpoint viewpoint = view_from({0, 0, 0}, {0, 0, -1}, {.fov = 10});
    EXPECT_TRUE(
        near(mean_of(render(scene, {.size = {8, 8}, .viewpoint = viewpoint, .output = Output::linear}).radiance),
             {0, 1, 0}, 1e-3));
}

TEST_P(Backends, KeepTheMeaningOfWhatIsLowered) {
    const Folder folder;
    const auto file = folder.write("a.wshader", R"(
        uniform int large = 16777219;
        uniform float two = 2.0;
        void surface(in SurfaceInput i, inout SurfaceOutput o) {
            mat4 m = mat4(two) + outerProduct(vec4(1, 2, 3, 4), vec4(0.5, 0.25, 1, two));
            vec4 back = inverse(m) * (m * vec4(0.1, 0.2, 0.3, 0.4));
            vec3 small = inverse(mat3(m)) * (mat3(m) * vec3(0.3, 0.2, 0.1));
            vec2 least = inverse(mat2(m)) * (mat2(m) * vec2(0.1, 0.2));
            o.albedo = vec3(back.y + small.x + least.y, 0.1 * (large % 10), 0.01 * (findMSB(uint(large)) + bitCount(uint(large))));
            o.unlit = true;
        })");
    Scene scene = dark_scene();
    scene.add("floor", square_of(2), Material{.shader = load_shader(file)});
    const Frame frame = render(scene, {.size = {4, 4}, .viewpoint = view_from_above(1), .output = Output::linear});
    EXPECT_TRUE(near(mean_of(frame.radiance), {0.7, 0.9, 0.27}, 2e-3));
}

TEST_P(Backends, RunTheFunctionsThatHaveTwoResults) {
    const Folder folder;
    const auto file = folder.write("a.wshader", R"(
        uniform int one = 1;
        void surface(in SurfaceInput i, inout SurfaceOutput o) {
            vec2 whole; ivec2 exponent; uvec2 carry; uint borrow, high, low; int top, bottom;
            bool floats = modf(vec2(-2.25, 7.5) * one, whole) == vec2(-0.25, 0.5) && whole == vec2(-2, 7) &&
                          frexp(vec2(-12, 0) * one, exponent) == vec2(-0.75, 0) && exponent == ivec2(4, 0);
            bool sums = uaddCarry(uvec2(0xffffffffu, 5), uvec2(2 * one), carry) == uvec2(1, 7) && carry == uvec2(1, 0) &&
                        usubBorrow(uint(one), 3u, borrow) == 0xfffffffeu && borrow == 1u;
            umulExtended(0xffffffffu, 0xfffffffeu * uint(one), high, low);
            imulExtended(-65536 * one, 196609, top, bottom);
            o.albedo = vec3(floats, sums, high == 0xfffffffdu && low == 2u && top == -4 && bottom == -65536);
            o.unlit = true;
        })");
    Scene scene = dark_scene();
    scene.add("floor", square_of(2), Material{.shader = load_shader(file)});
    const Frame frame = render(scene, {.size = {4, 4}, .viewpoint = view_from_above(1), .output = Output::linear});
    EXPECT_TRUE(near(mean_of(frame.radiance), {1, 1, 1}, 2e-3));
}

INSTANTIATE_TEST_SUITE_P(Through, Backends, testing::Values("webgpu", "opengl"),
                         [](const auto& each) { return each.param; });

// SPIRV-Cross stands in for wgpu's own translator, which has those languages only on their systems.
TEST(BuiltInShaders, TranslateToMslAndHlsl) {
    try {
        platform::Program({"spirv-cross", "--revision"}).wait();
    } catch (const std::system_error&) {
        GTEST_SKIP() << "spirv-cross is not installed";
    }
    const gpu::ShaderLibrary library = built_in_shaders();
    const Folder folder;
    parallel_for(library.precompiled.size(), [&](std::size_t index) {
        const std::string_view name = library.precompiled[index].name;
        if (!name.ends_with(".vert") && !name.ends_with(".frag") && !name.ends_with(".comp")) return;
        std::vector words = library.compile({}, name);
        // With every flag set, little of it is dead.
        std::map<std::uint32_t, std::uint32_t> constants;
        for (const gpu::ShaderConstant& constant : gpu::reflect(words).constants) {
            if (constant.name.starts_with("possible_") || constant.name == "sources" || constant.name == "carried")
                constants[constant.id] = ~0u;
        }
        using namespace gpu::spirv;
        words = with_draw_index_bound(with_push_constants_bound(words, gpu::texture_set), gpu::texture_set);
        const auto file = folder.write(text("{}.spv", index),
                                       Bytes(std::from_range, bytes_of(lowered(with_flat_blocks(words), constants))));
        using Words = std::vector<std::string>;
        for (Words command : {Words{"spirv-cross", "--msl", "--msl-version", "20200"},
                              Words{"spirv-cross", "--hlsl", "--shader-model", "60"}}) {
            command.append_range(Words{file.string(), "--output", file.string() + ".out"});
            platform::Program translator(command);
            EXPECT_TRUE(translator.wait()) << name << " " << command[1] << ": " << translator.output();
        }
    });
}

}  // namespace
}  // namespace lambent::test
