#pragma once

#include "core/files.h"

namespace lambent {

// A percent sign that starts no escape is kept.
std::string decode_percents(std::string_view uri);
// The contents of a URI that starts with "data:".
Bytes decode_data_uri(std::string_view uri);

}  // namespace lambent
