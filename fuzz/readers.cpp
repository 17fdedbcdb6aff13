// libFuzzer's way into the readers that we wrote: `lambent_fuzz --reader=NAME [FLAG...] corpus/NAME`.
// Each must refuse its input with an Error, or give data that is safe to draw.
#include <algorithm>
#include <cstdio>
#include <ranges>

#include "assets/geometry.h"
#include "assets/images/codecs.h"
#include "core/text.h"
#include "lambent/lambent.h"
#include "support/collada_specimen.h"
#include "support/package_specimens.h"
#include "support/scan_specimens.h"
#include "support/specimens.h"
#include "support/texture_specimens.h"

namespace lambent::test {
namespace {

namespace fs = std::filesystem;

const Folder scratch;

void require(bool promise) {
    if (!promise) std::abort();
}

void pose(Scene& scene) {
    for (const Entity root : scene.children()) scene.set(root, Animator{.time = 0.5});
    scene.update();
    for (const Entity entity : scene.all<Mesh>()) {
        for (const auto& part : scene.get<Mesh>(entity)->parts) [&]() noexcept { check_geometry(*part); }();
    }
    const Bounds bounds = scene.bounds();
    require(bounds.empty() || !std::isnan(bounds.radius()));
}

void read_model(const std::string& name, ByteSpan bytes) {
    Scene scene = load_scene(scratch.write(name, as_text(bytes)));
    pose(scene);
}

void read_gltf(ByteSpan bytes) {
    read_model(as_text(bytes).starts_with("glTF") ? "a.glb" : "a.gltf", bytes);
}

// What follows a form feed is the material library.
void read_obj(ByteSpan bytes) {
    const std::size_t end = std::min(as_text(bytes).find('\f'), bytes.size());
    scratch.write("a.mtl", as_text(bytes).substr(end));
    read_model("a.obj", bytes.first(end));
}

void read_scene(ByteSpan bytes) {
    Scene scene = load_scene(scratch.write("a.scene.json", as_text(bytes)));
    save_scene(scene, scratch / "b.scene.json");
    pose(scene);
}

void read_material(ByteSpan bytes) {
    save_material(load_material(scratch.write("a.wmat", as_text(bytes))), scratch / "b.wmat");
}

void read_shader(ByteSpan bytes) {
    load_material(scratch.write("a.wshader", as_text(bytes)));
}

void read_radiance(ByteSpan bytes) {
    const HdrImage image = decode_radiance(bytes);
    require(image.pixels.size() == image.size.area());
    for (const Vec4& pixel : image.pixels) require(!any(isnan(pixel)) && !any(isinf(pixel)));
}

template <Image (*decode)(ByteSpan)>
void read_image(ByteSpan bytes) {
    const Image image = decode(bytes);
    require(image.pixels.size() == image.size.area());
}

void read_bitmap(ByteSpan bytes) {
    if (as_text(bytes).starts_with("BM") || is_tga(bytes)) read_image<decode_image>(bytes);
}

// A changed package would fail its checksum before any XML was read, so all but a package is taken for its model part.
void read_3mf(ByteSpan bytes) {
    if (as_text(bytes).starts_with("PK")) return read_model("a.3mf", bytes);
    read_model("a.3mf", zip_of({{"3D/3dmodel.model", std::string(as_text(bytes))}}));
}

using Seeds = std::vector<Bytes>;

Seeds gltf_seeds() {
    const GltfBuilder gltf = rich_model();
    scratch.write("a.bin", gltf.buffer());
    return {gltf.glb(), Bytes(std::from_range, gltf.json("a.bin")), splat_glb(random_splats(2, 1))};
}

Seeds obj_seeds() {
    save_image(Image({2, 2}, Rgba8(128, 128, 255, 255)), scratch / "a.png");
    Seeds seeds = face_files("obj");
    seeds[0].push_back('\f');
    seeds[0].append_range(face_files("mtl")[0]);
    return seeds;
}

Seeds text_seeds(std::initializer_list<std::string_view> texts) {
    Seeds seeds;
    for (const std::string_view contents : texts) seeds.emplace_back(std::from_range, contents);
    return seeds;
}

Seeds ply_seeds() {
    Seeds seeds = face_files("ply");
    seeds.push_back(splat_ply(random_splats(2, 1)));
    seeds.push_back(compressed_splat_ply(random_splats(2, 1)));
    return seeds;
}

// One that is not gzipped lets changes past the checksum.
Seeds spz_seeds() {
    const std::vector<Splat> splats = random_splats(3, 1);
    return {splat_spz(splats, 2, false), splat_spz(splats, 3, false), splat_spz(splats, 3), splat_spz(splats, 4)};
}

Seeds las_seeds() {
    const LasPoint points[] = {{{1, 2, 3}, {400, 500, 600}}, {{7, 8, 9}, {0, 0, 0}}};
    return {las_file(points, DVec3(1e6), 2), las_file(points, DVec3(0.0), 4)};
}

Seeds zip_seeds() {
    const auto file = [](std::string_view extension) { return std::string(as_text(face_files(extension)[0])); };
    return {zip_of({{"model/a.obj", file("obj")}, {"model/a.mtl", file("mtl")}}), zip_of({{"a.stl", file("stl")}})};
}

Seeds seeds_3mf() {
    const std::string part =
        model_3mf(compose(R"(<basematerials id="1"><base name="red" displaycolor="#FF0000"/></basematerials>
                   <colorgroup id="2"><color color="#00FF0080"/><color color="#0000FF"/></colorgroup>
                   <object id="3" pid="1" pindex="0">$</object>
                   <object id="4">$</object>
                   <object id="5"><components><component objectid="3"/><component objectid="4"/></components></object>)",
                          triangle_3mf(), triangle_3mf(R"(pid="2" p1="0" p2="1" p3="0")")),
                  R"(<item objectid="5" transform="1 0 0 0 1 0 0 0 1 5 6 7"/>)");
    return {Bytes(std::from_range, part), zip_of({{"3D/3dmodel.model", part}})};
}

Seeds off_seeds() {
    return text_seeds({"OFF\n# a remark\n4 1 0\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n4 0 1 2 3 255 188 0\n",
                       "COFF\n3 1 0\n0 0 0 1 .5 0 1\n1 0 0 0 0 0 1\n0 1 0 0 0 0 1\n3 0 1 2\n"});
}

Seeds cube_seeds() {
    return text_seeds(
        {"TITLE \"a\"\nLUT_1D_SIZE 2\nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 1 2 3\n0 0 0\n1 1 1\n",
         "LUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 1\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n"});
}

Seeds xyz_seeds() {
    return text_seeds({"2\n1.5 2 3\n4 5 6\n", "0 0 0 255 128 0\n1 2 3 0 0 255\n", "0 0 0 .6 .8 0\n"});
}

// The project's own files of one kind, which find what they refer to in the scratch folder.
Seeds files_ending(std::string_view ending) {
    write_companions(scratch);
    Seeds seeds;
    for (const char* folder : {"examples", "examples/shaders", "tests/fixtures/format-1"}) {
        for (const fs::directory_entry& file : fs::directory_iterator(fs::path(LAMBENT_SOURCE) / folder)) {
            copy(file, scratch / file.path().filename(), fs::copy_options::recursive | fs::copy_options::skip_existing);
            if (file.path().native().ends_with(ending)) seeds.push_back(read_file(file));
        }
    }
    return seeds;
}

struct Reader {
    std::string_view name;
    void (*read)(ByteSpan);
    Seeds (*seeds)();
};

constexpr Reader readers[] = {
    {"gltf", read_gltf, gltf_seeds},
    {"obj", read_obj, obj_seeds},
    {"ply", [](ByteSpan bytes) { read_model("a.ply", bytes); }, ply_seeds},
    {"stl", [](ByteSpan bytes) { read_model("a.stl", bytes); }, [] { return face_files("stl"); }},
    {"fbx", [](ByteSpan bytes) { read_model("a.fbx", bytes); }, fbx_files},
    {"dae", [](ByteSpan bytes) { read_model("a.dae", bytes); }, [] { return text_seeds({rich_collada()}); }},
    {"3mf", read_3mf, seeds_3mf},
    {"off", [](ByteSpan bytes) { read_model("a.off", bytes); }, off_seeds},
    {"xyz", [](ByteSpan bytes) { read_model("a.xyz", bytes); }, xyz_seeds},
    {"las", [](ByteSpan bytes) { read_model("a.las", bytes); }, las_seeds},
    {"splat", [](ByteSpan bytes) { read_model("a.splat", bytes); }, [] { return Seeds{splat_rows(random_splats(2))}; }},
    {"spz", [](ByteSpan bytes) { read_model("a.spz", bytes); }, spz_seeds},
    {"zip", [](ByteSpan bytes) { read_model("a.zip", bytes); }, zip_seeds},
    {"scene", read_scene, [] { return files_ending(".scene.json"); }},
    {"material", read_material, [] { return files_ending(".wmat"); }},
    {"shader", read_shader, [] { return files_ending(".wshader"); }},
    {"cube", [](ByteSpan bytes) { load_color_table(scratch.write("a.cube", as_text(bytes))); }, cube_seeds},
    {"radiance", read_radiance, [] { return Seeds{small_radiance()}; }},
    {"bitmap", read_bitmap, [] { return Seeds{small_tga(), small_bmp()}; }},
    {"ktx2", read_image<decode_ktx2>, ktx2_files},
    {"dds", read_image<decode_dds>, dds_files},
    {"tiff", read_image<decode_tiff>, tiff_files},
};

const Reader* chosen = nullptr;

void choose(std::string_view option) {
    chosen = std::ranges::find_if(readers,
                                  [&](const Reader& reader) { return option == compose("--reader=$", reader.name); });
    if (chosen == std::end(readers)) {
        const std::string names = join(readers | std::views::transform(&Reader::name), "|");
        std::fprintf(stderr, "usage: lambent_fuzz --reader=%s ...\n", names.c_str());
        std::exit(2);
    }
    const fs::path corpus = fs::path("corpus") / chosen->name;
    create_directories(corpus);
    for (int index = 0; const Bytes& seed : chosen->seeds()) write_file(corpus / compose("seed-$", index++), seed);
    set_warning_handler([](std::string_view) {});
    set_root_folder(scratch.path());
}

}  // namespace
}  // namespace lambent::test

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these
extern "C" int LLVMFuzzerInitialize(const int* count, char*** words) {
    lambent::test::choose(*count > 1 ? (*words)[1] : "");
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
    lambent::test::chosen->read({data, size});
    return 0;
} catch (const lambent::Error&) {
    return 0;
}
// NOLINTEND(readability-identifier-naming)
