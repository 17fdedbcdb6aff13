# Clips come only from files, so the character is written with the tests' glTF builder, in their scratch folder.
set(tests ${PROJECT_SOURCE_DIR}/tests)
add_library(lambent_bench_character OBJECT character.cpp rays.cpp reload.cpp ${tests}/support/folder.cpp ${tests}/support/gltf_builder.cpp)
target_include_directories(lambent_bench_character PRIVATE ${tests} ${PROJECT_SOURCE_DIR}/src)
target_compile_options(lambent_bench_character PRIVATE -O0)
target_link_libraries(lambent_bench_character PRIVATE lambent::lambent)

add_executable(lambent_bench city.cpp flat.cpp main.cpp scenes.cpp)
target_link_libraries(lambent_bench PRIVATE lambent::lambent lambent_bench_character)
