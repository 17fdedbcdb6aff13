#include "lambent/lambent.h"
#include "lambent/observer.h"
#include "support/checks.h"
#include "support/collada_specimen.h"
#include "support/gltf_builder.h"
#include "support/package_specimens.h"
#include "support/png_writer.h"

namespace lambent::test {
namespace {

const std::string triangle = "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";

class Archives : public testing::Test {
protected:
    Scene open(const std::map<std::string, std::string>& files, const char* name = "a.zip") const {
        return load_scene(folder.write(name, zip_of(files)));
    }

    Folder folder;
    const std::string png{as_text(Png{.kind = Png::grey, .samples = {50}}.bytes())};
};

TEST_F(Archives, AModelFindsItsFilesInside) {
    std::vector<std::filesystem::path> read;
    const Observer observer{.on_read = [&](const std::filesystem::path& file, ByteSpan) { read.push_back(file); }};
    const Observing observing(&observer);
    const Scene scene = open({{"chair/source/chair.obj", triangle},
                              {"__MACOSX/chair/source/._chair.obj", "attributes"},
                              {"chair\\source\\A.MTL", "newmtl a\nmap_Kd C:\\mine\\wood.png"},
                              {"chair/textures/Wood.png", png}});
    EXPECT_TRUE(first_material(scene).base_color_texture.image);
    EXPECT_EQ(read, std::vector{folder / "a.zip"});

    GltfBuilder gltf;
    gltf.square();
    EXPECT_EQ(open({{"m.gltf", gltf.json("data/m.bin")}, {"data/m.bin", std::string(as_text(gltf.buffer()))}})
                  .all<Mesh>()
                  .size(),
              1);
}

TEST_F(Archives, AWrappedArchiveFindsTexturesInItsWrapper) {
    const Bytes inner = zip_of({{"m.obj", triangle}, {"a.mtl", "newmtl a\nmap_Kd wood.png"}});
    const Scene scene = open({{"source/m.zip", std::string(as_text(inner))}, {"textures/wood.png", png}});
    EXPECT_TRUE(first_material(scene).base_color_texture.image);
}

TEST_F(Archives, NothingOutsideIsRead) {
    folder.write("secret.png", png);
    for (const std::string& name :
         {std::string("secret.png"), std::string("../secret.png"), (folder / "secret.png").string()}) {
        const Warnings warnings;
        EXPECT_FALSE(
            first_material(open({{"m.obj", triangle}, {"a.mtl", "newmtl a\nmap_Kd " + name}})).base_color_texture);
        EXPECT_TRUE(mentions(warnings.text(), {"not found in the archive"}));
    }
    folder.write("m.obj", triangle);
    EXPECT_TRUE(refuses([&] { open({{"../m.obj", triangle}}); }, {"no model"}));
}

TEST_F(Archives, OneOfSeveralModelsIsChosenOrAllAreNamed) {
    const std::string point = "v 0 0 0\n";
    EXPECT_TRUE(open({{"obj/chair.obj", point}, {"stl/Chair.stl", "solid"}}).find("chair.obj"));
    EXPECT_TRUE(open({{"chair.obj", point}, {"leg.obj", point}}, "leg.zip").find("leg.obj"));
    EXPECT_TRUE(
        refuses([&] { open({{"chair.obj", point}, {"b/leg.obj", point}}); }, {"2 models", "chair.obj", "b/leg.obj"}));
    const Warnings warnings;
    EXPECT_TRUE(open({{"manifest.xml", "<dae_root>./my%20rig.dae#all</dae_root>"},
                      {"my rig.dae", rich_collada()},
                      {"a.dae", "?"}},
                     "a.zae")
                    .find("bone"));
}

TEST_F(Archives, ABombOrABrokenOneIsRefused) {
    const auto refused = [&](const Bytes& zip, std::string_view cause) {
        return refuses([&] { load_scene(folder.write("a.zip", zip)); }, {"a.zip", cause});
    };
    EXPECT_TRUE(refused(zip_of({{"m.obj", triangle}}, 4'000'000'000), "limit of"));
    EXPECT_TRUE(refused(zip_of({{"m.obj", triangle}}, 10), "damaged"));
    EXPECT_TRUE(refused(zip_of({{"m.obj", triangle}}, 1000), "damaged"));
    EXPECT_TRUE(refused(zip_of({{"m.obj", "v 0 0"}}), "m.obj: line 1"));
    Bytes zip = zip_of({{"m.obj", triangle}});
    zip[45] ^= 1;
    EXPECT_TRUE(refused(zip, "damaged"));
    zip.resize(zip.size() - 30);
    EXPECT_TRUE(refused(zip, "truncated"));
}

TEST_F(Archives, APasswordOrAnUnknownCompressionIsNamed) {
    // The offsets are those in the central directory's header, as APPNOTE 4.3.12 gives them.
    const auto refused = [&](std::size_t offset, std::uint8_t value, std::string_view cause) {
        Bytes zip = zip_of({{"m.obj", triangle}});
        zip[as_text(zip).rfind("PK\1\2") + offset] = value;
        return refuses([&] { load_scene(folder.write("a.zip", zip)); }, {"m.obj", "unpack the archive", cause});
    };
    EXPECT_TRUE(refused(8, 1, "password"));
    EXPECT_TRUE(refused(10, 9, "Compression method"));  // Deflate64
}

class ThreeMf : public Archives {
protected:
    Scene open_model(std::string_view resources, std::string_view items = "<item objectid='1'/>",
                     std::string_view unit = "millimeter") const {
        return open({{"3D/3dmodel.model", model_3mf(resources, items, unit)}, {"3D/Texture/a.png", png}}, "a.3mf");
    }
    static std::string object(std::string_view attributes = "") {
        return "<object id='1'>" + triangle_3mf(attributes) + "</object>";
    }
};

TEST_F(ThreeMf, BecomesMetresWithYUp) {
    EXPECT_TRUE(near(open_model(object()).bounds(), {{0, 0, -0.02}, {0.01, 0.03, 0}}));
    // The component's scale comes before the item's translation.
    const Scene scene = open_model(object() + R"(<object id="2"><components>
        <component objectid="1" transform="2 0 0 0 1 0 0 0 1 0 0 0"/></components></object>)",
                                   R"(<item objectid="2" transform="1 0 0 0 1 0 0 0 1 5 0 0"/>)", "meter");
    EXPECT_TRUE(near(scene.bounds(), {{5, 0, -20}, {25, 30, 0}}));
}

TEST_F(ThreeMf, TrianglesPickMaterialsColoursAndTextures) {
    const std::string groups = R"(<basematerials id="5"><base name="orange" displaycolor="#FFBC0080"/></basematerials>
        <m:colorgroup id="6"><m:color color="#FF0000"/><m:color color="#00BC00"/></m:colorgroup>
        <m:texture2d id="7" path="/3D/Texture/a.png"/>
        <m:texture2dgroup id="8" texid="7"><m:tex2coord u="0.5" v="0.25"/></m:texture2dgroup>)";
    const Material base = first_material(open_model(groups + object("pid='5' p1='0'")));
    EXPECT_TRUE(near(Vec4(base.base_color, base.alpha), {1, 0.5029, 0, 0.502}, 1e-3));
    const Geometry colored = first_geometry(open_model(groups + object("pid='6' p1='0' p2='1' p3='0'")));
    EXPECT_TRUE(near(colored.colors.at(1), {0, 0.5029, 0, 1}, 1e-4));
    const Scene textured = open_model(groups + object("pid='8' p1='0'"));
    EXPECT_TRUE(first_material(textured).base_color_texture.image);
    EXPECT_EQ(first_geometry(textured).uvs[0].at(2), Vec2(0.5f, 0.75f));
}

TEST_F(ThreeMf, AnObjectMayBeInAnotherPart) {
    const Scene scene =
        open({{"_rels/.rels", R"(<Relationships><Relationship Target="/top.model" Type="a/3dmodel"/></Relationships>)"},
              {"top.model", model_3mf("", R"(<item objectid="1" p:path="/3D/Objects/one.model"/>)")},
              {"3D/Objects/one.model", model_3mf(object(), "")}},
             "a.3mf");
    EXPECT_EQ(first_geometry(scene).indices.size(), 3);
}

TEST_F(ThreeMf, WhatDoesNotAgreeIsRefused) {
    EXPECT_TRUE(refuses([&] { open_model(""); }, {"object 1 is missing"}));
    EXPECT_TRUE(refuses([&] { open_model(object("pid='4' p1='0'")); }, {"group 4 is missing"}));
    EXPECT_TRUE(refuses(
        [&] { open_model("<object id='1'><components><component objectid='1'/></components></object>"); }, {"cycle"}));
    std::string beyond = object();
    EXPECT_TRUE(refuses([&] { open_model(beyond.replace(beyond.find("v3=\"2"), 5, "v3=\"3")); }, {"index 3"}));
}

}  // namespace
}  // namespace lambent::test
