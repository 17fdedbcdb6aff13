// Reading .wshader and .wmat files. Nothing here needs a device.
#include <gtest/gtest.h>

#include <random>

#include "assets/shader/shader.h"
#include "core/disk_cache.h"
#include "lambent/lambent.h"
#include "support/checks.h"
#include "support/folder.h"

namespace lambent::test {
namespace {

const std::string plain = "void surface(in SurfaceInput i, inout SurfaceOutput o) { DefaultSurface(i, o); }\n";

class ShaderFile : public testing::Test {
protected:
    Asset<Shader> load(const std::string& text) const {
        return load_shader(folder.write("a.wshader", text), folder / "project");
    }
    testing::AssertionResult fails(const std::string& text, std::initializer_list<std::string_view> words) const {
        return refuses([&] { check_shader(*load(text)); }, words);
    }

    Folder folder;
};

TEST_F(ShaderFile, HasAParameterForEachUniformOutsideComments) {
    const Asset<Shader> shader = load(R"(
        uniform float Speed = -2.5e-1f;  // how fast, range(0, 1e1)
        uniform highp int Count = 7 / 2, Other;
        uniform bool On = true;  // hide
        uniform vec2 Turn = vec2(radians(180.0), 2 * PI) / 2.0;
        uniform vec3 BaseColour = vec3(.5);
        uniform vec4 Glow = vec4(vec3(1, 2, 3), 4);  // color
        layout(binding = 3) uniform sampler2D Pattern;
        // uniform float Old;
        /* uniform float
           Older; */
    )" + plain);
    EXPECT_EQ(describe_parameters(*shader),
              "float Speed = -0.25  range(0, 10)\nint Count = 3\nint Other = 0\nbool On = true  hide\n"
              "vec2 Turn = vec2(1.5707964, 3.1415927)\nvec3 BaseColour = vec3(0.5, 0.5, 0.5)  color\n"
              "vec4 Glow = vec4(1, 2, 3, 4)  color\nsampler2D Pattern\n");
    EXPECT_NO_THROW(check_shader(*shader));
}

TEST_F(ShaderFile, ReadsTheSameAsPeopleSaveIt) {
    const std::string head =
        "\xef\xbb\xbf#version 450 core\n#define TWICE(x) \\\n(2.0 * (x))\n"
        "uniform\xc2\xa0"
        "float A = 1; // größe range(0, 2)\n/*\n*/\n";
    for (const char* end : {"\n", "\r\n", "\r"}) {
        const auto saved = [&](const char* body) {
            std::string text;
            for (const char letter : std::string(head).append(body).append(plain))
                text += letter == '\n' ? std::string(end) : std::string(1, letter);
            return text;
        };
        EXPECT_EQ(describe_parameters(*load(saved(""))), "float A = 1  range(0, 2)\n");
        EXPECT_TRUE(fails(saved("float f() { return TWICE(B); }\n"), {"a.wshader:7:", "'B'"}));
    }
}

TEST_F(ShaderFile, PutsEachMistakeInTheUsersOwnFileAndLine) {
    folder.write("near.glsl", "#include \"shared/far.glsl\"\nfloat near() { return far(); }\n");
    folder.write("project/shared/far.glsl", "\n\nfloat far() { return 1.0; }\n");
    EXPECT_NO_THROW(check_shader(*load("#include \"near.glsl\"\n#include <shared/far.glsl>\n" + plain)));
    EXPECT_TRUE(fails("#include \"near.glsl\"\n\nint x = near(1);\n" + plain, {"a.wshader:3: 'near'"}));
    folder.write("project/shared/far.glsl", "\n\nfloat far() { return one; }\n");
    EXPECT_TRUE(fails("#include \"near.glsl\"\n" + plain, {"far.glsl:3:", "'one'"}));
    EXPECT_TRUE(fails("\n#include \"absent.glsl\"\n" + plain, {"a.wshader:2:", "absent.glsl"}));
    EXPECT_TRUE(fails("\nuniform mat4 M;\n" + plain, {"a.wshader:2:", "mat4"}));
    EXPECT_TRUE(fails("uniform float A = vec2(1);\n" + plain, {"a.wshader:1:", "vec2"}));
    EXPECT_TRUE(fails("void surface(in SurfaceInput i, inout SurfaceOutput o) {\n o.ao = 1.0;\n", {"a.wshader:2:"}));
}

TEST_F(ShaderFile, NamesAClashACycleAndAMissingHook) {
    EXPECT_TRUE(fails("\nuniform float time;\n" + plain, {"a.wshader:2:", "\"time\" is a name of the engine's"}));
    EXPECT_TRUE(fails("const float PI = 3.0;\n" + plain, {"\"PI\" is a name of the engine's"}));
    folder.write("b.glsl", "#include \"a.wshader\"\n");
    EXPECT_TRUE(fails("#include \"b.glsl\"\n", {"b.glsl:1:", "cycle: a.wshader -> b.glsl -> a.wshader"}));
    EXPECT_TRUE(fails("", {"a.wshader:1:", "no surface()"}));
    EXPECT_TRUE(fails("void surface(SurfaceInput i, SurfaceOutput o) {}", {"inout SurfaceOutput"}));
    EXPECT_TRUE(
        fails(plain + "void displace(VertexInput i, inout VertexOutput o) {}", {"a.wshader:2:", "displaceBound"}));
}

TEST_F(ShaderFile, MayTakeTheEnginesInnerNamesForItself) {
    EXPECT_NO_THROW(check_shader(*load(R"(
        uniform float alpha, view;
        uniform sampler2D backdrop;
        struct Hit { float alpha, lighting; } lighting;
        #define saturate(x) min(x, 1.0)
        float square(float x) { return x * x; }
        const float pi = 3.0, color[2] = float[](1.0, 2.0);
        const float displaceBound = 1.0 / 4.0;
        void displace(in VertexInput i, inout VertexOutput o) { o.offset = texture(backdrop, i.uv, 1.0).rgb; }
        void surface(in SurfaceInput i, inout SurfaceOutput o) {
            lighting = Hit(alpha, view);
            o.alpha = saturate(square(lighting.alpha)) + color[1] + fwidth(gl_FragCoord.x);
            if (hasNormalMap || material.hasMetallicMap) o.normal = SampleNormalMap(i.uv, i.tbn);
            o.albedo = texture(material.albedo, i.uv).rgb * material.metallicFactor + fogColor + camPos;
            o.ao = ShadowCalculation(i.worldPos, o.normal);
            if (o.ao > pi) discard;
        })")));
}

TEST_F(ShaderFile, LeavesOutWhatConditionsSwitchOff) {
    const Asset<Shader> shader = load(R"(
        #define LEVEL (1 + 1)
        #ifndef PI
        const float PI = 3.0;
        #endif
        const float half_turn = PI;
        #if defined(GL_ES) || LEVEL * 2 < 4
        uniform int A;
        #include "absent.glsl"
        #elif !defined OFF && LEVEL >= 2
        uniform float A = LEVEL * half_turn;
        #if 0
        vec3 bxdf(SurfaceOutput s, vec3 v, vec3 l) { return l; }
        #endif
        #else
        uniform bool A;
        #endif
    )" + plain);
    EXPECT_EQ(describe_parameters(*shader), "float A = 6.2831855\n");
    EXPECT_NO_THROW(check_shader(*shader));
    EXPECT_TRUE(fails("\n#ifdef A\n" + plain, {"a.wshader:2:", "#endif"}));
}

TEST_F(ShaderFile, MayReuseATexturesNameInside) {
    EXPECT_NO_THROW(check_shader(*load(R"(
        uniform sampler2D map;
        vec4 tap(sampler2D map, vec2 uv) { return texture2D(map, uv); }
        void surface(in SurfaceInput i, inout SurfaceOutput o) {
            { vec4 map = tap(map, i.uv); o.albedo = map.rgb; }
            o.ao = texture(map, i.uv).r;
        })")));
}

TEST_F(ShaderFile, DamagedAtRandomIsReadOrRefused) {
    const std::string whole =
        "#define A(x) x\n#if !defined(B) && 1 < 2\n#else\n#endif\nuniform vec3 T = vec3(1, -2., 3e1) * 2; // range(0, "
        "1)\n/* c */ struct S { int a; } s;\n"
        "const float displaceBound = (1);\n#include \"b.glsl\"\n" +
        plain;
    folder.write("b.glsl", "uniform int N = 0x10;");
    std::mt19937 random(3);
    for (int round = 0; round < 300; ++round) {
        std::string text = whole;
        for (int edit = 0; edit < 3; ++edit)
            text.replace(random() % text.size(), random() % 6, 1, whole[random() % whole.size()]);
        EXPECT_LE(parameters_of(*load(text)).size(), 4u);
    }
}

TEST_F(ShaderFile, EachBuiltInForkCompiles) {
    for (const char* kind : {"mesh", "points", "lines", "sky"})
        EXPECT_NO_THROW(check_shader(*load(built_in_shader(kind)))) << kind;
    EXPECT_TRUE(mentions(composed_glsl(*load(plain)), {"void main()", "yours_surface"}));
}

TEST_F(ShaderFile, IsCompiledOnceUnlessTheCacheIsDamaged) {
    const char* before = std::getenv("XDG_CACHE_HOME");
    const std::string restored = before ? before : "";
    setenv("XDG_CACHE_HOME", folder.path().c_str(), 1);
    std::uint32_t compiles = 0;
    const auto get = [&](const char* key) {
        return cached_on_disk("shaders/one", key, [&] { return std::vector{++compiles}; }).at(0);
    };
    EXPECT_EQ(get("a"), 1u);
    EXPECT_EQ(get("a"), 1u);
    std::filesystem::resize_file(*std::filesystem::directory_iterator(folder / "lambent/shaders"), 6);
    EXPECT_EQ(get("a"), 2u);
    EXPECT_EQ(get("b"), 3u);
    before ? setenv("XDG_CACHE_HOME", restored.c_str(), 1) : unsetenv("XDG_CACHE_HOME");
}

TEST_F(ShaderFile, AMaterialKeepsValuesThatItsShaderLacks) {
    save_image(Image({1, 1}), folder / "map.png");
    const Texture map{load_image(folder / "map.png")};
    save_material({.roughness = 0.25f,
                   .alpha_mode = AlphaMode::automatic,
                   .normal_texture = map,
                   .shader = load("uniform float A;\n" + plain),
                   .parameters = {{"A", 0.5f}, {"Gone", Vec3(1, 2, 3)}, {"On", true}, {"Map", map}}},
                  folder / "a.wmat");
    const Material material = load_material(folder / "a.wmat");
    EXPECT_EQ(material.alpha_mode, AlphaMode::automatic);
    EXPECT_EQ(material.parameters.at("Gone"), Parameter(Vec3(1, 2, 3)));
    EXPECT_EQ(std::get<Texture>(material.parameters.at("Map")), material.normal_texture);
    save_material(material, folder / "b.wmat");
    EXPECT_EQ(folder.read("b.wmat"), folder.read("a.wmat"));
    EXPECT_TRUE(refuses([&] { load_material(folder.write("c.wmat", R"({"format": 2})")); }, {"c.wmat", "format 2"}));
}

TEST_F(ShaderFile, ASceneKeepsItsChangesToAMaterialFileThatChanges) {
    load("uniform float A, B;\n" + plain);
    const auto write = [&](std::string_view values) {
        folder.write("a.wmat", R"({"format": 1, "shader": "a.wshader", "metallic": 1, )" + std::string(values) + "}");
    };
    write(R"("roughness": 0.1, "parameters": {"A": 1, "B": 1})");
    Scene scene = load_scene(folder.write("a.scene.json", R"({"format": 1, "entities": [
        {"name": "e", "material": {"metallic": 0, "file": "a.wmat"}}]})"));
    scene.assign("e.material.parameters.B", "5");
    FileWatcher watcher;
    EXPECT_FALSE(watcher.reload(scene));
    save_scene(scene, folder / "a.scene.json");

    write(R"("roughness": 0.9, "parameters": {"A": 2, "B": 2})");
    last_write_time(folder / "a.wmat", std::filesystem::file_time_type());
    EXPECT_TRUE(watcher.reload(scene));
    const Scene reopened = load_scene(folder / "a.scene.json");
    for (const Scene* each : {&std::as_const(scene), &reopened}) {
        const Material& material = *each->get<Material>(each->find("e"));
        EXPECT_EQ(material.metallic, 0.0f);
        EXPECT_EQ(material.roughness, 0.9f);
        EXPECT_EQ(material.parameters, (Parameters{{"A", 2}, {"B", 5}}));
    }
}

TEST_F(ShaderFile, AnOverrideOfAWrongNameOrTypeIsAnError) {
    Scene scene;
    const Entity ball = scene.add("ball", Shape{}, Material{.shader = load("uniform int Count;\n" + plain)});
    const auto refused = [&](const char* name, const Parameter& value, std::string_view words) {
        scene.edit<Mesh>(ball).overrides = {{name, value}};
        return refuses([&] { scene.update(); }, {"ball", words});
    };
    EXPECT_TRUE(refused("Cuont", 1, "did you mean \"Count\""));
    EXPECT_TRUE(refused("Count", 1.5f, "int, not float"));
    EXPECT_TRUE(refused("Count", Vec2(1), "int, not vec2"));
    EXPECT_FALSE(refused("Count", 2.0f, ""));
}

}  // namespace
}  // namespace lambent::test
