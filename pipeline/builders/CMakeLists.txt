find_package(meshoptimizer CONFIG REQUIRED)
# glslang's package uses this one, and Threads, without looking for them.
find_package(SPIRV-Tools-opt CONFIG REQUIRED)
find_package(glslang CONFIG REQUIRED)
kiln_identify(meshoptimizer glslang)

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
  effect/effect_builder.cpp
  effect/effect_inspector.cpp
  effect/effect_reader.cpp
  effect/effect_spellings.cpp
  external/build_functions.cpp
  external/depfile.cpp
  external/external_builder.cpp
  external/program_builder.cpp
  external/script_builder.cpp
  file/file_builder.cpp
  mesh/color_range.cpp
  mesh/geometry.cpp
  mesh/index_reader.cpp
  mesh/mesh_builder.cpp
  mesh/mesh_encoder.cpp
  mesh/mesh_inspector.cpp
  mesh/mesh_settings.cpp
  mesh/mesh_spellings.cpp
  mesh/optimizer.cpp
  mesh/table_mesh.cpp
  mesh/vertex_parser.cpp
  mesh/vertex_reader.cpp
  shader/directive_mask.cpp
  shader/glslang.cpp
  shader/lenient_glsl.cpp
  shader/preprocessor.cpp
  shader/shader_builder.cpp
  shader/shader_check.cpp
  shader/shader_inspector.cpp
  shader/shader_settings.cpp)
target_link_libraries(kiln_builders
  PUBLIC kiln_script
  PRIVATE PkgConfig::Lua meshoptimizer::meshoptimizer
          glslang::glslang glslang::glslang-default-resource-limits)
