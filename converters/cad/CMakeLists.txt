# lambent-cad, which turns STEP and IGES into glTF. It is a project of its own, as nothing else needs Open CASCADE.
cmake_minimum_required(VERSION 3.28)
project(lambent_cad LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
find_package(nlohmann_json CONFIG REQUIRED)
find_path(OCCT_INCLUDE_DIR Standard.hxx PATH_SUFFIXES opencascade REQUIRED)

add_executable(lambent-cad main.cpp)
target_include_directories(lambent-cad SYSTEM PRIVATE ${OCCT_INCLUDE_DIR})
target_compile_options(lambent-cad PRIVATE -Wall -Wextra -Wshadow)
target_link_libraries(lambent-cad PRIVATE nlohmann_json::nlohmann_json)
foreach(name TKBRep TKCDF TKDEGLTF TKDEIGES TKDESTEP TKernel TKLCAF TKMath TKMesh TKRWMesh TKTopAlgo TKXCAF TKXSBase)
    find_library(${name}_LIBRARY ${name} REQUIRED)
    target_link_libraries(lambent-cad PRIVATE ${${name}_LIBRARY})
endforeach()
