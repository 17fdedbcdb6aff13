// A table of points. It has no specification: a row starts with x, y and z, and what follows is told by its values.
#include <algorithm>
#include <ranges>

#include "assets/faces/face_list.h"
#include "assets/faces/lines.h"
#include "assets/formats.h"
#include "core/files.h"

namespace lambent {
namespace {

// Commas divide the cells only where nothing else does. Otherwise they are decimal commas.
std::vector<std::string_view> cells_of(std::string_view row) {
    const auto split = [&](std::string_view separators) {
        std::vector<std::string_view> cells;
        for (std::size_t at = row.find_first_not_of(separators); at != std::string_view::npos;) {
            const std::size_t end = row.find_first_of(separators, at);
            cells.push_back(row.substr(at, end - at));
            at = row.find_first_not_of(separators, end);
        }
        return cells;
    };
    const std::vector<std::string_view> cells = split(" \t;\"");
    const bool has_commas_between = cells.size() < 3 || cells[0].ends_with(',') || cells[1].starts_with(',');
    return has_commas_between ? split(" \t;\",") : cells;
}

class PointTable {
public:
    explicit PointTable(std::string_view contents) {
        LineReader lines(contents);
        lines.for_each([&] { read_row(cells_of(lines.rest()), lines.after().empty()); });
        if (width_ == 0) fail("it has no rows of x, y and z");
        if (rows() < stated_rows_) fail("the file is truncated: it has {} of its {} points", rows(), stated_rows_);
    }

    FaceList faces() const {
        const std::optional<std::size_t> normal = normal_column();
        const std::optional<std::size_t> color = color_column(normal);
        FaceList faces;
        for (std::size_t row = 0; row < rows(); ++row) {
            faces.positions.push_back(at(row, 0));
            if (normal) faces.normals.emplace_back(at(row, *normal));
            if (color) faces.colors.emplace_back(at(row, *color), std::nan(""));
        }
        return faces;
    }

private:
    std::size_t rows() const { return numbers_.size() / width_; }
    DVec3 at(std::size_t row, std::size_t column) const {
        const double* first = &numbers_[row * width_ + column];
        return {first[0], first[1], first[2]};
    }

    void read_row(std::span<const std::string_view> cells, bool is_last) {
        if (cells.empty() || (width_ > 0 && cells[0].starts_with("//"))) return;
        if (width_ == 0 && read_heading(cells)) return;
        if (width_ == 0) order_columns(cells.size());
        if (cells.size() != width_) {
            fail("it has {} numbers, where the rows before have {}{}", cells.size(), width_,
                 is_last ? "; the file may be truncated" : "");
        }
        for (std::size_t column = 0; column < width_; ++column) {
            const std::string_view cell = cells[order_[column]];
            const std::optional<double> number = number_from(cell);
            if (!number && column < 3) fail("\"{}\" is not a number", cell.substr(0, 40));
            numbers_.push_back(number.value_or(std::nan("")));
        }
    }

    static bool is_number(std::string_view cell) { return number_from(cell).has_value(); }

    // Before the points there may be a title, their count, and the columns' names. False for a row of points.
    bool read_heading(std::span<const std::string_view> cells) {
        if (cells.size() == 1 && is_number(cells[0])) stated_rows_ = number_from(cells[0]).value_or(0.0);
        if (cells.size() < 3) return true;
        const bool has_symbol = cells.size() >= 4 && cells[0].size() <= 2 && !is_number(cells[0]);
        if (stated_rows_ > 0 && has_symbol && std::ranges::all_of(cells.subspan(1, 3), is_number))
            fail("these are the atoms of a molecule; only the XYZ format of point clouds is read");
        if (std::ranges::count_if(cells.first(3), is_number) >= 2) return false;
        names_.assign_range(cells | std::views::transform(lowercase));
        if (names_[0].starts_with("//")) names_[0].erase(0, 2);
        return true;
    }

    // Columns that are named x, y and z come first, wherever the file has them. Red, green and blue follow.
    void order_columns(std::size_t width) {
        width_ = width;
        order_.assign_range(std::views::iota(0uz, width));
        const auto is_named = [&](const char* name) { return std::ranges::contains(names_, name); };
        if (names_.size() != width || !is_named("x") || !is_named("y") || !is_named("z")) return;
        constexpr std::string_view usual[] = {"x", "y", "z", "r", "red", "g", "green", "b", "blue", "nx", "ny", "nz"};
        const auto rank = [&](const std::string& name) { return std::ranges::find(usual, name) - usual; };
        std::ranges::stable_sort(order_, {}, [&](std::size_t column) { return rank(names_[column]); });
        std::ranges::stable_sort(names_, {}, rank);
    }

    std::optional<std::size_t> column_named(std::initializer_list<std::string_view> names) const {
        for (std::size_t column = 3; names_.size() == width_ && column + 3 <= width_; ++column) {
            if (std::ranges::contains(names, names_[column])) return column;
        }
        return std::nullopt;
    }

    // Scanners leave a missed point's numbers unset, so those count for nothing.
    template <class Test>
    bool holds_for_all(std::size_t column, const Test& test) const {
        return std::ranges::all_of(std::views::iota(0uz, rows()),
                                   [&](std::size_t row) { return any(isnan(at(row, 0))) || test(at(row, column)); });
    }

    std::optional<std::size_t> normal_column() const {
        if (const auto named = column_named({"nx", "normal_x"})) return named;
        const auto is_direction = [](const DVec3& value) { return std::abs(length(value) - 1.0) < 0.02; };
        for (std::size_t end = width_; end >= 6; --end) {
            if (end - 3 != column_named({"r", "red", "rf"}) && holds_for_all(end - 3, is_direction)) return end - 3;
        }
        return std::nullopt;
    }

    // Of four columns, the first is an intensity, unless the last is constant, as an alpha is.
    std::optional<std::size_t> color_column(std::optional<std::size_t> normal) const {
        if (const auto named = column_named({"r", "red", "rf"})) return named;
        const auto is_fraction = [](const DVec3& value) { return value == clamp(value, 0.0, 1.0); };
        const auto is_whole = [](const DVec3& value) { return value == round(clamp(value, 0.0, 65535.0)); };
        std::optional<std::size_t> found;
        for (std::size_t column = 3; column + 3 <= width_ && (!found || column == *found + 1) && column < 8; ++column) {
            if (normal && column < *normal + 3 && column + 3 > *normal) continue;
            if (!holds_for_all(column, is_fraction) && !holds_for_all(column, is_whole)) continue;
            if (!found) {
                found = column;
                continue;
            }
            const bool ends_in_alpha =
                holds_for_all(column, [&](const DVec3& value) { return value.z == at(0, column).z; });
            return ends_in_alpha ? *found : column;
        }
        return found;
    }

    std::vector<std::string> names_;
    std::vector<std::size_t> order_;  // for each of our columns, the file's
    double stated_rows_ = 0.0;
    std::size_t width_ = 0;
    std::vector<double> numbers_;
};

}  // namespace

Model read_xyz(const std::filesystem::path& file) {
    const Bytes bytes = read_file(file);
    return PointTable(without_byte_order_mark(as_text(bytes))).faces().finish(file);
}

}  // namespace lambent
