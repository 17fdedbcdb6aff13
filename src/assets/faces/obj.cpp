// Wavefront OBJ.
#include <algorithm>
#include <charconv>
#include <ranges>
#include <set>

#include "assets/faces/face_list.h"
#include "assets/faces/lines.h"
#include "assets/faces/mtl.h"
#include "assets/formats.h"
#include "assets/model_files.h"
#include "core/files.h"

namespace lambent {
namespace {

namespace fs = std::filesystem;

// Takes an index and the slash after it. They count from 1, or back from the end of the list so far.
std::uint32_t take_index(std::string_view& word, std::size_t count) {
    std::int32_t index = 0;
    const auto [end, error] = std::from_chars(word.begin(), word.end(), index);
    if (end != word.end() && *end != '/') fail("\"{}\" is not an index", word.substr(0, 40));
    if (error == std::errc::result_out_of_range || index < -static_cast<std::int64_t>(count))
        fail("index {} is out of range", word.substr(0, end - word.begin()).substr(0, 40));
    word = {end + (end != word.end()), word.end()};
    return index == 0 ? FaceList::none : index > 0 ? index - 1 : count + index;
}

class ObjReader {
public:
    ObjReader(fs::path file, std::string_view contents)
        : file_(std::move(file)), lines_(contents, LineReader::joins_lines) {}

    Model read() && {
        lines_.for_each([&] {
            read_polypaint(lines_.skipped());
            read_statement(lines_.word());
        });
        read_polypaint(lines_.skipped());
        if (has_free_form_) warn(text("{}: its free-form curves and surfaces are left out", file_.string()));
        find_paints();
        show_what_is_wholly_clear();
        return std::move(faces_).finish(file_);
    }

private:
    void read_statement(std::string_view keyword) {
        if (keyword == "v") {
            read_vertex();
        } else if (keyword == "vt") {
            faces_.uvs.push_back(glm::dvec2{lines_.number(), lines_.maybe_number().value_or(0.0)});
        } else if (keyword == "vn") {
            faces_.normals.push_back(DVec3{lines_.number(), lines_.number(), lines_.number()});
        } else if (keyword == "f") {
            faces_.add(read_corners());
            first_unpainted_ = faces_.positions.size();
        } else if (keyword == "s") {
            const std::string group = lowercase(lines_.word());
            const bool is_off = group.empty() || group == "off" || group == "0" || group == "null";
            faces_.smoothing_group =
                is_off ? 0 : group_named_.try_emplace(group, group_named_.size() + 1).first->second;
        } else if (keyword == "l" || keyword == "p") {
            for (const auto piece : read_corners() | std::views::slide(keyword == "l" ? 2 : 1)) faces_.add(piece);
        } else if (keyword == "o" || keyword == "g") {
            faces_.enter_group(lines_.name());
        } else if (keyword == "usemtl") {
            faces_.paint = paint_named_.try_emplace(std::string(lines_.name()), paint_named_.size()).first->second;
        } else if (keyword == "mtllib") {
            libraries_.emplace_back(lines_.name());
        } else if (keyword == "surf" || keyword == "curv") {
            has_free_form_ = true;
        }
    }

    // A fourth number alone is a weight for curves. Three or four more are a colour.
    void read_vertex() {
        faces_.positions.push_back({lines_.number(), lines_.number(), lines_.number()});
        const auto red = lines_.maybe_number();
        const auto green = lines_.maybe_number();
        if (!red || !green) return;
        const glm::dvec4 color{*red, *green, lines_.number(), lines_.maybe_number().value_or(std::nan(""))};
        faces_.colors.resize(faces_.positions.size(), Vec4(std::nanf("")));
        faces_.colors.back() = color;
    }

    // ZBrush follows a mesh's vertices with comments that hold a mask, red, green and blue for each, in hexadecimal.
    void read_polypaint(std::string_view comments) {
        constexpr std::string_view mark = "#MRGB ";
        std::vector<Vec4> colors;
        for (std::size_t at = comments.find(mark); at != std::string_view::npos; at = comments.find(mark)) {
            comments.remove_prefix(at + mark.size());
            for (std::uint32_t bits = 0; comments.size() >= 8; comments.remove_prefix(8)) {
                if (std::from_chars(comments.begin(), comments.begin() + 8, bits, 16).ptr != comments.begin() + 8)
                    break;
                colors.emplace_back(Vec3(bits >> 16 & 255, bits >> 8 & 255, bits & 255) / 255.0f, 1.0f);
            }
        }
        if (colors.empty()) return;
        // An earlier mesh may have had no paint. But colours that do not fit the last mesh go on from those before.
        const bool fits = first_unpainted_ + colors.size() <= faces_.positions.size();
        const std::size_t first = fits ? first_unpainted_ : faces_.colors.size();
        first_unpainted_ = first + colors.size();
        faces_.colors.resize(std::max(faces_.colors.size(), first_unpainted_), Vec4(std::nanf("")));
        std::ranges::copy(colors, &faces_.colors[first]);
    }

    std::span<const FaceList::Corner> read_corners() {
        used_paints_.insert(faces_.paint);
        corners_.clear();
        for (std::string_view word = lines_.word(); !word.empty(); word = lines_.word()) {
            FaceList::Corner& corner = corners_.emplace_back();
            corner.position = corner.color = take_index(word, faces_.positions.size());
            corner.uv = take_index(word, faces_.uvs.size());
            corner.normal = take_index(word, faces_.normals.size());
            if (corner.position == FaceList::none) fail("a corner has no vertex; they count from 1");
        }
        return corners_;
    }

    // One line names a file that may have blanks in its name, or several files.
    std::vector<fs::path> find_libraries(const std::string& line) const {
        const auto find = [&](const std::string& name) { return find_model_file(file_, name); };
        if (const auto found = find(line)) return {*found};
        std::vector<fs::path> several;
        LineReader names(line);
        for (names.advance(); const auto found = find(std::string(names.word()));) several.push_back(*found);
        if (!several.empty()) return several;
        // Models are often renamed together with their libraries.
        if (const auto found = find(file_.stem().string() + ".mtl")) return {*found};
        warn(text("{}: material library \"{}\" {}", file_.string(), line, why_missing(file_, line)));
        return {};
    }

    void find_paints() {
        std::set<fs::path> files;
        std::map<std::string, Paint> known;
        for (const std::string& line : libraries_) {
            for (const fs::path& library : find_libraries(line)) {
                if (!files.insert(identity_of_file(library)).second) continue;
                for (const Paint& paint : within(library.filename().string(), [&] { return read_mtl(library); }))
                    known.try_emplace(paint.name, paint);
            }
        }
        // A scan's one material is not always named by its faces.
        if (paint_named_.empty() && known.size() == 1) faces_.plain = known.begin()->second;
        faces_.paints.resize(paint_named_.size());
        for (const auto& [name, index] : paint_named_) {
            faces_.paints[index] = known.contains(name) ? known.at(name) : faces_.plain_paint(name);
            if (!known.contains(name) && !files.empty())
                warn(text("{}: material \"{}\" is in none of its libraries", file_.string(), name));
        }
    }

    // Some CAD exporters write `d 0` for opaque. It is believed only where something else would be left to see.
    void show_what_is_wholly_clear() {
        std::vector<Paint*> used;
        for (const std::uint32_t index : used_paints_) {
            if (index != FaceList::none) {
                used.push_back(&faces_.paints[index]);
            } else if (faces_.plain) {
                used.push_back(&*faces_.plain);
            } else {
                return;
            }
        }
        if (std::ranges::any_of(used, [](const Paint* paint) { return paint->opacity > 0.0f; })) return;
        for (Paint* paint : used) paint->opacity = 1.0f;
    }

    fs::path file_;
    LineReader lines_;
    FaceList faces_;
    std::vector<FaceList::Corner> corners_;
    std::vector<std::string> libraries_;
    std::map<std::string, std::uint32_t> paint_named_;
    std::set<std::uint32_t> used_paints_;
    std::map<std::string, std::uint32_t> group_named_;  // of smoothing
    std::size_t first_unpainted_ = 0;
    bool has_free_form_ = false;
};

}  // namespace

Model read_obj(const fs::path& file) {
    const Bytes bytes = read_file(file);
    return ObjReader(file, without_byte_order_mark(as_text(bytes))).read();
}

}  // namespace lambent
