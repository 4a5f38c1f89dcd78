# glslang's package uses this one, and Threads, without looking for them.
find_package(SPIRV-Tools-opt CONFIG REQUIRED)
find_package(glslang CONFIG REQUIRED)
foreach(part core glsl hlsl)
  find_package(spirv_cross_${part} CONFIG REQUIRED)
endforeach()
# Their CMake packages have no versions. SPIRV-Cross has none at all, so the text of its headers stands for one.
pkg_check_modules(SpirvTools REQUIRED SPIRV-Tools)
get_target_property(folders spirv-cross-core INTERFACE_INCLUDE_DIRECTORIES)
foreach(language glsl hlsl)
  find_file(KILN_SPIRV_${language}_HEADER spirv_${language}.hpp PATHS ${folders} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(SHA256 ${KILN_SPIRV_${language}_HEADER} hash)
  string(APPEND SpirvCross_VERSION ${hash})
endforeach()
kiln_identify(glslang SpirvTools SpirvCross)

kiln_add_builder(TYPE shaderType
  LIBRARIES glslang::glslang glslang::glslang-default-resource-limits glslang::SPIRV SPIRV-Tools-opt
            spirv-cross-hlsl spirv-cross-glsl spirv-cross-core
  SOURCES
    shader_builder.cpp
    shader_interface.cpp
    shader_job.cpp
    shader_settings.cpp
    compile/compiler.cpp
    compile/front_end.cpp
    compile/glslang.cpp
    dxbc/bindings.cpp
    dxbc/d3dcompiler.cpp
    dxbc/dxbc.cpp
    dxbc/vkd3d.cpp
    format/shader_encoder.cpp
    format/shader_inspector.cpp
    generate/glsl_output.cpp
    generate/hlsl_output.cpp
    generate/hlsl_varyings.cpp
    generate/target_code.cpp
    generate/target_limits.cpp
    preprocess/directive_mask.cpp
    preprocess/lenient_glsl.cpp
    preprocess/preprocessor.cpp
    reflect/attribute_names.cpp
    reflect/block_layout.cpp
    reflect/loose_block.cpp
    reflect/loose_uniforms.cpp
    reflect/reflector.cpp
    reflect/slots.cpp
    spirv/added_block.cpp
    spirv/conventions.cpp
    spirv/expand_hyperbolics.cpp
    spirv/expand_stores.cpp
    spirv/flatten_blocks.cpp
    spirv/gather_uniforms.cpp
    spirv/joints.cpp
    spirv/loads.cpp
    spirv/module.cpp
    spirv/opengl_dialect.cpp
    spirv/optimizer.cpp
    spirv/pad_structs.cpp
    spirv/push_constants.cpp)
target_compile_definitions(kiln_shader PRIVATE ENABLE_HLSL SPV_ENABLE_UTILITY_CODE)
