add_executable(lambent_player main.cpp headless.cpp processor.cpp)
set_target_properties(lambent_player PROPERTIES OUTPUT_NAME lambent-player)
target_link_libraries(lambent_player PRIVATE lambent_commands lambent::runtime)
