add_executable(game_assets main.cpp)
target_include_directories(game_assets SYSTEM PRIVATE ${SNDFILE_INCLUDE_DIR})
target_link_libraries(game_assets PRIVATE lambent::lambent ${SNDFILE_LIBRARY})
