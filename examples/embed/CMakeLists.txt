find_package(Vulkan 1.3 REQUIRED)
add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE lambent::lambent Vulkan::Vulkan)
