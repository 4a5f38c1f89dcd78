# The one PNG writer, which the viewer and the sample's renderer share. It depends on neither.
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)
add_library(kiln_png STATIC png.cpp)
target_include_directories(kiln_png PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(kiln_png SYSTEM PRIVATE ${STB_INCLUDE_DIR})
