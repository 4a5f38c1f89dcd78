# The types that a project defines, and the table that puts them beside Kiln's own.
kiln_add_builder(LIBRARIES kiln_built_in_types kiln::lua
  SOURCES
    build_functions.cpp
    depfile.cpp
    external_builder.cpp
    program_builder.cpp
    script_builder.cpp
    type_table.cpp)
