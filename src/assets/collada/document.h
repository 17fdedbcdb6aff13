// A Collada file's elements, and the references between them.
#pragma once

#include <map>
#include <mutex>
#include <set>

#include "assets/budget.h"
#include "assets/xml.h"
#include "core/text.h"
#include "lambent/math.h"

namespace lambent::collada {

// One that is absent is null, and so are its children and attributes.
using Element = pugi::xml_node;

inline bool is(Element element, std::string_view kind) {
    return element.name() == kind;
}

inline std::string_view attribute(Element element, const char* name) {
    return element.attribute(name).value();
}

// The <input> child with that semantic.
inline Element input_of(Element element, const char* semantic) {
    return element.find_child_by_attribute("input", "semantic", semantic);
}

// The first number in an element, if it has one that is finite.
std::optional<double> number_in(Element element);
// From 16 numbers, row by row.
DMat4 matrix_from(std::span<const double> rows);

// What a <source> holds.
struct Table {
    std::size_t width = 1;
    std::vector<double> numbers;

    std::size_t size() const { return numbers.size() / width; }
    std::span<const double> operator[](std::size_t row) const { return std::span(numbers).subspan(row * width, width); }
    DVec4 vector(std::size_t row, DVec4 missing = DVec4(0.0)) const;
};

class Document {
public:
    explicit Document(std::filesystem::path file);

    const std::filesystem::path& file() const { return file_; }
    Element root() const { return xml_.document_element(); }
    // In the file's order, wherever they are.
    std::span<const Element> all(std::string_view kind) const;
    // The program that wrote the file, in lower case.
    const std::string& tool() const { return tool_; }

    // By a URL or a bare id. Ids should be unique, but where they are not, the one beside `near` is meant.
    Element find(std::string_view kind, std::string_view url, Element near = {}) const;
    // The same by an attribute, with a warning if that leads nowhere.
    Element follow(std::string_view kind, Element from, const char* name) const;

    // These read the source of an <input>, and throw if there is none. `width` serves where the file gives less.
    Table table(Element input, std::size_t width) const;
    std::vector<std::string_view> names(Element input) const;

    void account_for(std::size_t numbers) const { budget_.spend(numbers); }
    // Each message is given once, and only the first few.
    void warn_once(const std::string& message) const;

private:
    Element source_of(Element input) const;

    std::filesystem::path file_;
    Budget budget_;
    pugi::xml_document xml_;
    std::string tool_;
    std::map<std::string_view, std::vector<Element>> of_kind_;
    // By parent, kind and id; and again with no parent, for the first in the file.
    std::map<std::tuple<const void*, std::string_view, std::string_view>, Element> with_id_;
    mutable std::mutex mutex_;
    mutable std::set<std::string> warnings_;
};

}  // namespace lambent::collada
