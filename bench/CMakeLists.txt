# Clips come only from files, so the character is written with the tests' glTF builder, in their scratch folder.
set(tests ${PROJECT_SOURCE_DIR}/tests)
add_library(lambent_bench_character OBJECT character.cpp games.cpp rays.cpp reload.cpp thumbnails.cpp
    ${tests}/support/folder.cpp ${tests}/support/gltf_builder.cpp)
target_include_directories(lambent_bench_character PRIVATE ${tests} ${PROJECT_SOURCE_DIR}/src)
target_compile_options(lambent_bench_character PRIVATE -O0)
target_link_libraries(lambent_bench_character PRIVATE lambent::lambent)

add_executable(lambent_bench agent.cpp city.cpp flat.cpp main.cpp scans.cpp scenes.cpp views.cpp)
target_link_libraries(lambent_bench PRIVATE lambent::runtime lambent_bench_character)
add_dependencies(lambent_bench lambent_cli)
set_property(SOURCE thumbnails.cpp PROPERTY COMPILE_DEFINITIONS LAMBENT_CLI="$<TARGET_FILE:lambent_cli>")
