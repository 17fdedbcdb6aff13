find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(lambent_cli ${sources})
set_target_properties(lambent_cli PROPERTIES OUTPUT_NAME lambent)
target_link_libraries(lambent_cli PRIVATE lambent::lambent CLI11::CLI11 nlohmann_json::nlohmann_json)
set_property(SOURCE arguments.cpp PROPERTY COMPILE_DEFINITIONS LAMBENT_VERSION="${PROJECT_VERSION}")
# These compile in a third of the time, and run once.
set_property(SOURCE arguments.cpp json_files.cpp PROPERTY COMPILE_OPTIONS -O0)
# Files are read and written as the library does it.
set_property(SOURCE json_files.cpp PROPERTY INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/src)
