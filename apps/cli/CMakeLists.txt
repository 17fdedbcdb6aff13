find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
# The player reads the same arguments.
add_library(lambent_commands STATIC ${sources})
compile_in_units(lambent_commands)
target_include_directories(lambent_commands PUBLIC .)
target_link_libraries(lambent_commands PUBLIC lambent::lambent PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
add_executable(lambent_cli main.cpp)
set_target_properties(lambent_cli PROPERTIES OUTPUT_NAME lambent)
target_link_libraries(lambent_cli PRIVATE lambent_commands)
set_property(SOURCE arguments.cpp jobs.cpp PROPERTY COMPILE_DEFINITIONS LAMBENT_VERSION="${PROJECT_VERSION}")
# These compile in a third of the time, and run once.
set_property(SOURCE arguments.cpp json_files.cpp PROPERTY COMPILE_OPTIONS -O0)
# Files are told apart, read and written as the library does it.
target_include_directories(lambent_commands PUBLIC ${PROJECT_SOURCE_DIR}/src)

# The command by which `lambent export` gathers the player's libraries, where it runs from this build.
cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH tools)
cmake_path(GET tools PARENT_PATH prefix)
set(words ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DPREFIX=${prefix} -DSTRIP=${CMAKE_STRIP}
    -DCMAKE_OBJDUMP=${CMAKE_OBJDUMP} -P ${PROJECT_SOURCE_DIR}/cmake/package.cmake)
list(JOIN words "\n" words)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/bundle_command.txt CONTENT "@words@" @ONLY)
