# What `cmake --install` puts in a prefix: the programs, the libraries with their CMake package, and completions.
include(CMakePackageConfigHelpers)

set(programs lambent_cli lambent_editor lambent_player)
add_custom_target(lambent_programs DEPENDS ${programs})
# With one path for both, CMake leaves no room in it, which would be an empty entry and so mean the current folder.
set_target_properties(${programs} PROPERTIES
    INSTALL_RPATH $ORIGIN/../lib INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS ${programs} DESTINATION bin)
# ./dev builds these apart.
install(PROGRAMS ${PROJECT_BINARY_DIR}/bin/lambent-cad ${PROJECT_BINARY_DIR}/bin/lambent-usd DESTINATION bin OPTIONAL)
install(FILES apps/cli/completions/lambent.bash DESTINATION share/bash-completion/completions RENAME lambent)
install(FILES apps/cli/completions/lambent.zsh DESTINATION share/zsh/site-functions RENAME _lambent)
install(FILES apps/cli/completions/lambent.fish DESTINATION share/fish/vendor_completions.d)

set_target_properties(lambent_runtime PROPERTIES EXPORT_NAME runtime)
install(DIRECTORY include/lambent DESTINATION include)
foreach(library lambent lambent_runtime)
    install(TARGETS ${library} EXPORT ${library} DESTINATION lib INCLUDES DESTINATION include)
    install(EXPORT ${library} NAMESPACE lambent:: DESTINATION lib/cmake/lambent FILE ${library}-targets.cmake)
endforeach()

write_basic_package_version_file(lambent-config-version.cmake COMPATIBILITY AnyNewerVersion)
cmake_path(CONVERT "$ENV{CMAKE_PREFIX_PATH}" TO_CMAKE_PATH_LIST prefixes)
list(APPEND prefixes ${CMAKE_PREFIX_PATH})
file(CONFIGURE OUTPUT lambent-config.cmake @ONLY CONTENT [[
# Where its libraries were found when it was built, in case they are nowhere else.
list(APPEND CMAKE_PREFIX_PATH "@prefixes@")
include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/lambent-targets.cmake)
if(runtime IN_LIST lambent_FIND_COMPONENTS)
    include(${CMAKE_CURRENT_LIST_DIR}/runtime_libraries.cmake)
    include(${CMAKE_CURRENT_LIST_DIR}/lambent_runtime-targets.cmake)
endif()
]])
install(FILES ${PROJECT_BINARY_DIR}/lambent-config.cmake ${PROJECT_BINARY_DIR}/lambent-config-version.cmake
              cmake/libraries.cmake cmake/runtime_libraries.cmake
        DESTINATION lib/cmake/lambent)
