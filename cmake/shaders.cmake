# Run as a script, it writes OUT: the words of SPIRV for embed_shaders, or the texts of NAMES for embed_shader_sources.
if(CMAKE_SCRIPT_MODE_FILE AND SPIRV)
    file(READ ${SPIRV} bytes HEX)
    string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1,\n" words "${bytes}")
    file(WRITE ${OUT} "${words}")
elseif(CMAKE_SCRIPT_MODE_FILE)
    foreach(name ${NAMES})
        file(READ ${ROOT}/${name} text)
        string(APPEND rows "{\"${name}\", R\"glsl(${text})glsl\"},\n")
    endforeach()
    file(WRITE ${OUT} "#include \"render/base/built_in_shaders.h\"
std::span<const lambent::ShaderSource> lambent::shader_sources() {
static constexpr ShaderSource sources[] = {\n${rows}};\nreturn sources;\n}\n")
endif()

# Gives the target lambent::shader_sources(), with the text of files under ROOT.
function(embed_shader_sources target root)
    set(out ${CMAKE_CURRENT_BINARY_DIR}/shaders/shader_sources.cpp)
    list(TRANSFORM ARGN PREPEND ${root}/ OUTPUT_VARIABLE files)
    add_custom_command(
        OUTPUT ${out}
        COMMAND ${CMAKE_COMMAND} -DROOT=${root} -DOUT=${out} "-DNAMES=${ARGN}" -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        DEPENDS ${files}
        COMMENT "Embedding the shaders' sources"
        VERBATIM)
    target_sources(${target} PRIVATE ${out})
    set_property(SOURCE ${out} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# Compiles GLSL under ROOT/render to SPIR-V, and gives the target lambent::precompiled_shaders(), which lists it by name.
function(embed_shaders target root)
    find_program(GLSLANG NAMES glslang glslangValidator REQUIRED)
    find_program(SPIRV_OPT spirv-opt REQUIRED)
    set(out ${CMAKE_CURRENT_BINARY_DIR}/shaders)
    foreach(shader ${ARGN})
        string(MAKE_C_IDENTIFIER ${shader} name)
        set(spirv ${out}/${name}.spv)
        # lavapipe redoes this work at every start, cache or none. Every picture waits for the rasteriser's shaders.
        set(optimise)
        if(shader MATCHES "\\.(vert|frag)$")
            set(optimise COMMAND ${SPIRV_OPT} -O --scalar-block-layout --preserve-bindings --preserve-interface
                --preserve-spec-constants ${spirv} -o ${spirv})
        endif()
        add_custom_command(
            OUTPUT ${spirv} ${out}/${name}.inc
            COMMAND ${GLSLANG} --quiet --target-env vulkan1.3 -I${root}
                    "-P#extension GL_GOOGLE_include_directive : require"
                    --depfile ${out}/${name}.d -o ${spirv} ${root}/render/${shader}
            ${optimise}
            COMMAND ${CMAKE_COMMAND} -DSPIRV=${spirv} -DOUT=${out}/${name}.inc -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            DEPENDS ${root}/render/${shader}
            DEPFILE ${out}/${name}.d
            COMMENT "Compiling ${shader}"
            VERBATIM)
        list(APPEND compiled ${out}/${name}.inc)
        string(APPEND arrays "static constexpr std::uint32_t ${name}[] = {\n#include \"${name}.inc\"\n};\n")
        string(APPEND rows "        {\"${shader}\", ${name}},\n")
    endforeach()
    file(CONFIGURE OUTPUT ${out}/built_in_shaders.cpp @ONLY CONTENT [[
#include <array>

#include "render/base/built_in_shaders.h"

namespace lambent {
@arrays@
std::span<const gpu::NamedSpirv> precompiled_shaders() {
    static constexpr auto shaders = std::to_array<gpu::NamedSpirv>({
@rows@    });
    return shaders;
}
}
]])
    target_sources(${target} PRIVATE ${out}/built_in_shaders.cpp ${compiled})
    set_property(SOURCE ${out}/built_in_shaders.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)
endfunction()
