kiln_add_builder(TYPE meshType
  USES kiln_material
  LIBRARIES meshoptimizer::meshoptimizer
  SOURCES
    attribute_choice.cpp
    color_range.cpp
    compressor.cpp
    effect_check.cpp
    expansions.cpp
    index_reader.cpp
    levels.cpp
    mesh_builder.cpp
    mesh_dump.cpp
    mesh_encoder.cpp
    mesh_inspector.cpp
    mesh_materials.cpp
    mesh_settings.cpp
    mesh_spellings.cpp
    optimizer.cpp
    quantizer.cpp
    shaping.cpp
    structure_reader.cpp
    surface.cpp
    table_mesh.cpp
    vertex_parser.cpp
    vertex_reader.cpp)
