find_package(CLI11 CONFIG REQUIRED)

add_executable(lambent_cli arguments.cpp describe.cpp draw.cpp main.cpp shader.cpp staging.cpp)
set_target_properties(lambent_cli PROPERTIES OUTPUT_NAME lambent)
target_link_libraries(lambent_cli PRIVATE lambent::lambent CLI11::CLI11)
set_source_files_properties(arguments.cpp PROPERTIES
    COMPILE_DEFINITIONS LAMBENT_VERSION="${PROJECT_VERSION}"
    COMPILE_OPTIONS -O0)  # CLI11 compiles in a third of the time, and runs once
