#pragma once

#include <string_view>

namespace lambent {

// The build embeds it.
std::string_view built_in_font_file();

}  // namespace lambent
