add_executable(dungeon main.cpp)
target_link_libraries(dungeon PRIVATE lambent::lambent)
