find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
# stb has no versions, so its text stands for one.
foreach(part image dxt)
  file(SHA256 ${STB_INCLUDE_DIR}/stb_${part}.h stb_${part}_VERSION)
endforeach()
kiln_identify(stb_image stb_dxt)

kiln_add_builder(TYPE textureType
  USES kiln_model
  LIBRARIES meshoptimizer::meshoptimizer
  SOURCES
    blocks.cpp
    model_textures.cpp
    texture_builder.cpp
    texture_inspector.cpp
    texture_plan.cpp
    texture_settings.cpp
    read/bmp_runs.cpp
    read/exif.cpp
    read/image_reader.cpp
    read/stb.cpp
    read/tga.cpp
    shape/mips.cpp
    shape/packed_image.cpp
    shape/picture.cpp
    write/texture_encoder.cpp)
target_include_directories(kiln_texture SYSTEM PRIVATE ${STB_INCLUDE_DIR})
