// Writing a STEP file.
#pragma once

#include <string>

namespace lambent::test {

// An orange cylinder named "pin", along Z from the origin. Its unit is the metre with that prefix.
std::string step_cylinder(double radius, double height, std::string_view prefix = ".MILLI.");

}  // namespace lambent::test
