#include "assets/assimp/survey.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "assets/conventions.h"
#include "assets/faces/lines.h"
#include "assets/instancing.h"
#include "assets/xml.h"
#include "core/archive.h"
#include "core/byte_reader.h"

namespace lambent {
namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string_view>;

void warn_of(const fs::path& file, std::string_view kind, const Names& left_out) {
    if (!left_out.empty()) warn(text("{}: its {} {} are left out", file.string(), join(left_out), kind));
}

// Assimp turns it from Z up. The whole file is one chunk.
Survey survey_3ds(ByteSpan bytes) {
    ByteReader reader(bytes, "3DS");
    const std::uint32_t id = reader.number(2);
    if (id != 0x4D4D && id != 0xC23D) fail("it is not a 3DS file");
    const std::uint32_t length = reader.number(4);
    if (length > bytes.size()) fail("the file is truncated: it has {} of its {} bytes", bytes.size(), length);
    return {};
}

// Assimp turns it from Z up. Lines come in pairs: a group code, and a value. It gets them without their blanks.
Survey survey_dxf(const fs::path& file, Bytes& bytes) {
    const Bytes original = std::exchange(bytes, {});
    std::string_view contents = as_text(original);
    if (contents.starts_with("AutoCAD Binary DXF")) fail("binary DXF is not read; save it as text");
    // By $INSUNITS, where 0 is none.
    constexpr double units[] = {0,       0.0254, 0.3048, 1609.344, 1e-3, 1e-2, 1,    1e3, 2.54e-8,
                                2.54e-5, 0.9144, 1e-10,  1e-9,     1e-6, 0.1,  10.0, 100};
    constexpr std::string_view read[] = {"3DFACE", "3DLINE", "LINE",   "POLYLINE", "VERTEX",  "SEQEND",
                                         "INSERT", "BLOCK",  "ENDBLK", "ENDSEC",   "VIEWPORT"};
    const char line_end = contents.contains('\n') ? '\n' : '\r';
    const auto next_line = [&] {
        if (contents.empty()) fail("the file is truncated: it has no EOF");
        std::string_view line = contents.substr(0, contents.find(line_end));
        contents.remove_prefix(std::min(line.size() + 1, contents.size()));
        line = line.substr(0, line.find_last_not_of(" \t\r\x1A") + 1);
        return line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
    };
    Survey found;
    Names left_out;
    bool has_geometry = false;
    for (std::string_view section, previous;;) {
        const std::string_view code = next_line();
        if (code.empty()) continue;
        if (!number_from(code)) fail("\"{}\" is not a group code of DXF", code.substr(0, 40));
        const std::string_view value = next_line();
        for (const std::string_view line : {code, value}) {
            bytes.append_range(line);
            bytes.push_back('\n');
        }
        if (code == "0" && value == "EOF") break;
        if (previous == "SECTION" && code == "2") section = value;
        if (const double unit = previous == "$INSUNITS" ? number_from(value).value_or(0.0) : 0.0;
            unit >= 1 && unit < 17)
            found.metres = units[static_cast<int>(unit)];
        if (code == "0" && (section == "ENTITIES" || section == "BLOCKS")) {
            if (!std::ranges::contains(read, value)) left_out.insert(value);
            has_geometry |= std::ranges::contains(std::span(read).first(4), value);
            if (value == "ENDSEC") section = {};
        }
        previous = value;
    }
    if (!has_geometry && !left_out.empty()) fail("it holds only {} entities, which are not read", join(left_out));
    if (!has_geometry) fail("it holds no geometry");
    warn_of(file, "entities", left_out);
    return found;
}

// Assimp turns it from Z up, and applies a metric unit but no other.
Survey survey_ifc(std::string_view contents) {
    if (!contents.contains("ISO-10303-21")) fail("it is not an IFC file in the STEP encoding");
    if (!contents.contains("END-ISO-10303-21")) fail("the file is truncated: it has no END-ISO-10303-21");
    const auto statement_at = [&](std::size_t at) {
        const std::size_t start = contents.rfind(';', at) + 1;
        return at == std::string_view::npos ? std::string_view()
                                            : contents.substr(start, contents.find(';', at) - start);
    };
    const auto quoted = [](std::string_view statement) {
        statement.remove_prefix(statement.find('\'') + 1);
        return statement.substr(0, statement.find('\''));
    };
    if (const std::string_view schema = quoted(statement_at(contents.find("FILE_SCHEMA"))); !schema.starts_with("IFC2"))
        fail("its schema is {}, and only IFC2X3 is read; export it as that", schema.substr(0, 40));
    const std::string_view assigned = statement_at(contents.find("IFCUNITASSIGNMENT"));
    for (std::size_t at = 0; (at = contents.find("IFCCONVERSIONBASEDUNIT", at + 1)) != std::string_view::npos;) {
        const std::string_view unit = statement_at(at);
        at = unit.end() - contents.begin() - 1;
        if (!unit.contains(".LENGTHUNIT.") || !unit.contains('#')) continue;
        const std::string_view from_id = unit.substr(unit.find('#'));
        const std::string id(from_id.substr(0, from_id.find_first_of("= ")));
        if (assigned.contains(id + ',') || assigned.contains(id + ')')) return {.metres = metres_in(quoted(unit))};
    }
    return {.metres = 1.0};
}

void check_amf_mesh(pugi::xml_node mesh) {
    const auto count = static_cast<std::size_t>(std::ranges::distance(mesh.child("vertices").children("vertex")));
    for (const pugi::xml_node volume : mesh.children("volume")) {
        for (const pugi::xml_node triangle : volume.children("triangle")) {
            for (const char* corner : {"v1", "v2", "v3"}) {
                const std::vector<std::uint32_t> index = indices_in(triangle.child(corner));
                if (index.size() != 1) fail("a <triangle> has no <{}>", corner);
                if (index[0] >= count) fail("index {} is past the end of the {} vertices", index[0], count);
            }
        }
    }
}

// Z is up, as for any printer. The file may be a ZIP archive of itself.
Survey survey_amf(const fs::path& file, Bytes& bytes) {
    if (is_zip(bytes)) {
        const std::shared_ptr<const Archive> archive = Archive::open(file, std::move(bytes));
        const std::vector<fs::path> members = archive->members();
        if (members.empty()) fail("the archive is empty");
        const auto named = std::ranges::find(members, ".amf", extension_of);
        bytes = read_file(named == members.end() ? members[0] : *named);
    }
    const pugi::xml_document xml = parse_xml(bytes, "amf");
    for (const pugi::xml_node object : xml.document_element().children("object")) {
        for (const pugi::xml_node mesh : object.children("mesh")) check_amf_mesh(mesh);
    }
    return {UpAxis::z, metres_in(xml.document_element().attribute("unit").as_string("millimeter")), true};
}

// Assimp unfolds each USE by recursion, with no check.
Survey survey_x3d(const fs::path& file, ByteSpan bytes) {
    constexpr std::string_view unread[] = {"Inline", "ProtoInstance", "Text", "NurbsPatchSurface", "HAnimHumanoid"};
    const pugi::xml_document xml = parse_xml(bytes, "X3D");
    const pugi::xml_node root = xml.document_element();
    std::map<std::string_view, pugi::xml_node> defined;
    Names left_out;
    for (pugi::xml_node element = root; element; element = next_element(element, root)) {
        if (const std::string_view name = element.attribute("DEF").value(); !name.empty())
            defined.try_emplace(name, element);
        if (std::ranges::contains(unread, std::string_view(element.name()))) left_out.insert(element.name());
    }
    Instancing<pugi::xml_node>([&](pugi::xml_node element) {
        const auto used = defined.find(element.attribute("USE").value());
        return used == defined.end() ? std::vector(element.begin(), element.end()) : std::vector{used->second};
    }).count(root);
    warn_of(file, "nodes", left_out);

    const pugi::xml_node unit = root.child("head").find_child_by_attribute("unit", "category", "length");
    const double metres = unit ? number_of(unit, "conversionFactor") : 1.0;
    if (metres <= 0.0) fail("its unit of {} metres is not a length", metres);
    return {.metres = metres};
}

}  // namespace

Survey survey(const fs::path& file, Bytes& bytes) {
    const std::string extension = extension_of(file);
    if (extension == ".3ds") return survey_3ds(bytes);
    if (extension == ".amf") return survey_amf(file, bytes);
    if (extension == ".x3d") return survey_x3d(file, bytes);
    bytes.erase(bytes.begin(), bytes.end() - std::ssize(without_byte_order_mark(as_text(bytes))));
    if (extension == ".dxf") return survey_dxf(file, bytes);
    if (extension == ".ifc") return survey_ifc(as_text(bytes));
    return {};
}

}  // namespace lambent
