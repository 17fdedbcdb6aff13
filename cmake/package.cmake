# A script. It makes the archives in BUILD/package from the programs in BUILD and the conda environment at PREFIX.
# With GAME, it instead puts the player, the CONVERTERS and all that they need into that folder, for `lambent export`.
cmake_minimum_required(VERSION 3.28...4.3)
find_program(STRIP NAMES strip x86_64-conda-linux-gnu-strip REQUIRED)
find_program(CMAKE_OBJDUMP NAMES objdump x86_64-conda-linux-gnu-objdump REQUIRED)
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH source)
cmake_host_system_information(RESULT processor QUERY OS_PLATFORM)
execute_process(COMMAND ${BUILD}/bin/lambent --version OUTPUT_VARIABLE version COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "[0-9.]+" version ${version})

include(${CMAKE_CURRENT_LIST_DIR}/licenses.cmake)

function(bundle out programs drivers)
    file(MAKE_DIRECTORY ${out}/bin ${out}/lib)
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} MODULES ${drivers} RESOLVED_DEPENDENCIES_VAR libraries
         PRE_EXCLUDE_REGEXES ${system_libraries})
    list(APPEND libraries ${drivers})
    foreach(file ${programs} ${libraries})
        cmake_path(GET file FILENAME copy)
        if(file IN_LIST programs)
            execute_process(COMMAND ${STRIP} ${file} -o ${out}/bin/${copy} COMMAND_ERROR_IS_FATAL ANY)
            file(RPATH_SET FILE ${out}/bin/${copy} NEW_RPATH $ORIGIN/../lib)
        else()
            execute_process(COMMAND ${STRIP} --strip-unneeded ${file} -o ${out}/lib/${copy} COMMAND_ERROR_IS_FATAL ANY)
        endif()
    endforeach()

    # wgpu finds a driver only through the loader.
    if(EXISTS ${out}/lib/libvulkan_lvp.so)
        file(COPY ${source}/cmake/share DESTINATION ${out})
    endif()

    add_licenses(${out}/licenses "${libraries}")
    # A library that is loaded by name, and is missing, shows only when a program runs.
    foreach(program ${programs})
        cmake_path(GET program FILENAME copy)
        execute_process(COMMAND env -i ${out}/bin/${copy} --version OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
    endforeach()
endfunction()

# Their environments lie beside the main one.
function(add_converters out names)
    cmake_path(GET PREFIX PARENT_PATH environments)
    foreach(name ${names})
        execute_process(COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DBUILD=${BUILD} -DPREFIX=${environments}/${name}
                                -DOUT=${out} -DSTRIP=${STRIP} -DCMAKE_OBJDUMP=${CMAKE_OBJDUMP}
                                -P ${source}/cmake/converters.cmake OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
    endforeach()
endfunction()

function(make_archive kind programs drivers converters)
    set(name lambent-${version}-linux-${processor}-${kind})
    set(out ${BUILD}/package/${name})
    file(REMOVE_RECURSE ${out})
    execute_process(COMMAND ${CMAKE_COMMAND} --install ${BUILD} --prefix ${out} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
    file(REMOVE_RECURSE ${out}/bin ${out}/include ${out}/lib)
    file(COPY ${source}/README.md ${source}/CHANGELOG.md ${source}/LICENSE ${source}/docs ${source}/examples DESTINATION ${out})
    bundle(${out} "${programs}" "${drivers}")
    add_converters(${out} "${converters}")
    execute_process(COMMAND ${CMAKE_COMMAND} -E tar czf ${name}.tar.gz ${name} WORKING_DIRECTORY ${BUILD}/package
                    COMMAND_ERROR_IS_FATAL ANY)
    message(${out}.tar.gz)
endfunction()

set(programs ${BUILD}/bin/lambent ${BUILD}/bin/lambent-editor ${BUILD}/bin/lambent-player)
set(wgpu ${PREFIX}/lib/libwgpu_native.so)
if(GAME)
    bundle("${GAME}" ${BUILD}/bin/lambent-player "${PREFIX}/lib/libvulkan_lvp.so;${wgpu}")
    add_converters("${GAME}" "${CONVERTERS}")
    file(COPY_FILE ${source}/LICENSE "${GAME}/licenses/lambent.txt")
    return()
endif()
make_archive(gpu ${BUILD}/bin/lambent ${wgpu} "")
file(GLOB denoiser ${PREFIX}/lib/libOpenImageDenoise.so.2 ${PREFIX}/lib/libOpenImageDenoise_device_cpu.so.*)
# Dear ImGui links SDL2, which is a shim that loads SDL3 as the editor starts.
make_archive(full "${programs}" "${PREFIX}/lib/libvulkan_lvp.so;${PREFIX}/lib/libSDL3.so.0;${denoiser};${wgpu}"
             "cad;usd")
