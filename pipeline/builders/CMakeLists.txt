find_package(meshoptimizer CONFIG REQUIRED)
# glslang's package uses this one, and Threads, without looking for them.
find_package(SPIRV-Tools-opt CONFIG REQUIRED)
find_package(glslang CONFIG REQUIRED)
foreach(part core glsl hlsl)
  find_package(spirv_cross_${part} CONFIG REQUIRED)
endforeach()
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)
# Their CMake packages have no versions.
pkg_check_modules(SpirvTools REQUIRED SPIRV-Tools)
pkg_check_modules(SpirvCross REQUIRED spirv-cross-c-shared)
find_package(glm CONFIG REQUIRED GLOBAL)
kiln_identify(meshoptimizer glslang SpirvTools SpirvCross Zstd)
# assimp is loaded at run time, so only its headers and the number in its file's name are needed.
find_path(ASSIMP_INCLUDE_DIR assimp/scene.h REQUIRED)
set(KILN_ASSIMP_VERSION 5 CACHE STRING "The major version of the assimp whose headers are found")
find_package(FastFloat CONFIG REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
# stb has no versions, so its text stands for one.
foreach(part image dxt)
  file(SHA256 ${STB_INCLUDE_DIR}/stb_${part}.h stb_${part}_VERSION)
endforeach()
kiln_identify(stb_image stb_dxt)

add_library(kiln_builders STATIC
  asset_type.cpp
  built_in_types.cpp
  context.cpp
  inspection.cpp
  job.cpp
  job_record.cpp
  native_writer.cpp
  settings.cpp
  type_table.cpp
  zstd_frame.cpp
  effect/effect_builder.cpp
  effect/effect_encoder.cpp
  effect/effect_inspector.cpp
  effect/effect_reader.cpp
  effect/effect_spellings.cpp
  effect/link_jobs.cpp
  effect/link_resources.cpp
  effect/link_varyings.cpp
  effect/state_reader.cpp
  external/build_functions.cpp
  external/depfile.cpp
  external/external_builder.cpp
  external/program_builder.cpp
  external/script_builder.cpp
  file/file_builder.cpp
  header/block_struct.cpp
  header/cpp_names.cpp
  header/header.cpp
  header/header_blocks.cpp
  material/block_writer.cpp
  material/material.cpp
  material/material_builder.cpp
  material/material_inspector.cpp
  material/model_materials.cpp
  material/roles.cpp
  material/table_material.cpp
  mesh/attribute_choice.cpp
  mesh/color_range.cpp
  mesh/compressor.cpp
  mesh/directions.cpp
  mesh/effect_check.cpp
  mesh/expansions.cpp
  mesh/geometry.cpp
  mesh/index_reader.cpp
  mesh/levels.cpp
  mesh/mesh_builder.cpp
  mesh/mesh_dump.cpp
  mesh/mesh_encoder.cpp
  mesh/mesh_inspector.cpp
  mesh/mesh_settings.cpp
  mesh/mesh_spellings.cpp
  mesh/optimizer.cpp
  mesh/quantizer.cpp
  mesh/shaping.cpp
  mesh/structure_reader.cpp
  mesh/surface.cpp
  mesh/table_mesh.cpp
  mesh/transform.cpp
  mesh/vertex_parser.cpp
  mesh/vertex_reader.cpp
  mesh/import/assimp_reader.cpp
  mesh/import/assimp_scene.cpp
  mesh/import/flatten.cpp
  mesh/import/gltf_accessor.cpp
  mesh/import/gltf_file.cpp
  mesh/import/gltf_material.cpp
  mesh/import/gltf_mesh.cpp
  mesh/import/gltf_reader.cpp
  mesh/import/importers.cpp
  mesh/import/model.cpp
  mesh/import/mtl_reader.cpp
  mesh/import/obj_reader.cpp
  mesh/import/polygon.cpp
  mesh/import/side_files.cpp
  mesh/import/skeleton.cpp
  shader/attribute_names.cpp
  shader/block_layout.cpp
  shader/compiler.cpp
  shader/directive_mask.cpp
  shader/front_end.cpp
  shader/glsl_output.cpp
  shader/glslang.cpp
  shader/hlsl_output.cpp
  shader/hlsl_varyings.cpp
  shader/lenient_glsl.cpp
  shader/preprocessor.cpp
  shader/reflector.cpp
  shader/shader_builder.cpp
  shader/shader_encoder.cpp
  shader/shader_inspector.cpp
  shader/shader_interface.cpp
  shader/shader_job.cpp
  shader/shader_settings.cpp
  shader/slots.cpp
  shader/target_code.cpp
  shader/target_limits.cpp
  shader/dxbc/bindings.cpp
  shader/dxbc/d3dcompiler.cpp
  shader/dxbc/dxbc.cpp
  shader/dxbc/vkd3d.cpp
  shader/spirv/conventions.cpp
  shader/spirv/expand_hyperbolics.cpp
  shader/spirv/expand_stores.cpp
  shader/spirv/flatten_blocks.cpp
  shader/spirv/module.cpp
  shader/spirv/optimizer.cpp
  shader/spirv/pad_structs.cpp
  texture/blocks.cpp
  texture/image_reader.cpp
  texture/mips.cpp
  texture/picture.cpp
  texture/stb.cpp
  texture/texture_builder.cpp
  texture/texture_encoder.cpp
  texture/texture_inspector.cpp
  texture/texture_settings.cpp)
target_compile_definitions(kiln_builders PRIVATE ENABLE_HLSL SPV_ENABLE_UTILITY_CODE)
set_source_files_properties(mesh/import/assimp_scene.cpp PROPERTIES COMPILE_DEFINITIONS KILN_ASSIMP_VERSION=${KILN_ASSIMP_VERSION})
target_include_directories(kiln_builders SYSTEM PRIVATE ${ASSIMP_INCLUDE_DIR} ${STB_INCLUDE_DIR})
target_link_libraries(kiln_builders
  PUBLIC kiln_script
  PRIVATE PkgConfig::Lua PkgConfig::Zstd meshoptimizer::meshoptimizer glm::glm FastFloat::fast_float
          glslang::glslang glslang::glslang-default-resource-limits glslang::SPIRV SPIRV-Tools-opt
          spirv-cross-hlsl spirv-cross-glsl spirv-cross-core)
