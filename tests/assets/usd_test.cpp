// USD, through its converter.
#include "support/checks.h"
#include "support/gltf_builder.h"
#include "support/package_specimens.h"
#include "support/pictures.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

class Usd : public testing::Test {
protected:
    Scene load(std::string_view prims, std::string_view metadata = "metersPerUnit = 1") const {
        Scene scene = load_scene(folder.write("model/a.usda", compose("#usda 1.0\n($\n)\n$\n", metadata, prims)));
        scene.update();
        return scene;
    }

    Folder folder;
};

// As GltfBuilder's square, with more lines in its body.
std::string square(std::string_view more = "") {
    return compose(R"(def Mesh "square" (prepend apiSchemas = ["MaterialBindingAPI", "SkelBindingAPI"]) {
        point3f[] points = [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]
        int[] faceVertexCounts = [4]
        int[] faceVertexIndices = [0, 1, 2, 3]
        texCoord2f[] primvars:st = [(0, 0), (1, 0), (1, 1), (0, 1)] (interpolation = "vertex")
        uniform token subdivisionScheme = "none"
        $
    })",
                   more);
}

std::string textured_square(std::string_view file) {
    return square("rel material:binding = </paint>") + compose(R"(
    def Material "paint" {
        token outputs:surface.connect = </paint/surface.outputs:surface>
        def Shader "surface" {
            uniform token info:id = "UsdPreviewSurface"
            color3f inputs:diffuseColor.connect = </paint/map.outputs:rgb>
            float inputs:roughness = 0.4
            float inputs:metallic = 0.25
            token outputs:surface
        }
        def Shader "map" {
            uniform token info:id = "UsdUVTexture"
            asset inputs:file = @$@
            float3 outputs:rgb
        }
    })",
                                                               file);
}

Image quarters() {
    Image image({16, 16});
    for (std::uint32_t i = 0; i < 256; ++i) image.pixels[i] = Rgba8(i % 16 < 8 ? 230 : 30, i < 128 ? 200 : 40, 90, 255);
    return image;
}

TEST_F(Usd, ASceneEqualsTheSameSceneInGltf) {
    save_image(quarters(), folder.write("model/a.png", ""));
    Scene usd = load(textured_square("a.png") + R"(
        def Camera "eye" {
            float focalLength = 50
            float verticalAperture = 40
            double3 xformOp:translate = (0.5, 0, 4)
            uniform token[] xformOpOrder = ["xformOp:translate"]
        }
        def DistantLight "sun" {
            float inputs:intensity = 2
            bool inputs:normalize = true
            float xformOp:rotateY = 30
            uniform token[] xformOpOrder = ["xformOp:rotateY"]
        })");

    GltfBuilder gltf;
    gltf.set("extensions", R"({"KHR_lights_punctual": {"lights": [{"type": "directional", "intensity": 2}]}})");
    const int texture = gltf.texture(read_file(folder / "model/a.png"));
    gltf.add("nodes", R"({"mesh": $})",
             gltf.square_of(compose(R"({"pbrMetallicRoughness":
        {"baseColorTexture": {"index": $}, "roughnessFactor": 0.4, "metallicFactor": 0.25}})",
                                    texture)));
    gltf.add("cameras", R"({"type": "perspective", "perspective": {"yfov": $, "znear": 0.1}})", 2 * std::atan(0.4));
    gltf.add("nodes", R"({"camera": 0, "translation": [0.5, 0, 4]})");
    gltf.add("nodes",
             R"({"rotation": [0, 0.258819, 0, 0.965926], "extensions": {"KHR_lights_punctual": {"light": 0}}})");
    Scene same = gltf.load();

    usd.settings = same.settings = dark_scene().settings;
    const Image expected = renderer().render(same, {.size = {24, 24}}).image;
    ASSERT_GT(expected.at(6, 8).r, 100);
    EXPECT_LT(mean_delta_e(renderer().render(usd, {.size = {24, 24}}).image, expected), 0.3);
}

TEST_F(Usd, ComposesInstancesAndVariantsInItsUnitsAndAxes) {
    folder.write("model/part.usda", "#usda 1.0\ndef Xform \"part\" {\n" + square() + "\n}\n");
    Scene scene = load(R"(def Xform "top" (variants = {string size = "small"}; prepend variantSets = "size") {
        def "a" (instanceable = true; references = @part.usda@</part>) {}
        def "b" (instanceable = true; references = @part.usda@</part>) {
            uniform token[] xformOpOrder = ["xformOp:translate"]
        }
        variantSet "size" = {
            "small" { over "b" { double3 xformOp:translate = (0, 0, 10); }
            }
            "tall" { over "b" { double3 xformOp:translate = (0, 0, 50); }
            }
        }
    })",
                       "upAxis = \"Z\"\ndefaultPrim = \"top\"");
    EXPECT_TRUE(near(scene.bounds(), {{-0.01, 0, -0.01}, {0.01, 0.1, 0.01}}));
    const std::vector<Entity> meshes = scene.all<Mesh>();
    ASSERT_EQ(meshes.size(), 2u);
    EXPECT_EQ(scene.get<Mesh>(meshes[0])->parts, scene.get<Mesh>(meshes[1])->parts);
    scene.edit<ModelInstance>(scene.all<ModelInstance>()[0]).scene = "size=tall";
    scene.update();
    EXPECT_NEAR(scene.bounds().max.y, 0.5, 1e-6);
}

// In the limit, the middle of a face of a Catmull-Clark cube is at 68/81 of its half side.
TEST_F(Usd, SubdividesACubeTowardsItsLimitSurface) {
    const Scene scene = load(R"(def Mesh "cube" {
        point3f[] points = [(-1,-1,-1), (1,-1,-1), (-1,1,-1), (1,1,-1), (-1,-1,1), (1,-1,1), (-1,1,1), (1,1,1)]
        int[] faceVertexCounts = [4, 4, 4, 4, 4, 4]
        int[] faceVertexIndices = [0,2,3,1, 4,5,7,6, 0,1,5,4, 2,6,7,3, 0,4,6,2, 1,3,7,5]
    })");
    EXPECT_TRUE(near(scene.bounds(), {DVec3(-68.0 / 81.0), DVec3(68.0 / 81.0)}, 0.012));
}

TEST_F(Usd, AnimatesTransformsAndSkeletons) {
    Scene scene = load(compose(R"(def SkelRoot "figure" {
        double3 xformOp:translate.timeSamples = {0: (0, 0, 0), 20: (0, 0, 4)}
        uniform token[] xformOpOrder = ["xformOp:translate"]
        def Skeleton "bones" (prepend apiSchemas = ["SkelBindingAPI"]) {
            uniform token[] joints = ["hip", "hip/neck"]
            uniform matrix4d[] bindTransforms = [$, $]
            uniform matrix4d[] restTransforms = [$, $]
            rel skel:animationSource = </figure/stretch>
        }
        def SkelAnimation "stretch" {
            uniform token[] joints = ["hip/neck"]
            float3[] translations.timeSamples = {0: [(0, 1, 0)], 20: [(0, 3, 0)]}
            quatf[] rotations = [(1, 0, 0, 0)]
            half3[] scales = [(1, 1, 1)]
        }
        $
    })",
                               "((1,0,0,0),(0,1,0,0),(0,0,1,0),(0,0,0,1))", "((1,0,0,0),(0,1,0,0),(0,0,1,0),(0,1,0,1))",
                               "((1,0,0,0),(0,1,0,0),(0,0,1,0),(0,0,0,1))", "((1,0,0,0),(0,1,0,0),(0,0,1,0),(0,1,0,1))",
                               square(R"(rel skel:skeleton = </figure/bones>
        int[] primvars:skel:jointIndices = [0, 0, 1, 1] (interpolation = "vertex"; elementSize = 1)
        float[] primvars:skel:jointWeights = [1, 1, 1, 1] (interpolation = "vertex"; elementSize = 1))")),
                       "metersPerUnit = 1\ntimeCodesPerSecond = 10\nstartTimeCode = 0\nendTimeCode = 20");
    scene.set(scene.all<ModelInstance>()[0], Animator{.time = 1.0});
    scene.update();
    EXPECT_TRUE(near(scene.bounds(), {{-1, -1, 2}, {1, 2, 2}}, 1e-4));
}

TEST_F(Usd, ReadsNoTextureAndNoLayerOutsideItsFolder) {
    save_image(quarters(), folder / "secret.png");
    const Warnings warnings;
    EXPECT_FALSE(first_material(load(textured_square("../secret.png"))).base_color_texture.image);
    EXPECT_TRUE(mentions(warnings.text(), {"secret.png", "--root"}));

    folder.write("secret.usda", "#usda 1.0\ndef Sphere \"hidden\" {}\n");
    EXPECT_FALSE(load(square(), "subLayers = [@../secret.usda@]").find("hidden"));
    EXPECT_TRUE(mentions(warnings.text(), {"secret.usda"}));
}

TEST_F(Usd, IsConvertedAgainWhenALayerChanges) {
    for (const double size : {2.0, 6.0}) {
        folder.write("model/b.usda", compose("#usda 1.0\ndef Cube \"cube\" {\ndouble size = $\n}\n", size));
        EXPECT_NEAR(load("", "metersPerUnit = 1\nsubLayers = [@b.usda@]").bounds().max.x, size / 2, 1e-6);
    }
}

TEST_F(Usd, InAnArchiveFindsItsOtherLayers) {
    const Warnings warnings;
    const Bytes zip = zip_of({{"a.usda", "#usda 1.0\n(subLayers = [@parts/b.usda@, @lost.usda@])\n"},
                              {"parts/b.usda", "#usda 1.0\ndef Cube \"cube\" {}\n"}});
    EXPECT_TRUE(load_scene(folder.write("a.zip", zip)).find("cube"));
    EXPECT_TRUE(mentions(warnings.text(), {"lost.usda", "archive"}));
    EXPECT_FALSE(warnings.text().contains("b.usda"));
}

TEST_F(Usd, InAnArchiveOfAnotherNameIsTheLayerThatHoldsTheOthers) {
    const auto top = [](const char* part) {
        return compose("#usda 1.0\n(subLayers = [@$@])\ndef Cube \"top\" {}\n", part);
    };
    const std::string part = "#usda 1.0\ndef Cube \"part\" {}\n";
    const auto open = [&](const Bytes& zip) { return load_scene(folder.write("download (1).zip", zip)); };
    EXPECT_TRUE(open(zip_of({{"Pot/lid.usda", part}, {"Pot/Pot.usda", top("lid.usda")}})).find("top"));
    EXPECT_TRUE(open(zip_of({{"pot_lid.usda", part}, {"pot.usda", top("pot_lid.usda")}})).find("top"));
    EXPECT_TRUE(refuses([&] { open(zip_of({{"cup/cup.usda", part}, {"pot/pot.usda", part}})); }, {"2 models"}));
}

TEST_F(Usd, ThatIsDamagedIsRefusedByName) {
    EXPECT_TRUE(refuses([&] { load("def Mesh {"); }, {"a.usda", "lambent-usd failed"}));
    EXPECT_TRUE(refuses([&] { load_scene(folder.write("b.usdc", "PXR-USDC and no more")); }, {"b.usdc"}));
}

}  // namespace
}  // namespace lambent::test
