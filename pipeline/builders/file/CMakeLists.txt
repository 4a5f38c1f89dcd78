kiln_add_builder(TYPE fileType SOURCES file_builder.cpp)
