#pragma once

#include "arguments.h"

namespace lambent::cli {

// draw.cpp
void render(const Arguments& arguments);
void bench(const Arguments& arguments);

// describe.cpp
void print_info(const Arguments& arguments);
void print_devices();
void print_settings(const Arguments& arguments);

// shader.cpp
void examine_shader(const Arguments& arguments);

}  // namespace lambent::cli
