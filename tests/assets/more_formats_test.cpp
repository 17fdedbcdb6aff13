// XYZ, OFF, and the formats that Assimp reads.
#include <algorithm>
#include <ranges>

#include "support/checks.h"
#include "support/gltf_builder.h"
#include "support/package_specimens.h"

namespace lambent::test {
namespace {

class MoreFormats : public testing::Test {
protected:
    Scene open(const std::string& name, std::string_view contents) const {
        return load_scene(folder.write(name, contents));
    }
    testing::AssertionResult refused(const std::string& name, std::string_view contents, std::string_view cause) const {
        return refuses([&] { open(name, contents); }, {name, cause});
    }

    Folder folder;
};

TEST_F(MoreFormats, AnXyzMayBeTypedInManyWays) {
    for (const std::string_view contents :
         {"1.5 2 3\n4 5 6", "1.5,2,3\r\n4, 5, 6\r\n", "1,5;2;3\n4;5;6\n", "1,5\t2\t3\n4\t5\t6",
          "id z y x\n7 3 2 1.5\n8 6 5 4", "2\n1.5 2 3 9\n4 5 6 9\n",
          "A survey\n//X,Y,Z\n# first\n1.5,2,3\nnan,nan,nan\n4,5,6\n"}) {
        EXPECT_TRUE(near(open("a.xyz", contents).bounds(), {{1.5, 2, 3}, {4, 5, 6}})) << contents;
    }
    EXPECT_TRUE(refused("a.xyz", "1 2 3\n4 5", "truncated"));
    EXPECT_TRUE(refused("a.xyz", "n/a 2 3\n4 5 6", "line 1"));
    EXPECT_TRUE(refused("a.xyz", "3\n1 2 3\n", "1 of its 3 points"));
    EXPECT_TRUE(refused("a.xyz", "1\nhelium\nHe 0 0 0\n", "molecule"));
}

TEST_F(MoreFormats, AnXyzsFurtherColumnsAreToldByTheirValues) {
    for (const std::string_view contents :
         {"0 0 0 255 188 0\n1 0 0 9 9 9", "0 0 0 -70 255 188 0\n1 0 0 5 9 9 9", "0 0 0 255 188 0 255\n1 0 0 9 9 9 255",
          "0 0 0 .6 .8 0 255 188 0", "0 0 0 255 188 0 .6 .8 0", "x y z class red green blue\n0 0 0 2 255 188 0"}) {
        const Geometry cloud = first_geometry(open("a.xyz", contents));
        EXPECT_TRUE(near(cloud.colors.at(0), {1, 0.5029, 0, 1}, 1e-4)) << contents;
        EXPECT_EQ(cloud.normals.empty(), !contents.contains(".6"));
    }
    EXPECT_TRUE(first_geometry(open("a.xyz", "0 0 0 .6 .8 0")).colors.empty());
}

TEST_F(MoreFormats, AnOffHasColoursOnVerticesOrFaces) {
    for (const std::string_view contents : {"OFF\n# a remark\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2 255 188 0\n",
                                            "COFF3 1 0\n0 0 0 1 .7373 0 1\n1 0 0 0 0 0 1\n0 1 0 0 0 0 1\n3 0 1 2"}) {
        EXPECT_TRUE(near(first_geometry(open("a.off", contents)).colors.at(0), {1, 0.5029, 0, 1}, 1e-3)) << contents;
    }
    EXPECT_TRUE(refused("a.off", "OFF\n4000000000 1 0\n0 0 0\n", "truncated"));
    EXPECT_TRUE(refused("a.off", "OFF\n1 1 0\n0 0 0\n3 0 0 1\n", "index 1"));
}

// These hold the triangle (1, 0, 0), (0, 2, 0), (0, 0, 3). With Z up, +Y points away from the viewer.
Bounds upright(double metres) {
    return {DVec3(0, 0, -2) * metres, DVec3(1, 3, 0) * metres};
}

TEST_F(MoreFormats, AnAmfStatesItsUnitAndMayBeCompressed) {
    const auto amf = [](int last) {
        std::string vertices;
        for (const Vec3 at : {Vec3(1, 0, 0), Vec3(0, 2, 0), Vec3(0, 0, 3)})
            vertices +=
                compose("<vertex><coordinates><x>$</x><y>$</y><z>$</z></coordinates></vertex>", at.x, at.y, at.z);
        return compose(R"(<?xml version="1.0"?><amf unit="inch"><object id="1"><mesh><vertices>$</vertices><volume>
            <triangle><v1>0</v1><v2>1</v2><v3>$</v3></triangle></volume></mesh></object></amf>)",
                       vertices, last);
    };
    EXPECT_TRUE(near(open("a.amf", amf(2)).bounds(), upright(0.0254)));
    EXPECT_TRUE(near(open("a.amf", as_text(zip_of({{"a.amf", amf(2)}}))).bounds(), upright(0.0254)));
    EXPECT_TRUE(refused("a.amf", amf(3), "index 3"));
    EXPECT_TRUE(refused("a.amf", amf(2).substr(0, 200), "truncated"));
}

TEST_F(MoreFormats, ADxfStatesItsUnitAndWhatIsLeftOutIsNamed) {
    std::string dxf =
        "0 SECTION 2 HEADER 9 $INSUNITS 70 5 0 ENDSEC 0 SECTION 2 ENTITIES 0 3DFACE 8 0 10 1 20 0 30 0 11 0 21 2 31 0 "
        "12 0 22 0 32 3 13 0 23 0 33 3 0 SPLINE 0 ENDSEC 0 EOF ";
    std::ranges::replace(dxf, ' ', '\n');
    const Warnings warnings;
    EXPECT_TRUE(near(open("a.dxf", dxf).bounds(), upright(0.01)));
    EXPECT_TRUE(mentions(warnings.text(), {"SPLINE"}));
    const std::string padded(std::from_range,
                             dxf | std::views::split('\n') | std::views::join_with(std::string_view("  \r\n")));
    EXPECT_TRUE(near(open("a.dxf", padded).bounds(), upright(0.01)));
    EXPECT_TRUE(refused("a.dxf", dxf.substr(0, 100), "truncated"));
    std::ranges::replace(dxf, '\n', '\r');
    EXPECT_TRUE(near(open("a.dxf", dxf).bounds(), upright(0.01)));
}

TEST_F(MoreFormats, A3dsHasZUp) {
    const auto chunk = [](std::uint16_t id, const std::string& contents) {
        const auto length = static_cast<std::uint32_t>(6 + contents.size());
        return std::string(as_text(bytes_of(std::array{id}))).append(as_text(bytes_of(std::array{length}))) + contents;
    };
    const std::string points =
        std::string("\3\0", 2).append(as_text(bytes_of(std::array<float, 9>{1, 0, 0, 0, 2, 0, 0, 0, 3})));
    const std::string faces(as_text(bytes_of(std::array<std::uint16_t, 5>{1, 0, 1, 2, 0})));
    const std::string mesh = chunk(0x4100, chunk(0x4110, points) + chunk(0x4120, faces));
    const std::string file = chunk(0x4D4D, chunk(0x3D3D, chunk(0x4000, std::string("sail\0", 5) + mesh)));
    EXPECT_TRUE(near(open("a.3ds", file).bounds(), upright(1)));
    EXPECT_TRUE(refused("a.3ds", file.substr(0, 60), "truncated"));
}

TEST_F(MoreFormats, AnX3dMayStateAUnitButNoCycle) {
    constexpr std::string_view x3d = R"(<X3D><head><unit category="length" name="cm" conversionFactor="0.01"/></head>
        <Scene><Group DEF="all">$<Shape><IndexedFaceSet coordIndex="0 1 2 -1"><Coordinate point="1 0 0 0 2 0 0 0 3"/>
        </IndexedFaceSet></Shape></Group></Scene></X3D>)";
    EXPECT_TRUE(near(open("a.x3d", compose(x3d, "")).bounds(), {{0, 0, 0}, {0.01, 0.02, 0.03}}));
    EXPECT_TRUE(refused("a.x3d", compose(x3d, R"(<Group USE="all"/>)"), "cycle"));
}

TEST_F(MoreFormats, AnIfcInFeetBecomesMetres) {
    constexpr std::string_view ifc = R"(ISO-10303-21;
HEADER;
FILE_SCHEMA(('IFC2X3'));
ENDSEC;
DATA;
#1=IFCPROJECT('a',#23,'p',$,$,$,$,(#2),#3);
#2=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#8,$);
#3=IFCUNITASSIGNMENT((#4));
#4=IFCCONVERSIONBASEDUNIT(#5,.LENGTHUNIT.,'FOOT',#6);
#5=IFCDIMENSIONALEXPONENTS(1,0,0,0,0,0,0);
#6=IFCMEASUREWITHUNIT(IFCLENGTHMEASURE(0.3048),#7);
#7=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);
#8=IFCAXIS2PLACEMENT3D(#9,$,$);
#9=IFCCARTESIANPOINT((0.,0.,0.));
#10=IFCSITE('b',#23,'s',$,$,#11,#12,$,.ELEMENT.,$,$,$,$,$);
#11=IFCLOCALPLACEMENT($,#8);
#12=IFCPRODUCTDEFINITIONSHAPE($,$,(#13));
#13=IFCSHAPEREPRESENTATION(#2,'Body','Brep',(#14));
#14=IFCFACETEDBREP(#15);
#15=IFCCLOSEDSHELL((#16));
#16=IFCFACE((#17));
#17=IFCFACEOUTERBOUND(#18,.T.);
#18=IFCPOLYLOOP((#19,#20,#21));
#19=IFCCARTESIANPOINT((1.,0.,0.));
#20=IFCCARTESIANPOINT((0.,2.,0.));
#21=IFCCARTESIANPOINT((0.,0.,3.));
#22=IFCRELAGGREGATES('c',#23,$,$,#1,(#10));
#23=IFCOWNERHISTORY($,$,$,.ADDED.,$,$,$,0);
ENDSEC;
END-ISO-10303-21;
)";
    EXPECT_TRUE(near(open("a.ifc", ifc).bounds(), upright(0.3048)));
    EXPECT_TRUE(refused("a.ifc", ifc.substr(0, 900), "truncated"));
}

TEST_F(MoreFormats, UpAndUnitsHoldWhereTheFileStatesNone) {
    Scene scene = open("a.obj", "v 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 2 3\n");
    const Entity owner = scene.children()[0];
    scene.edit<Material>(scene.find("default")).metallic = 1.0f;
    scene.edit<ModelInstance>(owner).up = UpAxis::z;
    scene.edit<ModelInstance>(owner).units = Units::in;
    scene.update();
    EXPECT_TRUE(near(scene.bounds(), upright(0.0254)));
    EXPECT_EQ(first_material(scene).metallic, 1.0f);

    save_scene(scene, folder / "a.scene.json");
    EXPECT_TRUE(near(load_scene(folder / "a.scene.json").bounds(), upright(0.0254)));
    EXPECT_FALSE(folder.read("a.scene.json").contains("rotation"));

    scene.edit<ModelInstance>(owner).up = UpAxis::x;
    scene.edit<ModelInstance>(owner).units = Units::file;
    scene.update();
    EXPECT_TRUE(near(scene.bounds(), {{-2, 0, 0}, {0, 1, 3}}));

    GltfBuilder gltf;
    gltf.square();
    Scene stated;
    stated.add(
        "", ModelInstance{.model = load_model(folder.write("a.glb", gltf.glb())), .up = UpAxis::z, .units = Units::mm});
    stated.update();
    EXPECT_TRUE(near(stated.bounds(), {{-1, -1, 0}, {1, 1, 0}}));
}

}  // namespace
}  // namespace lambent::test
