// Formats whose libraries are too large to link. A program of its own turns each into glTF:
//     CONVERTER INPUT FOLDER [REFUSED_FILE...]
// It writes model.glb there, and report.json, which lists the "files" that it has read or looked for, and its
// "warnings". It reads none that is refused. If it fails, it prints the cause.
#include <algorithm>
#include <cstring>
#include <random>
#include <set>

#include "assets/formats.h"
#include "assets/gltf/sections.h"
#include "assets/model_files.h"
#include "core/archive.h"
#include "core/byte_reader.h"
#include "core/disk_cache.h"
#include "lambent/observer.h"
#include "platform/library.h"
#include "platform/process.h"
#include "platform/system.h"

namespace lambent {
namespace {

namespace fs = std::filesystem;

class ScratchFolder {
public:
    ScratchFolder() : path(fs::temp_directory_path() / text("lambent-{:x}", std::random_device()())) {
        if (!create_directory(path)) fail("{} is taken", path.string());
        permissions(path, fs::perms::owner_all);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        remove_all(path, ignored);
    }

    const fs::path path;
};

struct Conversion {
    Bytes glb;
    Json report;
};

// Beside the program, or beside the shared library's folder; else it is left to the PATH.
fs::path find_converter(const std::string& name) {
    const fs::path library = platform::Library::holding(reinterpret_cast<const void*>(&read_usd));
    for (const fs::path& folder : {platform::program_path().parent_path(), library.parent_path() / "../bin"}) {
        if (std::error_code missing; folder.is_absolute() && exists(folder / name, missing)) return folder / name;
    }
    return name;
}

Conversion run(const fs::path& converter, const fs::path& input, const fs::path& folder,
               std::span<const std::string> refused) {
    const std::string name = converter.filename().string();
    std::vector words{converter.string(), absolute(input).string(), folder.string()};
    words.append_range(refused);
    try {
        platform::Program program(words);
        if (!program.wait()) {
            const std::string said = program.output();
            fail("{} failed: {}", name,
                 said.empty() ? "it crashed" : said.substr(0, said.find_last_not_of("\r\n") + 1));
        }
    } catch (const std::system_error&) {
        fail(
            "this format is read by {0}, which is not installed. The full archive has it, and so does the wheel {0}; "
            "in "
            "Lambent's source, ./dev build makes it",
            name);
    }
    const Observing unseen(nullptr);
    return {read_file(folder / "model.glb"), load_json(folder / "report.json")};
}

bool may_have_read(const fs::path& model, const std::string& file) {
    const std::optional<fs::path> found = find_model_file(model, file);
    std::error_code missing;
    return found && equivalent(*found, file, missing);
}

// The converter is not trusted with the file rule. What it should not have read, it must do again without.
Conversion convert(const fs::path& converter, const fs::path& input, const fs::path& folder,
                   const std::function<bool(const std::string&)>& may_read) {
    for (std::vector<std::string> refused;;) {
        Conversion done = run(converter, input, folder, refused);
        const std::size_t known = refused.size();
        for (const Json& used : done.report["files"].items()) {
            if (!std::ranges::contains(refused, used.string()) && exists(fs::path(used.string())) &&
                !may_read(used.string()))
                refused.push_back(used.string());
        }
        if (refused.size() == known) return done;
    }
}

// An archive is unpacked for it. The report then lists only the files that the archive lacks.
Conversion convert(const fs::path& converter, const fs::path& file) {
    const ScratchFolder scratch;
    const std::shared_ptr<const Archive> archive = Archive::holding(file);
    if (!archive)
        return convert(converter, file, scratch.path,
                       [&](const std::string& used) { return may_have_read(file, used); });

    const auto unpacked = [&](const fs::path& member) { return scratch.path / "files" / archive->name_of(member); };
    std::set<fs::path> files;
    for (const fs::path& member : archive->members()) {
        const Observing unseen(nullptr);
        create_directories(unpacked(member).parent_path());
        write_file(*files.insert(unpacked(member).lexically_normal()).first, archive->read(member));
    }
    const auto is_member = [&](const std::string& used) { return files.contains(fs::path(used).lexically_normal()); };
    Conversion done = convert(converter, unpacked(file), scratch.path, is_member);
    Json::Array missing;
    for (const Json& used : done.report["files"].items()) {
        if (!is_member(used.string())) missing.emplace_back(fs::path(used.string()).filename().string());
    }
    done.report = Json::Object{{"files", missing}, {"warnings", done.report["warnings"]}};
    return done;
}

// Of all the other files that it may read, as they are now. This also tells an Observer of them.
std::size_t digest_of(const fs::path& model, const Json& report) {
    std::size_t digest = 0;
    for (const Json& file : report["files"].items()) {
        const bool is_there = may_have_read(model, file.string());
        digest = 31 * digest + (is_there ? std::hash<std::string_view>()(as_text(read_file(file.string()))) : 0);
    }
    return digest;
}

std::vector<std::uint32_t> pack(const Conversion& conversion, std::size_t digest) {
    const std::string report = conversion.report.dump();
    Bytes bytes(std::from_range, bytes_of(std::array<std::uint64_t, 3>{digest, report.size(), conversion.glb.size()}));
    bytes.append_range(report);
    bytes.append_range(conversion.glb);
    std::vector<std::uint32_t> words((bytes.size() + 3) / 4);
    std::memcpy(words.data(), bytes.data(), bytes.size());
    return words;
}

std::optional<Conversion> unpack(const std::vector<std::uint32_t>& words, const fs::path& model) {
    if (words.empty()) return std::nullopt;
    ByteReader reader(bytes_of(words), "cached");
    const std::array head{reader.number<std::uint64_t>(8), reader.number<std::uint64_t>(8),
                          reader.number<std::uint64_t>(8)};
    Json report = Json::parse(as_text(reader.take(head[1])));
    if (digest_of(model, report) != head[0]) return std::nullopt;
    return Conversion{Bytes(std::from_range, reader.take(head[2])), std::move(report)};
}

Model read_converted(const std::string& name, const fs::path& file) {
    constexpr std::size_t cache_slots = 256;
    const std::shared_ptr<const Archive> archive = Archive::holding(file);
    const Bytes contents = read_file(archive ? archive->file() : file);
    const fs::path converter = find_converter(name);
    std::error_code missing;
    const std::string slot = text("converted/{}", hash_value(absolute(file)) % cache_slots);
    const std::string key =
        text("{} {} {}", std::hash<std::string_view>()(as_text(contents)),
             last_write_time(converter, missing).time_since_epoch().count(), absolute(file).string());
    std::optional<Conversion> conversion = unpack(read_cached(slot, key), file);
    if (!conversion) {
        conversion = convert(converter, file);
        write_cached(slot, key, pack(*conversion, digest_of(file, conversion->report)));
    }

    for (const Json& used : conversion->report["files"].items()) {
        if (!may_have_read(file, used.string()))
            warn(
                text("{}: {}: {}; drawing without it", file.string(), used.string(), why_missing(file, used.string())));
    }
    for (const Json& warning : conversion->report["warnings"].items())
        warn(text("{}: {}", file.string(), warning.string()));
    Model model = gltf::read_model({file, std::move(conversion->glb)});
    model.extensions.clear();
    return model;
}

}  // namespace

Model read_usd(const fs::path& file) {
    return read_converted("lambent-usd", file);
}

Model read_cad(const fs::path& file) {
    Model model = read_converted("lambent-cad", file);
    // CAD has only colours, and glTF's defaults would make them metal, and hide the backs of open surfaces.
    for (auto& [name, material] : model.materials) {
        material.metallic = 0.0f;
        material.roughness = 0.5f;
        material.double_sided = true;
    }
    // Its curves are axes and sketches, and no part of the product.
    for (std::vector<Model::Part>& parts : model.meshes)
        std::erase_if(parts, [](const Model::Part& part) { return part.geometry->topology != Topology::triangles; });
    for (Model::Node& node : model.nodes) {
        if (node.mesh && model.meshes[*node.mesh].empty()) node.mesh.reset();
    }
    model.states_axes = false;
    model.usual_up = UpAxis::z;
    return model;
}

}  // namespace lambent
