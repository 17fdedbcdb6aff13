#pragma once

#include "core/files.h"

namespace lambent {

// Blanks are skipped, and padding may stand in the middle.
Bytes decode_base64(std::string_view digits);
// A percent sign that starts no escape is kept.
std::string decode_percents(std::string_view uri);
// The contents of a URI that starts with "data:".
Bytes decode_data_uri(std::string_view uri);

}  // namespace lambent
