#pragma once

#include <optional>

#include "core/text.h"

namespace lambent {

// Null unless the whole word is one. It may be infinite, or not a number.
std::optional<double> number_from(std::string_view digits);

// Reads the text of a file such as OBJ, PLY or .cube, by lines and then by words.
class LineReader {
public:
    enum Backslash { ends_line, joins_lines };

    explicit LineReader(std::string_view contents, Backslash backslash = ends_line)
        : all_(contents), after_(contents), backslash_(backslash) {}

    // Goes to the next line that is not blank or a comment.
    bool advance();
    // Counts from the start, so it is for messages alone.
    std::size_t line_number() const;
    // The blank lines and comments that the last `advance` stepped over.
    std::string_view skipped() const { return skipped_; }
    // What follows this line and its ending.
    std::string_view after() const { return after_; }

    // Calls the function on each line, and names the line in its errors.
    template <class Function>
    void for_each(Function&& function) try {
        while (advance()) function();
    } catch (const Error& error) {
        fail("line {}: {}", line_number(), error.what());
    }

    // Empty at the line's end, and at a comment.
    std::string_view word();
    // Takes nothing unless the next word is one. It may be infinite, or not a number.
    std::optional<double> maybe_number();
    double number();
    // The rest of the line, up to a comment.
    std::string_view rest() const { return line_.substr(0, line_.find(" #")); }
    // The rest of the line as a name, which may hold blanks, as in "Material #2".
    std::string_view name();

private:
    std::string_view all_;
    std::string_view line_;
    std::string_view after_;
    std::string_view skipped_;
    Backslash backslash_;
};

}  // namespace lambent
