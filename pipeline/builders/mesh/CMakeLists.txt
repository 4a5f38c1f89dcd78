kiln_add_builder(TYPE meshType
  USES kiln_material
  LIBRARIES meshoptimizer::meshoptimizer
  SOURCES
    effect_check.cpp
    mesh_builder.cpp
    mesh_materials.cpp
    mesh_of_model.cpp
    mesh_settings.cpp
    format/mesh_dump.cpp
    format/mesh_encoder.cpp
    format/mesh_inspector.cpp
    shape/attribute_choice.cpp
    shape/shaping.cpp
    shrink/attribute_filters.cpp
    shrink/compressor.cpp
    shrink/equal_vertices.cpp
    shrink/levels.cpp
    shrink/optimizer.cpp
    shrink/quantizer.cpp
    shrink/simplifier.cpp
    shrink/triangle_bvh.cpp
    shrink/triangle_distance.cpp)
