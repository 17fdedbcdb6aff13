add_executable(dusk main.cpp)
target_link_libraries(dusk PRIVATE lambent::lambent)
