# A script. It copies lambent-NAME, the converter of "cad" or "usd", from BUILD into OUT/bin, and what that needs of
# its conda environment at PREFIX into OUT/libexec/lambent-NAME, with the licences.
cmake_minimum_required(VERSION 3.28...4.3)
find_program(STRIP NAMES strip x86_64-conda-linux-gnu-strip REQUIRED)
find_program(CMAKE_OBJDUMP NAMES objdump x86_64-conda-linux-gnu-objdump REQUIRED)
include(${CMAKE_CURRENT_LIST_DIR}/licenses.cmake)

set(program ${OUT}/bin/lambent-${NAME})
set(home ${OUT}/libexec/lambent-${NAME})
file(MAKE_DIRECTORY ${OUT}/bin)

# Each keeps its place in the environment, so that it finds the others as it did there.
function(copy_binaries)
    foreach(file ${ARGN})
        cmake_path(NORMAL_PATH file)
        cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${PREFIX} OUTPUT_VARIABLE place)
        cmake_path(GET place PARENT_PATH folder)
        file(MAKE_DIRECTORY ${home}/${folder})
        execute_process(COMMAND ${STRIP} --strip-unneeded ${PREFIX}/${place} -o ${home}/${place} COMMAND_ERROR_IS_FATAL ANY)
    endforeach()
endfunction()

if(NAME STREQUAL cad)
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${BUILD}/bin/lambent-cad RESOLVED_DEPENDENCIES_VAR binaries
         CONFLICTING_DEPENDENCIES_PREFIX ignored PRE_EXCLUDE_REGEXES ${system_libraries})
    copy_binaries(${binaries})
    execute_process(COMMAND ${STRIP} ${BUILD}/bin/lambent-cad -o ${program} COMMAND_ERROR_IS_FATAL ANY)
    file(RPATH_SET FILE ${program} NEW_RPATH $ORIGIN/../libexec/lambent-cad/lib)
else()
    # Python, without the parts of it and of its packages that a converter cannot want.
    set(library lib/python3.11)
    set(unwanted __pycache__ tests test idlelib tkinter turtledemo ensurepip lib2to3 pydoc_data f2py config-3.11*
        _curses* _dbm* _sqlite3* _ssl* _test* _tkinter* readline* _avif* _imagingft* _imagingtk*
        Usdviewq UsdAppUtils UsdImagingGL Glf Garch CameraUtil PxOsd *Example* *Imaging* *Validat* hd* hgi* hio glf exec* esf*)
    list(TRANSFORM unwanted REPLACE "(.+)" "PATTERN;\\1;EXCLUDE")
    file(COPY ${PREFIX}/${library} DESTINATION ${home}/lib PATTERN site-packages EXCLUDE ${unwanted})
    foreach(package numpy PIL pxr)
        file(COPY ${PREFIX}/${library}/site-packages/${package} DESTINATION ${home}/${library}/site-packages ${unwanted})
    endforeach()
    file(COPY ${PREFIX}/lib/usd DESTINATION ${home}/lib FILES_MATCHING PATTERN plugInfo.json PATTERN generatedSchema.usda
         ${unwanted})

    file(GLOB_RECURSE modules RELATIVE ${home} ${home}/*.so)
    list(TRANSFORM modules PREPEND ${PREFIX}/)
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${PREFIX}/bin/python3.11 MODULES ${modules}
         RESOLVED_DEPENDENCIES_VAR binaries CONFLICTING_DEPENDENCIES_PREFIX ignored
         PRE_EXCLUDE_REGEXES ${system_libraries})
    list(APPEND binaries ${PREFIX}/bin/python3.11 ${modules})
    copy_binaries(${binaries})

    cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH source)
    file(COPY ${source}/converters/usd/lambent_usd DESTINATION ${home}/${library}/site-packages ${unwanted})
    file(WRITE ${program} [[
#!/bin/sh
exec "${0%/*}/../libexec/lambent-usd/bin/python3.11" -I -c 'from lambent_usd.cli import main; main()' "$@"
]])
    file(CHMOD ${program} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endif()
add_licenses(${home}/licenses "${binaries}")
