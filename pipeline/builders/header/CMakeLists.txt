# No type of its own: what `kiln build --header` writes.
kiln_add_builder(USES kiln_effect kiln_shader
  SOURCES
    block_struct.cpp
    cpp_names.cpp
    header.cpp
    header_blocks.cpp)
