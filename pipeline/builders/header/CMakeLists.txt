# No type of its own: what `kiln build --header` writes.
kiln_add_builder(USES kiln_effect kiln_shader
  SOURCES
    block_fields.cpp
    c_struct.cpp
    cpp_names.cpp
    cpp_struct.cpp
    header.cpp
    header_blocks.cpp)
