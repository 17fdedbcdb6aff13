// The values of options, from their text. Each throws bad usage, naming the option.
#pragma once

#include <string>
#include <vector>

#include "core/files.h"
#include "lambent/lambent.h"

namespace lambent::cli {

[[noreturn]] void refuse(const std::string& cause);

double parse_real(const std::string& option, const std::string& value);
// From `least` to `most` of them, as in the example.
std::vector<double> parse_reals(const std::string& option, const std::string& value, std::size_t least,
                                std::size_t most, const std::string& example, char separator = ',');
DVec3 parse_point(const std::string& option, const std::string& value);
int parse_count(const std::string& option, const std::string& value, int least, int most);
// NAME=VALUE.
std::pair<std::string, std::string> parse_pair(const std::string& option, const std::string& value,
                                               const std::string& example);

Size parse_size(const std::string& value);
// "#rrggbb" as three fractions.
std::string parse_color(const std::string& value);
Quality parse_quality(const std::string& value);
Projection parse_projection(const std::string& value);
UpAxis parse_up(const std::string& value);
Units parse_units(const std::string& value);
Channel parse_channel(const std::string& name);
SetFormat parse_set_format(const std::string& name);
// With commas between them.
std::vector<std::string> parse_names(const std::string& option, const std::string& value);

// As an output, it takes a PNG.
inline const std::filesystem::path standard_output = "-";

bool is_video(const std::filesystem::path& file);
// None for no file.
Output output_kind_of(const std::filesystem::path& file);

}  // namespace lambent::cli
