# The Python package, in BUILD/lambent. It links the shared libraries of the C++ build at LAMBENT_BUILD.
cmake_minimum_required(VERSION 3.28)
file(STRINGS ../CMakeLists.txt version REGEX "^project")
string(REGEX MATCH "[0-9.]+" version ${version})
project(lambent_python VERSION ${version} LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(package ${PROJECT_BINARY_DIR}/lambent)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${package})

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module Development.SABIModule)
find_package(nanobind CONFIG REQUIRED)
find_package(glm CONFIG REQUIRED)

# The stable ABI serves Python 3.12 and later. For 3.11, nanobind builds for that version alone.
function(add_module name)
    nanobind_add_module(${name} STABLE_ABI NB_STATIC NB_SUPPRESS_WARNINGS ${ARGN})
    target_include_directories(${name} PRIVATE ../include ../src ../apps)
    target_compile_definitions(${name} PRIVATE LAMBENT_VERSION="${PROJECT_VERSION}")
    target_compile_options(${name} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
    target_link_libraries(${name} PRIVATE glm::glm-header-only ${LAMBENT_BUILD}/lib/liblambent.so)
endfunction()
add_module(_core native/assets.cpp native/fields.cpp native/frames.cpp native/module.cpp native/renderer.cpp
    native/scene.cpp native/values.cpp)
add_module(_physics native/physics.cpp)
target_link_libraries(_physics PRIVATE ${LAMBENT_BUILD}/lib/liblambent_physics.so)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/lambent lambent/*.py lambent/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(file ${sources})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/lambent/${file} ${package}/${file} SYMBOLIC)
endforeach()
file(CREATE_LINK ${LAMBENT_BUILD}/bin ${package}/bin SYMBOLIC)

# The classes of the components and the settings come from the field tables, and the stubs from the modules.
add_custom_command(OUTPUT ${package}/components.py
    COMMAND Python::Interpreter ${PROJECT_SOURCE_DIR}/tools/write_components.py ${package}
    DEPENDS _core tools/write_components.py ${LAMBENT_BUILD}/lib/liblambent.so)
add_custom_target(components ALL DEPENDS ${package}/components.py)
foreach(module _core _physics)
    nanobind_add_stub(${module}_stub MODULE lambent.${module} OUTPUT ${package}/${module}.pyi
        PYTHON_PATH ${PROJECT_BINARY_DIR} DEPENDS ${module} components)
endforeach()
