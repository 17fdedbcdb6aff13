# A library of its own, so that a program which only renders loads none of these.
include(${PROJECT_SOURCE_DIR}/cmake/runtime_libraries.cmake)

# The packaged binary is built for distribution, whatever configuration the target that it exports is used in.
get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
list(FILTER definitions EXCLUDE REGEX "CONFIG|>")
set_property(TARGET Jolt::Jolt PROPERTY INTERFACE_COMPILE_DEFINITIONS ${definitions} JPH_NO_DEBUG)

find_package(glm CONFIG REQUIRED)
get_target_property(headers lambent PRECOMPILE_HEADERS)

# Python takes these alone. Jolt is built without type information, which deriving from its classes would ask for.
file(GLOB sources CONFIGURE_DEPENDS physics/*.cpp)
add_library(lambent_physics OBJECT ${sources})
compile_in_units(lambent_physics)
target_include_directories(lambent_physics PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_compile_options(lambent_physics PRIVATE -fno-sanitize=vptr)
target_precompile_headers(lambent_physics PRIVATE ${headers})
target_link_libraries(lambent_physics PRIVATE glm::glm-header-only Jolt::Jolt)

file(GLOB sources CONFIGURE_DEPENDS *.cpp scripts/*.cpp sound/*.cpp viewer/*.cpp window/*.cpp)
add_library(lambent_runtime STATIC ${sources} $<TARGET_OBJECTS:lambent_physics>)
compile_in_units(lambent_runtime)
add_library(lambent::runtime ALIAS lambent_runtime)
target_include_directories(lambent_runtime PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(lambent_runtime SYSTEM PRIVATE ${LUA_INCLUDE_DIR} ${SNDFILE_INCLUDE_DIR})
target_compile_definitions(lambent_runtime PRIVATE GLFW_INCLUDE_NONE)
target_precompile_headers(lambent_runtime PRIVATE ${headers})
target_link_libraries(lambent_runtime
    PUBLIC lambent
    PRIVATE glfw Jolt::Jolt OpenAL::OpenAL ${LUA_LIBRARIES} ${SNDFILE_LIBRARY})
