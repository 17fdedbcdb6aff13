#pragma once

#include "core/files.h"
#include "lambent/font.h"

namespace lambent::test {

// A TrueType font in which each of these characters is a solid block: half an em wide and high, on the baseline, and
// three quarters of an em from the next. A line is one em high, with a quarter below the baseline.
Bytes block_font_file(char32_t first, char32_t last);
Asset<Font> block_font(char32_t first = '!', char32_t last = '~');

}  // namespace lambent::test
