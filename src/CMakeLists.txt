include(${PROJECT_SOURCE_DIR}/cmake/libraries.cmake)
find_package(EnTT CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_path(VMA_INCLUDE_DIR vk_mem_alloc.h PATH_SUFFIXES vma REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS assets/*.cpp core/*.cpp scene/*.cpp)
if(WIN32)
    file(GLOB platform CONFIGURE_DEPENDS platform/windows/*.cpp)
else()
    file(GLOB platform CONFIGURE_DEPENDS platform/posix/*.cpp)
endif()
add_library(lambent STATIC ${sources} ${platform})
add_library(lambent::lambent ALIAS lambent)
target_compile_features(lambent PUBLIC cxx_std_23)
target_include_directories(lambent PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(lambent SYSTEM PRIVATE ${VMA_INCLUDE_DIR})
target_precompile_headers(lambent PRIVATE
    <algorithm> <filesystem> <format> <functional> <map> <memory> <optional> <ranges> <span> <unordered_map> <variant>
    <vector> <glm/glm.hpp> <glm/gtc/quaternion.hpp>)
target_link_libraries(lambent
    PUBLIC glm::glm-header-only
    PRIVATE assimp::assimp draco::draco glslang::glslang glslang::glslang-default-resource-limits Freetype::Freetype
            harfbuzz::harfbuzz libjpeg-turbo::jpeg libzip::zip meshoptimizer::meshoptimizer OpenEXR::OpenEXR PNG::PNG
            pugixml::pugixml TBB::tbb TIFF::TIFF Vulkan::Vulkan WebP::webp WebP::libwebpmux ZLIB::ZLIB
            zstd::libzstd_shared
            $<BUILD_INTERFACE:EnTT::EnTT> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# The built-in font is Open Sans, under the SIL Open Font License.
find_file(LAMBENT_FONT OpenSans-Regular.ttf PATH_SUFFIXES fonts share/fonts/truetype/open-sans REQUIRED)
file(READ ${LAMBENT_FONT} font HEX)
string(REGEX REPLACE ".." "\\\\x\\0" font "${font}")
file(CONFIGURE OUTPUT built_in_font.cpp @ONLY CONTENT [[
#include "assets/text/built_in_font.h"
std::string_view lambent::built_in_font_file() {
    static constexpr char bytes[] = "@font@";
    return {bytes, sizeof(bytes) - 1};
}
]])
target_sources(lambent PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built_in_font.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/built_in_font.cpp
    PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings SKIP_PRECOMPILE_HEADERS ON)

if(LAMBENT_READERS_ONLY)
    compile_in_units(lambent)
    return()
endif()

# The rest of runtime/ is a library of its own.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS gpu/*.cpp graph/*.cpp render/*.cpp runtime/ui/*.cpp)
target_sources(lambent PRIVATE ${sources})
compile_in_units(lambent)
target_link_libraries(lambent PRIVATE SPIRV-Tools-opt)
# These libraries themselves are loaded only when they are used.
find_path(OIDN_INCLUDE_DIR OpenImageDenoise/oidn.h REQUIRED)
find_path(WGPU_INCLUDE_DIR wgpu.h PATH_SUFFIXES webgpu REQUIRED)
target_include_directories(lambent SYSTEM PRIVATE ${OIDN_INCLUDE_DIR} ${WGPU_INCLUDE_DIR})
# glslang is built without the type information that this check reads.
set_property(SOURCE render/base/code/compiler.cpp PROPERTY COMPILE_OPTIONS -fno-sanitize=vptr)

include(${PROJECT_SOURCE_DIR}/cmake/shaders.cmake)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/render
    *.vert *.task *.mesh *.frag *.comp *.rchit *.rmiss)
embed_shaders(lambent ${CMAKE_CURRENT_SOURCE_DIR} ${shaders})
file(GLOB_RECURSE texts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    *.vert *.task *.mesh *.frag *.comp *.rchit *.rmiss *.glsl *.wshader *records.h *shared.h)
embed_shader_sources(lambent ${CMAKE_CURRENT_SOURCE_DIR} ${texts})
