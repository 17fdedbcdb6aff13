// Files of Gaussian splats and of laser scans.
#include <random>

#include "lambent/lambent.h"
#include "support/checks.h"
#include "support/gltf_builder.h"
#include "support/scan_specimens.h"

namespace lambent::test {
namespace {

struct SplatFile {
    std::string name;
    Bytes bytes;
    bool has_harmonics = true;
};

std::vector<SplatFile> files_of(std::span<const Splat> splats) {
    return {{"trained.ply", splat_ply(splats)},
            {"compressed.ply", compressed_splat_ply(splats)},
            {"rows.splat", splat_rows(splats), false},
            {"2.spz", splat_spz(splats, 2)},
            {"3.spz", splat_spz(splats, 3)},
            {"4.spz", splat_spz(splats, 4)},
            {"a.glb", splat_glb(splats)}};
}

// As splats.h describes them.
Vec3 coefficient_of(const Splats& splats, std::size_t splat, std::size_t index) {
    const ByteSpan bytes = bytes_of(splats.harmonics).subspan(4 * splats.words_for_each() * splat);
    const ByteSpan own = bytes.subspan(1 + 3 * index);
    return Vec3(glm::i8vec3(own[0], own[1], own[2])) / 127.0f * std::exp2(static_cast<float>(bytes[0]) / 8.0f - 24.0f);
}

// The tolerances are the steps of the coarsest format.
TEST(SplatFiles, OfEachFormatAndDegreeHoldTheSameSplats) {
    const Folder folder;
    for (std::uint32_t degree = 0; degree <= 3; ++degree) {
        const std::vector<Splat> splats = random_splats(20, degree);
        for (const auto& [name, bytes, has_harmonics] : files_of(splats)) {
            SCOPED_TRACE(compose("$ of degree $", name, degree));
            const Scene scene = load_scene(folder.write(compose("$/$", degree, name), bytes));
            const Geometry& geometry = first_geometry(scene);
            ASSERT_TRUE(geometry.splats);
            ASSERT_EQ(geometry.positions.size(), splats.size());
            ASSERT_EQ(geometry.splats->degree, has_harmonics ? degree : 0);
            for (std::size_t i = 0; i < splats.size(); ++i) {
                const Gaussian& read = geometry.splats->gaussians[i];
                const Gaussian& written = splats[i].gaussian;
                EXPECT_TRUE(near(geometry.positions[i], DVec3(splats[i].position), 0.001));
                EXPECT_TRUE(near(read.scale / written.scale, DVec3(1.0), 0.035));
                EXPECT_TRUE(near(Vec4(read.color, read.opacity), DVec4(written.color, written.opacity), 0.004));
                EXPECT_NEAR(std::abs(dot(read.rotation, written.rotation)), 1.0f, 0.005f);
                for (std::size_t k = 0; k < geometry.splats->coefficient_count(); ++k)
                    EXPECT_TRUE(near(coefficient_of(*geometry.splats, i, k), DVec3(splats[i].coefficients[k]), 0.018));
            }
        }
    }
}

TEST(SplatFiles, ThatEndEarlyAreRefusedByName) {
    const Folder folder;
    for (auto [name, bytes, has_harmonics] : files_of(random_splats(50, 1))) {
        bytes.resize(bytes.size() - 45);
        const auto file = folder.write(name, bytes);
        EXPECT_TRUE(refuses([&] { load_scene(file); }, {name}));
    }
}

TEST(SplatFiles, ThatClaimBillionsAreRefused) {
    const Folder folder;
    Bytes bytes = splat_spz(random_splats(1), 4);
    bytes[11] = 0xf0;
    EXPECT_TRUE(refuses([&] { load_scene(folder.write("a.spz", bytes)); }, {"a.spz", "limit"}));
}

TEST(SplatFiles, DropWhatTrainingLeftAsNoNumber) {
    const Folder folder;
    std::vector<Splat> splats = random_splats(3);
    splats[0].position.y = splats[2].gaussian.opacity = NAN;
    EXPECT_EQ(first_geometry(load_scene(folder.write("a.ply", splat_ply(splats)))).positions,
              std::vector{splats[1].position});
}

TEST(Las, KeepsMillimetresThousandsOfKilometresOutAndStandsUpright) {
    const Folder folder;
    const LasPoint points[] = {{{1, 2, 3}, {65535, 0, 0}}, {{1001, 2002, 3003}, {0, 48192, 0}}};
    for (const std::uint8_t version : {2, 4}) {
        Scene scene = load_scene(folder.write(compose("$.las", +version), las_file(points, {6e5, 5e6, 100}, version)));
        scene.update();
        const DMat4 place = scene.world_from_local(scene.all<Mesh>()[0]);
        const Geometry& cloud = first_geometry(scene);
        ASSERT_EQ(cloud.positions.size(), 2u);
        EXPECT_TRUE(near(place * DVec4(cloud.positions[0], 1), {6e5 + 0.001, 100.003, -5e6 - 0.002, 1}, 1e-5));
        EXPECT_TRUE(near(place * DVec4(cloud.positions[1], 1), {6e5 + 1.001, 103.003, -5e6 - 2.002, 1}, 1e-5));
        EXPECT_TRUE(near(cloud.colors[0], {1, 0, 0, 1}));
        EXPECT_TRUE(near(cloud.colors[1], {0, 0.5, 0, 1}, 0.002));
    }
}

TEST(Las, ThatIsCompressedOrCutShortSaysSo) {
    const Folder folder;
    Bytes bytes = las_file(std::vector<LasPoint>(4), DVec3(0.0), 2);
    bytes.pop_back();
    EXPECT_TRUE(refuses([&] { load_scene(folder.write("a.las", bytes)); }, {"a.las", "truncated"}));
    bytes[104] |= 0x80;
    EXPECT_TRUE(refuses([&] { load_scene(folder.write("b.las", bytes)); }, {"LAZ", "laszip"}));
}

// n points at random on an area A have a spacing of the root of A / n.
TEST(PointSpacing, FollowsTheDensityOfASurface) {
    const Folder folder;
    std::mt19937 random(1);
    for (const int side : {1000, 50'000}) {
        std::vector<LasPoint> points(10'000);
        for (LasPoint& point : points) point.steps = {random() % side, random() % side, 0};
        for (int i = 0; i < 2 && side > 1000; ++i) points.append_range(std::vector(points));  // repeats do not count
        const Scene scene = load_scene(folder.write(compose("$.las", side), las_file(points, DVec3(0.0), 2)));
        EXPECT_NEAR(first_geometry(scene).point_spacing / (0.001 * side / 100.0), 1.0, 0.25);
    }
}

}  // namespace
}  // namespace lambent::test
