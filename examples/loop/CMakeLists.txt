add_executable(loop main.cpp)
target_link_libraries(loop PRIVATE lambent::runtime)
