// STEP and IGES, through their converter.
#include <format>

#include "lambent/lambent.h"
#include "support/checks.h"
#include "support/gltf_builder.h"
#include "support/step_specimen.h"

namespace lambent::test {
namespace {

// A chord strays furthest from its circle in its middle. The tolerance is 0.05% of the part's diagonal.
TEST(Step, ACylinderHasItsRadiusWithinTheToleranceAtAnySizeAndUnit) {
    const Folder folder;
    for (const auto& [size, prefix, metres] : {std::tuple(2.0, ".MILLI.", 0.002), {3.0, "$", 3.0}}) {
        Scene scene = load_scene(folder.write(compose("$.step", size), step_cylinder(size, size, prefix)));
        scene.update();
        const double tolerance = 0.0005 * 3.0 * metres;
        EXPECT_TRUE(near(scene.bounds(), {{-metres, 0, -metres}, {metres, metres, metres}}, tolerance));
        const Geometry& geometry = first_geometry(scene);
        double area = 0.0;
        for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
            const auto corner = [&](std::size_t k) { return DVec3(geometry.positions[geometry.indices[i + k % 3]]); };
            const DVec3 facet = cross(corner(1) - corner(0), corner(2) - corner(0));
            area += 0.5 * length(facet);
            if (std::abs(normalize(facet).z) > 0.5) continue;
            for (std::size_t k = 0; k < 3; ++k) {
                EXPECT_NEAR(length(glm::dvec2(corner(k))), metres, 1e-6 * metres);
                EXPECT_NEAR(length(glm::dvec2(corner(k) + corner(k + 1)) / 2.0), metres, tolerance);
            }
        }
        EXPECT_NEAR(area / (4.0 * glm::pi<double>() * metres * metres), 1.0, 0.003);
    }
}

TEST(Step, KeepsNamesAndColoursAsWindowsSavesThem) {
    const Folder folder;
    std::string text;
    for (const char letter : step_cylinder(1, 1)) text += letter == '\n' ? "\r\n" : std::string(1, letter);
    for (const std::string mark : {"", "\xef\xbb\xbf"}) {
        const Scene scene = load_scene(folder.write(compose("-a b;'ü $.STP", mark.size()), mark + text));
        EXPECT_TRUE(scene.find("pin"));
        EXPECT_TRUE(near(first_material(scene).base_color, {1, 0.214, 0}, 0.001));
        EXPECT_EQ(first_material(scene).metallic, 0.0f);
    }
}

// A bilinear B-spline surface of 2 by 3 inches.
TEST(Iges, HasItsUnit) {
    const auto line = [](std::string_view text, char section, int number) {
        return std::format("{:72}{}{:7}\n", text, section, number);
    };
    const std::string file =
        line("", 'S', 1) + line(",,1Ha,1Ha,1Ha,1Ha,32,38,6,308,15,1Ha,1.,1,4HINCH,1,1.,", 'G', 1) +
        line("15H20200101.000000,1.E-6,10.,1Ha,1Ha,11,0;", 'G', 2) +
        line("     128       1       0       0       0       0       0       000000000", 'D', 1) +
        line("     128       0       0       2       0", 'D', 2) +
        line(std::format("{:71}1", "128,1,1,1,1,0,0,1,0,0,0.,0.,1.,1.,0.,0.,1.,1.,1.,1.,1.,1.,"), 'P', 1) +
        line(std::format("{:71}1", "0.,0.,0.,2.,0.,0.,0.,3.,0.,2.,3.,0.,0.,1.,0.,1.;"), 'P', 2) +
        line("S      1G      2D      2P      2", 'T', 1);
    const Folder folder;
    Scene scene = load_scene(folder.write("plate.igs", file));
    scene.update();
    EXPECT_TRUE(near(scene.bounds(), {{0, 0, -0.0762}, {0.0508, 0, 0}}));
}

TEST(Cad, ThatIsDamagedIsRefusedByName) {
    const Folder folder;
    const std::string whole = step_cylinder(1, 1);
    for (const auto& [name, text] :
         {std::pair("a.step", whole.substr(0, 1500)), {"b.stp", "solid"}, {"c.igs", whole}}) {
        const auto file = folder.write(name, text);
        EXPECT_TRUE(refuses([&] { load_scene(file); }, {name, "damaged"}));
    }
}

}  // namespace
}  // namespace lambent::test
