find_package(glfw3 3.4 CONFIG REQUIRED)
find_package(imgui CONFIG REQUIRED)
get_target_property(headers lambent PRECOMPILE_HEADERS)

# What needs no window, so that the tests can link it.
file(GLOB document CONFIGURE_DEPENDS document/*.cpp)
add_library(lambent_document STATIC ${document})
target_include_directories(lambent_document PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_precompile_headers(lambent_document PRIVATE ${headers})
target_link_libraries(lambent_document PUBLIC lambent::lambent)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${document})
add_executable(lambent_editor ${sources} ../player/processor.cpp)
set_property(SOURCE ../player/processor.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)
set_target_properties(lambent_editor PROPERTIES OUTPUT_NAME lambent-editor)
target_compile_definitions(lambent_editor PRIVATE GLFW_INCLUDE_NONE)
target_precompile_headers(lambent_editor PRIVATE ${headers} <condition_variable> <deque> <set> <thread>)
target_link_libraries(lambent_editor PRIVATE lambent_commands lambent_document lambent::runtime glfw imgui::imgui)
