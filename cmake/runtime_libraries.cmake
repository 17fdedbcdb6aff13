# What a program that links lambent::runtime needs besides. The installed package reads this too.
find_package(glfw3 3.4 CONFIG REQUIRED)
find_package(Jolt CONFIG REQUIRED)
find_package(Lua 5.4 EXACT REQUIRED)
find_package(OpenAL CONFIG REQUIRED)
find_path(SNDFILE_INCLUDE_DIR sndfile.h REQUIRED)
find_library(SNDFILE_LIBRARY sndfile REQUIRED)
