#include <numbers>

#include "assets/model.h"
#include "support/checks.h"
#include "support/collada_specimen.h"
#include "support/gltf_builder.h"
#include "support/png_writer.h"

namespace lambent::test {
namespace {

constexpr std::string_view vertex_input = R"(<input semantic="VERTEX" source="#v"/>)";
constexpr std::string_view plain_node = R"(<node id="n"><instance_geometry url="#g"/></node>)";

std::string primitive(std::string_view kind, std::string_view lists) {
    return compose(R"(<$ material="m">$$</$>)", kind, vertex_input, lists, kind);
}

std::string triangle() {
    return collada_geometry("g", "0 0 0 1 0 0 0 1 0", primitive("triangles", "<p>0 1 2</p>"));
}

std::string material(std::string_view shader, std::string_view parameters = "") {
    return compose(R"(<library_effects><effect id="e"><profile_COMMON>$<technique><phong>$</phong></technique>
        </profile_COMMON></effect></library_effects>
        <library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>)",
                   parameters, shader);
}

// Seen from +Z, where a triangle that is turned over counts against it.
float area_of(const Geometry& geometry) {
    float area = 0.0f;
    for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
        const auto at = [&](int corner) { return geometry.positions[geometry.indices[i + corner]]; };
        area += cross(at(1) - at(0), at(2) - at(0)).z / 2;
    }
    return area;
}

class Collada : public testing::Test {
protected:
    Scene open(std::string_view libraries, std::string_view nodes = plain_node) const {
        return load_scene(folder.write("a.dae", collada_file(libraries, nodes)));
    }
    Geometry square_of(std::string_view primitives) const {
        return first_geometry(open(collada_geometry("g", "0 0 0 2 0 0 2 2 0 0 2 0", primitives)));
    }
    // Where the triangle's node takes a point, at that time.
    DVec3 moved(const DVec3& point, std::string_view steps, const std::string& animation = "", double time = 0) const {
        Scene scene =
            open(triangle() + animation, compose(R"(<node id="n">$<instance_geometry url="#g"/></node>)", steps));
        scene.set(scene.children()[0], Animator{.time = time, .loop = false});
        scene.update();
        return scene.get<Transform>(scene.find("n"))->matrix() * DVec4(point, 1.0);
    }

    Folder folder;
};

TEST_F(Collada, EveryPrimitiveCoversItsSquare) {
    for (const std::string& faces :
         {primitive("triangles", "<p>0 1 2 <!-- and --> 0 2 3</p>"), primitive("polygons", "<p>0 1 2</p><p>0 2 3</p>"),
          primitive("polylist", "<vcount>4</vcount><p>0 1 2 3</p>"), primitive("polylist", "<p>0 1 2 0 2 3</p>"),
          primitive("trifans", "<p>0 1 2 3</p>"), primitive("tristrips", "<p>0 1 3 2</p>"),
          primitive("triangles", "") + primitive("trifans", "<p>0 1 2 3</p>")}) {
        EXPECT_EQ(area_of(square_of(faces)), 4.0f) << faces;
    }
    EXPECT_EQ(square_of(primitive("lines", "<p>0 1 2 3</p>")).indices.size(), 4);
    EXPECT_EQ(square_of(primitive("linestrips", "<p>0 1 2 3</p>")).indices.size(), 6);
}

TEST_F(Collada, APolygonKeepsItsHoles) {
    const Geometry wall = first_geometry(
        open(collada_geometry("g", "0 0 0 5 0 0 5 3 0 0 3 0  1 1 0 2 1 0 2 2 0 1 2 0  3 1 0 4 1 0 4 2 0 3 2 0",
                              primitive("polygons", "<ph><p>0 1 2 3</p><h>4 5 6 7</h><h>11 10 9 8</h></ph>"))));
    EXPECT_EQ(area_of(wall), 13.0f);
}

TEST_F(Collada, AnAccessorStepsOverWhatItDoesNotName) {
    const Geometry geometry =
        square_of(R"(<source id="c"><float_array id="a">9 1 7 0 0,5</float_array><technique_common>
        <accessor source="#a" offset="1" stride="4"><param name="R"/><param/><param name="G"/><param name="B"/></accessor>
        </technique_common></source><triangles><input semantic="VERTEX" source="#v" offset="1"/>
        <input semantic="COLOR" source="#c" offset="0"/><p>0 0 0 1 0 2</p></triangles>)");
    EXPECT_TRUE(near(geometry.colors.at(0), {1, 0, 0.214, 1}, 1e-3));
}

TEST_F(Collada, TransparencyFollowsItsMode) {
    const auto alpha = [&](std::string_view mode, double factor) {
        const std::string shader = compose(R"(<transparent opaque="$"><color>.2 .2 .2 .6</color></transparent>
            <transparency><float>$</float></transparency>)",
                                           mode, factor);
        return first_material(open(triangle() + material(shader))).alpha;
    };
    EXPECT_NEAR(alpha("A_ONE", 0.5), 0.3, 1e-5);
    EXPECT_NEAR(alpha("A_ZERO", 0.5), 0.7, 1e-5);
    EXPECT_NEAR(alpha("RGB_ONE", 0.5), 0.1, 1e-5);
    EXPECT_NEAR(alpha("RGB_ZERO", 0.5), 0.9, 1e-5);
    EXPECT_EQ(alpha("A_ONE", 0), 1.0f);
}

TEST_F(Collada, AnImageIsFoundInEitherVersionAndInsideTheFile) {
    const Bytes png = Png{.kind = Png::grey, .samples = {50}}.bytes();
    folder.write("a b.png", png);
    std::string hex;
    for (const std::uint8_t byte : png) hex += std::format("{:02X}", byte);
    const std::string by_surface = R"(<newparam sid="f"><surface><init_from>i</init_from></surface></newparam>
        <newparam sid="t"><sampler2D><source>f</source></sampler2D></newparam>)";
    const std::string by_instance = R"(<newparam sid="t"><sampler2D><instance_image url="#i"/></sampler2D></newparam>)";
    const auto image_of = [&](const std::string& contents, const std::string& parameters) {
        const std::string images = compose(R"(<library_images><image id="i">$</image></library_images>)", contents);
        const Scene scene =
            open(triangle() + images + material(R"(<diffuse><texture texture="t"/></diffuse>)", parameters));
        return first_material(scene).base_color_texture.image;
    };
    for (const auto& [contents, parameters] : std::vector<std::pair<std::string, std::string>>{
             {"<init_from>\n file:///C:/mine/a%20b.png </init_from>", by_surface},
             {"<data>" + hex + "</data>", by_surface},
             {"<init_from><ref>a b.png</ref></init_from>", by_instance},
             {"<init_from><hex format='PNG'>" + hex + "</hex></init_from>", by_instance}}) {
        const Asset<Image> image = image_of(contents, parameters);
        ASSERT_TRUE(image) << contents;
        EXPECT_EQ(image->at(0, 0), Rgba8(50, 50, 50, 255));
    }
    const Warnings warnings;
    EXPECT_FALSE(image_of("", by_surface));
    EXPECT_TRUE(mentions(warnings.text(), {"image \"i\" names no file"}));
}

TEST_F(Collada, AnInstanceBindsATextureToItsUvSet) {
    folder.write("a.png", Png{.kind = Png::grey, .samples = {50}}.bytes());
    const std::string faces = collada_source("a", 2, "0 0") + collada_source("b", 2, ".5 .25") +
                              primitive("triangles", R"(<input semantic="TEXCOORD" source="#a" offset="1" set="0"/>
        <input semantic="TEXCOORD" source="#b" offset="1" set="7"/><p>0 0 1 0 2 0</p>)");
    const Scene scene =
        open(collada_geometry("g", "0 0 0 1 0 0 0 1 0", faces) +
                 R"(<library_images><image id="i"><init_from>a.png</init_from></image></library_images>)" +
                 material(R"(<diffuse><texture texture="i" texcoord="paint"/></diffuse>)"),
             R"(<node><instance_geometry url="#g"><bind_material><technique_common>
        <instance_material symbol="m" target="#m"><bind_vertex_input semantic="paint" input_set="7"/>
        </instance_material></technique_common></bind_material></instance_geometry></node>)");
    EXPECT_EQ(first_geometry(scene).uvs[first_material(scene).base_color_texture.uv_set].at(0), Vec2(0.5f, 0.75f));
}

TEST_F(Collada, NamesAreThoseThatSceneFilesHold) {
    const std::string materials = R"(<library_materials><material id="z" name="red"/><material id="b" name="red"/>
        <material id="m"/></library_materials>)";
    const Asset<Model> model = load_model(folder.write(
        "a.dae", collada_file(triangle() + materials,
                              R"(<node><node/></node><node sid="s" name="x"/><node/>)" + std::string(plain_node))));
    std::string names;
    for (const Model::Node& node : model->nodes) names += node.name + ",";
    for (const Model::NamedMaterial& named : model->materials) names += named.name + ",";
    EXPECT_EQ(names, "all,$ColladaAutoName$_0,s,$ColladaAutoName$_2,n,$ColladaAutoName$_1,red 1,m,red,");
}

TEST_F(Collada, TransformsApplyFromTheLastToTheFirst) {
    EXPECT_TRUE(
        near(moved({1, 0, 0}, "<translate>1 0 0</translate><rotate>0 0 1 90</rotate><scale>2 2 2</scale>"), {1, 2, 0}));
    EXPECT_TRUE(near(moved({1, 0, 0}, "<matrix>0 -1 0 5 1 0 0 6 0 0 1 7 0 0 0 1</matrix>"), {5, 7, 7}));
    EXPECT_TRUE(near(moved({0, 0, -1}, "<lookat>3 0 0 0 0 0 0 1 0</lookat>"), {2, 0, 0}));
    EXPECT_TRUE(near(moved({0, 1, 0}, "<skew>45 0 1 0 1 0 0</skew>"), {1, 1, 0}));
}

TEST_F(Collada, ChannelsMoveAnyNumberOfATransform) {
    const std::string turn = R"(<rotate sid="r">0 0 1 0</rotate>)";
    EXPECT_TRUE(near(moved({1, 0, 0}, turn, collada_animation("n/r.ANGLE", "0 1", 1, "0 360"), 0.25), {0, 1, 0}));
    const std::string matrix = R"(<matrix sid="m">1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</matrix>)";
    EXPECT_TRUE(near(moved({}, matrix, collada_animation("n/m(3)(1)", "0 1", 1, "0 4"), 0.5), {0, 2, 0}));
    const std::string matrices = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1  1 0 0 0 0 1 0 0 0 0 1 8 0 0 0 1";
    EXPECT_TRUE(near(moved({}, matrix, collada_animation("n/m", "0 1", 16, matrices), 0.5), {0, 0, 4}));

    const std::string place = R"(<translate sid="t">0 0 0</translate>)";
    EXPECT_TRUE(near(moved({}, place, collada_animation("n/t.X", "0 1", 1, "1 2", "STEP"), 0.99), {1, 0, 0}));
    // Level handles at the thirds make 3 t^2 - 2 t^3.
    const std::string eased =
        collada_source("in", 2, "0 0 0.6666667 1") + collada_source("out", 2, "0.3333333 0 1 1") +
        collada_animation(
            "n/t.X", "0 1", 1, "0 1", "BEZIER BEZIER",
            R"(<input semantic="IN_TANGENT" source="#in"/><input semantic="OUT_TANGENT" source="#out"/>)");
    EXPECT_TRUE(near(moved({}, place, eased, 0.25), {0.15625, 0, 0}, 1e-3));
}

TEST_F(Collada, AStoredSceneFindsItsClipByTheNameOfFormat1) {
    const auto place_with = [&](const std::string& clip) {
        Scene scene = open(triangle() + collada_animation("n/t.X", "0 4", 1, "0 8"),
                           R"(<node id="n"><translate sid="t">0 0 0</translate><instance_geometry url="#g"/></node>)");
        scene.set(scene.children()[0], Animator{.clip = clip, .time = 1});
        scene.update();
        return scene.get<Transform>(scene.find("n"))->translation;
    };
    EXPECT_TRUE(near(place_with("combinedAnim_0"), {2, 0, 0}));
    EXPECT_TRUE(near(place_with("animation_move"), {2, 0, 0}));
    EXPECT_TRUE(refuses([&] { place_with("walk"); }, {"walk"}));
}

TEST_F(Collada, AClipIsAPartOfTheTimeline) {
    const std::string clip = collada_animation("n/t.X", "0 4", 1, "0 8") + R"(<library_animation_clips>
        <animation_clip name="middle" start="1" end="3"><instance_animation url="#move"/></animation_clip>
        </library_animation_clips>)";
    EXPECT_TRUE(near(moved({}, R"(<translate sid="t">0 0 0</translate>)", clip, 0), {2, 0, 0}));
    EXPECT_TRUE(near(moved({}, R"(<translate sid="t">0 0 0</translate>)", clip, 9), {6, 0, 0}));
}

TEST_F(Collada, VerticesInOnePlaceKeepTheirOwnJoints) {
    const std::string skin = compose(R"(<library_controllers><controller id="c"><skin source="#g">
        <bind_shape_matrix>1 0 0 0 0 1 0 0 0 0 1 3 0 0 0 1</bind_shape_matrix>$$
        <joints><input semantic="JOINT" source="#j"/></joints><vertex_weights><input semantic="JOINT" source="#j"/>
        <input semantic="WEIGHT" source="#w" offset="1"/><vcount>1 1 1 1 1 0</vcount><v>0 0 0 0 0 0 1 0 1 0</v>
        </vertex_weights></skin></controller></library_controllers>)",
                                     collada_names("j", "a b"), collada_source("w", 1, "1"));
    const Scene scene = open(
        collada_geometry("g", "0 0 0 1 0 0 0 1 0 0 0 0 1 0 0 0 1 0", primitive("triangles", "<p>0 1 2 3 4 5</p>")) +
            skin,
        R"(<node id="other" sid="b"/><node id="A" sid="a"><node id="B" sid="b"/></node>
        <node id="n"><instance_controller url="#c"><skeleton>#A</skeleton></instance_controller></node>)");
    const Geometry& geometry = first_geometry(scene);
    const Skin& bound = *scene.get<Skin>(scene.find("n"));
    std::string joints;
    for (const std::uint32_t index : geometry.indices)
        joints += scene.name(bound.joints.at(geometry.joint_weights.at(index).joint));
    EXPECT_EQ(joints, "AAABBn");
    EXPECT_EQ(bound.inverse_binds[0][3], Vec4(0, 0, 3, 1));
}

TEST_F(Collada, AMorphsTargetsAreShapesOrOffsets) {
    for (const auto& [method, offset] : {std::pair{"NORMALIZED", Vec3(0, 0, 2)}, {"RELATIVE", Vec3(1, 0, 2)}}) {
        const std::string morph = compose(R"(<library_controllers><controller id="c"><morph source="#g" method="$">$$
            <targets><input semantic="MORPH_TARGET" source="#k"/><input semantic="MORPH_WEIGHT" source="#w"/></targets>
            </morph></controller></library_controllers>)",
                                          method, collada_names("k", "h"), collada_source("w", 1, "0.25"));
        Scene scene = open(triangle() + collada_geometry("h", "0 0 0 1 0 2 0 1 0", "") + morph +
                               collada_animation("w(0)", "0 1", 1, "0 1"),
                           R"(<node id="n"><instance_controller url="#c"/></node>)");
        EXPECT_EQ(first_geometry(scene).morph_targets.at(0).positions.at(1), offset);
        EXPECT_EQ(scene.get<Mesh>(scene.find("n"))->morph_weights, std::vector{0.25f});
        scene.set(scene.children()[0], Animator{.time = 0.75});
        scene.update();
        EXPECT_EQ(scene.get<Mesh>(scene.find("n"))->morph_weights, std::vector{0.75f});
    }
}

TEST_F(Collada, CamerasAndLightsAreRead) {
    const Scene scene = open(triangle() + R"(<library_cameras><camera id="c"><optics><technique_common><perspective>
        <xfov>90</xfov><aspect_ratio>1.7320508</aspect_ratio></perspective></technique_common></optics></camera>
        </library_cameras><library_lights><light id="l"><technique_common><spot><color>1 .5 0</color>
        <constant_attenuation>0</constant_attenuation><quadratic_attenuation>1</quadratic_attenuation>
        <falloff_angle>60</falloff_angle></spot></technique_common></light></library_lights>)",
                             R"(<node id="n"><translate>0 0 5</translate><instance_geometry url="#g"/>
        <instance_camera url="#c"/><instance_light url="#l"/></node>)");
    EXPECT_NEAR(scene.get<Camera>(scene.find("n"))->fov, 60, 1e-4);
    const Light& light = *scene.get<Light>(scene.find("n"));
    EXPECT_EQ(light.color, Vec3(1, 0.5f, 0));
    EXPECT_EQ(light.outer_angle, 30);
    EXPECT_NEAR(light.intensity, std::numbers::pi, 1e-5);  // which shows white as white, a metre away
}

TEST_F(Collada, BlendersStartupLampIsNotMeant) {
    const auto lights_at = [&](std::string_view place) {
        return open(triangle() + R"(<asset><contributor><authoring_tool>Blender 2.93</authoring_tool></contributor>
            </asset><library_lights><light id="l"><technique_common><point/></technique_common></light></library_lights>)",
                    compose(R"($<node><translate>$</translate><instance_light url="#l"/></node>)", plain_node, place))
            .all<Light>()
            .size();
    };
    EXPECT_EQ(lights_at("4.076245 1.005454 5.903862"), 0);
    EXPECT_EQ(lights_at("4 1 6"), 1);
}

TEST_F(Collada, MayBeLatin1OrUtf16) {
    const std::string file = collada_file(triangle(), "<node id='T\xFCr'><instance_geometry url='#g'/></node>");
    std::string wide = "\xFF\xFE";
    for (const char letter : file) wide += {letter, '\0'};
    for (const std::string& contents : {wide, R"(<?xml version="1.0" encoding="ISO-8859-1"?>)" + file})
        EXPECT_TRUE(load_scene(folder.write("a.dae", contents)).find("Tür"));
}

TEST_F(Collada, WhatIsLeftOutIsNamed) {
    const Warnings warnings;
    open(triangle(), std::string(plain_node) + R"(<node><instance_node url="wheel.dae#rim"/></node>)");
    EXPECT_TRUE(mentions(warnings.text(), {"wheel.dae#rim", "another file"}));
}

TEST_F(Collada, BrokenFilesAreRefusedWithTheirCause) {
    const auto refused = [&](const std::string& faces, std::string_view cause) {
        return refuses([&] { square_of(faces); }, {"a.dae", cause});
    };
    EXPECT_TRUE(refused(primitive("triangles", "<p>0 1 4</p>"), "index 4 is past the end of the 4 vertices"));
    EXPECT_TRUE(refused(primitive("triangles", "<p>0 1</p>"), "whole faces"));
    EXPECT_TRUE(refused(primitive("triangles", "<p>0 1 x</p>"), "\"x\" is not an index"));
    EXPECT_TRUE(refused(primitive("polylist", "<vcount>4000000000</vcount><p>0 1 2</p>"), "<vcount>"));
    EXPECT_TRUE(refused("<triangles></lines>", "line 3"));
    EXPECT_TRUE(refused("", "no geometry"));
    const std::string whole = rich_collada();
    for (std::size_t size = 20; size < whole.size(); size += 97)
        EXPECT_TRUE(refuses([&] { load_scene(folder.write("a.dae", whole.substr(0, size))); }, {"truncated"})) << size;
}

TEST_F(Collada, EachCopyOfANodeHasItsSkinAndItsMorph) {
    const Warnings warnings;
    const Scene scene = load_scene(folder.write("a.dae", rich_collada()));
    ASSERT_EQ(scene.all<Skin>().size(), 2);
    for (const Entity body : scene.all<Skin>()) EXPECT_EQ(scene.get<Mesh>(body)->morph_weights, std::vector{0.5f});
}

}  // namespace
}  // namespace lambent::test
