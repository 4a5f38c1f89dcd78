kiln_add_builder(TYPE materialType
  USES kiln_effect kiln_texture
  SOURCES
    block_writer.cpp
    material.cpp
    material_builder.cpp
    material_inspector.cpp
    model_materials.cpp
    roles.cpp
    table_material.cpp)
