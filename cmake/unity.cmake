# Compiles a target's sources several at a time, which shares their headers and templates and halves a first build.
# A unit stays within one folder, so a new file disturbs no other. Names in anonymous namespaces must differ within it.
option(LAMBENT_UNITY "Compile the sources of a folder together" ON)

function(compile_in_units target)
    if(NOT LAMBENT_UNITY)
        return()
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    # GCC takes each source of a unit for a header, whose types must not be anonymous.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE name)
        string(REGEX MATCH "^\\./([^/]+/)?([^/]+/)?" folder "./${name}")
        string(MAKE_C_IDENTIFIER ${folder} folder)
        list(LENGTH files_of${folder} earlier)
        list(APPEND files_of${folder} ${name})
        math(EXPR unit "${earlier} / 12")
        set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${folder}${unit})
    endforeach()
endfunction()
