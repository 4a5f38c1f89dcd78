kiln_add_builder(TYPE materialType
  USES kiln_effect kiln_texture
  SOURCES
    block_writer.cpp
    material.cpp
    material_builder.cpp
    material_fit.cpp
    material_inspector.cpp
    material_textures.cpp
    model_materials.cpp
    roles.cpp
    table_material.cpp)
