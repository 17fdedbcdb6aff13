// What Lambent asks of the operating system. posix/ and windows/ each have a body for every header of this folder.
#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace lambent::platform {

std::filesystem::path program_path();
// The user's. Each is empty if the system does not tell.
std::filesystem::path home_folder();
std::filesystem::path cache_folder();
std::filesystem::path data_folder();

// Of the environment, where the libraries that are loaded see it too. An empty value removes it.
// Under POSIX, other threads may read the environment meanwhile.
void set_variable(const std::string& name, const std::string& value);

bool errors_go_to_terminal();
// False only if there is surely none. It loads no driver.
bool may_have_gpu();
// Of the machine, or of the container if that has less.
std::size_t memory_bytes();
// Of this thread, and on Linux of those that it then starts.
void lower_priority();

// Zeros, in large pages where the system has them. Empty if memory has run out.
std::span<std::byte> map_pages(std::size_t bytes);
void unmap_pages(std::span<std::byte> pages);
// Makes the C library keep large freed blocks, so that the next frame finds their pages mapped.
void keep_freed_memory();

}  // namespace lambent::platform
