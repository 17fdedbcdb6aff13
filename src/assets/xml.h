// What the formats in XML share.
#pragma once

#include <pugixml.hpp>

#include "core/files.h"

namespace lambent {

// Throws, with the cause, unless it is well formed and its root element has that name.
pugi::xml_document parse_xml(ByteSpan bytes, std::string_view root);

// The element after this one in the file, at or below `top`. A loop over it needs no stack, however deep they nest.
pugi::xml_node next_element(pugi::xml_node element, pugi::xml_node top);

// Without the prefix of its namespace.
std::string_view local_name(const char* name);
// An attribute that must be there.
double number_of(pugi::xml_node element, const char* attribute);

// These read an element's text, which blanks and comments divide into words.
std::vector<std::string_view> words_in(pugi::xml_node element);
std::vector<double> numbers_in(pugi::xml_node element);
// A negative one, which exporters write for "none", is the largest there is.
std::vector<std::uint32_t> indices_in(pugi::xml_node element);

}  // namespace lambent
