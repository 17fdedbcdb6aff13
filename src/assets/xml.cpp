#include "assets/xml.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "assets/faces/lines.h"

namespace lambent {
namespace {

template <class Visitor>
void for_each_word(pugi::xml_node element, const Visitor& visit) {
    constexpr auto is_blank = [](char letter) { return static_cast<unsigned char>(letter) <= ' '; };
    for (const pugi::xml_node piece : element.children()) {
        const std::string_view words = piece.value();
        for (const auto* start = std::ranges::find_if_not(words, is_blank); start != words.end();) {
            const auto* end = std::find_if(start, words.end(), is_blank);
            visit(std::string_view(start, end));
            start = std::find_if_not(end, words.end(), is_blank);
        }
    }
}

}  // namespace

pugi::xml_document parse_xml(ByteSpan bytes, std::string_view root) {
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_trim_pcdata);
    const std::string_view name = document.document_element().name();
    if (name.empty()) fail("it is not XML, or is truncated before its first element");
    if (local_name(document.document_element().name()) != root)
        fail("its root element is <{}>, not <{}>", name.substr(0, 40), root);
    if (result) return document;
    // The offset counts bytes of UTF-8, so it tells no place in other encodings.
    if (result.encoding != pugi::encoding_utf8) fail("its XML is truncated or damaged: {}", result.description());
    if (!as_text(bytes).contains(text("</{}", name)) || std::cmp_greater_equal(result.offset + 1, bytes.size()))
        fail("the file is truncated: <{}> is not closed", root);
    const auto line = 1 + std::ranges::count(bytes.first(result.offset), '\n');
    fail("line {}: its XML is damaged: {}", line, result.description());
}

pugi::xml_node next_element(pugi::xml_node element, pugi::xml_node top) {
    do {
        if (element.first_child()) {
            element = element.first_child();
            continue;
        }
        while (element != top && !element.next_sibling()) element = element.parent();
        if (element == top) return {};
        element = element.next_sibling();
    } while (element.type() != pugi::node_element);
    return element;
}

std::string_view local_name(const char* name) {
    const std::string_view whole = name;
    return whole.substr(whole.find(':') + 1);
}

double number_of(pugi::xml_node element, const char* attribute) {
    const std::string_view value = element.attribute(attribute).value();
    const std::size_t first = value.find_first_not_of(' ');
    if (first == std::string_view::npos) fail("<{}> has no {}", element.name(), attribute);
    const std::optional<double> number = number_from(value.substr(first, value.find_last_not_of(' ') + 1 - first));
    if (!number || !std::isfinite(*number))
        fail("<{}>: {}=\"{}\" is not a finite number", element.name(), attribute, value.substr(0, 40));
    return *number;
}

std::vector<std::string_view> words_in(pugi::xml_node element) {
    std::vector<std::string_view> words;
    for_each_word(element, [&](std::string_view word) { words.push_back(word); });
    return words;
}

std::vector<double> numbers_in(pugi::xml_node element) {
    std::vector<double> numbers;
    for_each_word(element, [&](std::string_view word) {
        const std::optional<double> number = number_from(word);
        if (!number) fail("<{}>: \"{}\" is not a number", element.name(), word.substr(0, 40));
        numbers.push_back(*number);
    });
    return numbers;
}

std::vector<std::uint32_t> indices_in(pugi::xml_node element) {
    std::vector<std::uint32_t> indices;
    for_each_word(element, [&](std::string_view word) {
        std::int64_t index = 0;
        const auto [end, error] = std::from_chars(word.begin() + word.starts_with('+'), word.end(), index);
        if (error != std::errc() || end != word.end() || index > ~0u)
            fail("<{}>: \"{}\" is not an index", element.name(), word.substr(0, 40));
        indices.push_back(index < 0 ? ~0u : static_cast<std::uint32_t>(index));
    });
    return indices;
}

}  // namespace lambent
