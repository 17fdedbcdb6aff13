# What the Python module links. It is a project of its own, in python/, so that nothing here needs Python.
add_library(lambent_shared SHARED EXCLUDE_FROM_ALL python/native/fork.cpp)
target_include_directories(lambent_shared PRIVATE src)
set_target_properties(lambent_shared PROPERTIES
    OUTPUT_NAME lambent LINK_LIBRARY_OVERRIDE WHOLE_ARCHIVE,lambent,lambent_commands)
target_link_libraries(lambent_shared PRIVATE lambent_commands)
target_link_options(lambent_shared PRIVATE LINKER:-Bsymbolic-functions)

# Apart, since Jolt needs AVX2.
add_library(lambent_shared_physics SHARED EXCLUDE_FROM_ALL $<TARGET_OBJECTS:lambent_physics>)
find_package(Jolt CONFIG REQUIRED)
set_target_properties(lambent_shared_physics PROPERTIES OUTPUT_NAME lambent_physics)
target_link_libraries(lambent_shared_physics PRIVATE lambent_shared Jolt::Jolt)
set_target_properties(lambent_shared lambent_shared_physics PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
