find_package(GTest CONFIG REQUIRED)
# The encoders with which the tests write their inputs.
find_package(draco CONFIG REQUIRED)
find_package(libjpeg-turbo CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(OpenEXR CONFIG REQUIRED)
find_package(PNG REQUIRED)
find_package(TIFF REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd CONFIG REQUIRED)
# What a host that embeds Lambent has.
find_package(Vulkan REQUIRED)
# What the runtime is compared with, and given.
find_package(glfw3 CONFIG REQUIRED)
find_package(Lua 5.4 EXACT REQUIRED)

# One program, so that the tests share a device and its compiled pipelines.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(mock_gpu|platform|preload|soak)/[^/]*$")
add_executable(lambent_tests ${sources})
target_include_directories(lambent_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_include_directories(lambent_tests SYSTEM PRIVATE ${LUA_INCLUDE_DIR} ${SNDFILE_INCLUDE_DIR} ${VMA_INCLUDE_DIR})
target_precompile_headers(lambent_tests PRIVATE <gtest/gtest.h> <filesystem> <format> <random> <glm/glm.hpp> <glm/gtc/quaternion.hpp>)
target_compile_options(lambent_tests PRIVATE -O0)  # they compile in half the time
target_link_libraries(lambent_tests PRIVATE $<LINK_ONLY:lambent_commands> $<LINK_ONLY:lambent_document> lambent::runtime GTest::gtest_main
    draco::draco libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer OpenEXR::OpenEXR PNG::PNG TIFF::TIFF ZLIB::ZLIB
    zstd::libzstd_shared Vulkan::Vulkan glfw ${LUA_LIBRARIES} ${SNDFILE_LIBRARY})
# lavapipe compiles on one core, so the features in combination, which are all compiling, run beside the rest.
add_test(NAME features_together COMMAND lambent_tests --gtest_filter=Together*)
add_test(NAME all_else COMMAND lambent_tests --gtest_filter=-Together*)
# Each of the other drivers takes its own tenth of the tests, but for the two longest.
set(drivers swiftshader baseline mock webgpu opengl)
foreach(driver IN LISTS drivers)
    list(FIND drivers ${driver} shard)
    set(left_out Together.Every*:BuiltInShaders*)
    if(driver STREQUAL opengl)
        # With no cache, Mesa 22 takes an hour to compile the features together, and can outlast the editor's tests' waits.
        string(APPEND left_out :Together*:TheEditor*)
    endif()
    add_test(NAME sample_on_${driver} COMMAND ${PROJECT_SOURCE_DIR}/tools/on_driver.sh ${PROJECT_BINARY_DIR} ${driver}
        env GTEST_TOTAL_SHARDS=10 GTEST_SHARD_INDEX=${shard} $<TARGET_FILE:lambent_tests>
        --gtest_filter=-${left_out})
    set_property(TEST sample_on_${driver} PROPERTY SKIP_RETURN_CODE 77)
endforeach()

add_executable(lambent_platform_tests platform/platform_test.cpp)
add_executable(lambent_echo platform/echo.cpp)
target_include_directories(lambent_platform_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(lambent_platform_tests PRIVATE lambent::lambent GTest::gtest_main)
add_dependencies(lambent_platform_tests lambent_echo)
add_test(NAME platform COMMAND lambent_platform_tests)
get_directory_property(tests TESTS)
set_property(TEST ${tests} PROPERTY ENVIRONMENT
    "LSAN_OPTIONS=suppressions='${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp':print_suppressions=0")

add_executable(lambent_soak soak/main.cpp support/features.cpp support/folder.cpp)
target_include_directories(lambent_soak PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(lambent_soak PRIVATE LAMBENT_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
target_compile_options(lambent_soak PRIVATE -O0)
target_link_libraries(lambent_soak PRIVATE lambent::lambent)

add_library(lambent_keep_loaded OBJECT EXCLUDE_FROM_ALL preload/keep_loaded.cpp)
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "sanitize=address")
    foreach(program lambent_cli lambent_editor lambent_player lambent_soak lambent_tests)
        target_link_libraries(${program} PRIVATE lambent_keep_loaded)
    endforeach()
endif()

foreach(name lost_device treacherous_files)
    add_library(lambent_${name} MODULE preload/${name}.cpp)
    target_link_libraries(lambent_${name} PRIVATE Vulkan::Headers)
    add_dependencies(lambent_tests lambent_${name})
endforeach()

find_library(LAVAPIPE vulkan_lvp REQUIRED)
add_library(lambent_mock_gpu MODULE mock_gpu/driver.cpp)
target_link_libraries(lambent_mock_gpu PRIVATE Vulkan::Headers)
target_compile_definitions(lambent_mock_gpu PRIVATE LAMBENT_LAVAPIPE="${LAVAPIPE}")
file(GENERATE OUTPUT $<TARGET_FILE:lambent_mock_gpu>.json CONTENT [[
{"file_format_version": "1.0.0", "ICD": {"library_path": "$<TARGET_FILE:lambent_mock_gpu>", "api_version": "1.4.0"}}
]])
add_dependencies(lambent_tests lambent_mock_gpu)
set_property(SOURCE render/mock_gpu_test.cpp PROPERTY COMPILE_DEFINITIONS
    LAMBENT_MOCK_GPU="$<TARGET_FILE:lambent_mock_gpu>" LAMBENT_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")

include(manual/extract.cmake)
set_property(SOURCE manual/cpp_test.cpp PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/manual)
set_property(SOURCE manual/cpp_test.cpp PROPERTY COMPILE_OPTIONS -Wno-unused-parameter)

set_property(SOURCE runtime/input_test.cpp PROPERTY COMPILE_DEFINITIONS GLFW_INCLUDE_NONE)
file(GLOB editor_tests CONFIGURE_DEPENDS editor/*.cpp)
set_property(SOURCE ${editor_tests} PROPERTY INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/apps/editor)
add_dependencies(lambent_tests lambent_cli lambent_editor lambent_player)
file(GLOB finders CONFIGURE_DEPENDS cli/*.cpp editor/*.cpp manual/*.cpp)
set_property(SOURCE ${finders} runtime/player_test.cpp runtime/window_test.cpp scene/stored_files_test.cpp
    PROPERTY COMPILE_DEFINITIONS LAMBENT_CLI="$<TARGET_FILE:lambent_cli>" LAMBENT_SOURCE="${PROJECT_SOURCE_DIR}"
    LAMBENT_EXAMPLES="${PROJECT_SOURCE_DIR}/examples" LAMBENT_LOST_DEVICE="$<TARGET_FILE:lambent_lost_device>"
    LAMBENT_TREACHEROUS_FILES="$<TARGET_FILE:lambent_treacherous_files>")
set_property(SOURCE cli/save_folder_test.cpp PROPERTY INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/apps/cli)
