find_package(ZLIB REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
# Linked statically, these two do not slow the start of the program.
find_path(PNG_INCLUDE_DIR png.h REQUIRED)
find_library(KILN_PNG_LIBRARY NAMES libpng16.a png16 REQUIRED)
# stb has no versions, so its text stands for one. So it does for the other libraries here.
file(SHA256 ${STB_INCLUDE_DIR}/stb_image.h stb_image_VERSION)
kiln_identify(stb_image)

kiln_add_builder(TYPE textureType
  USES kiln_model
  LIBRARIES meshoptimizer::meshoptimizer PkgConfig::Zstd ${KILN_PNG_LIBRARY} ZLIB::ZLIB
  SOURCES
    model_textures.cpp
    texture_builder.cpp
    texture_inspector.cpp
    texture_levels.cpp
    texture_plan.cpp
    texture_settings.cpp
    texture_sources.cpp
    blocks/bc1_format.cpp
    blocks/bc6h_format.cpp
    blocks/bc6h_search.cpp
    blocks/bc7_format.cpp
    blocks/block_decoder.cpp
    blocks/block_loops.cpp
    blocks/etc2/etc2_decoder.cpp
    read/bmp_runs.cpp
    read/dds_reader.cpp
    read/encoded_source.cpp
    read/exif.cpp
    read/exr_reader.cpp
    read/image.cpp
    read/image_reader.cpp
    read/ktx2_reader.cpp
    read/png_reader.cpp
    read/raster.cpp
    read/stb.cpp
    read/stb_reader.cpp
    read/tga_reader.cpp
    read/tiff_reader.cpp
    read/webp_reader.cpp
    shape/cube.cpp
    shape/mips.cpp
    shape/packed_image.cpp
    shape/picture.cpp
    shape/prefilter.cpp
    write/dds_header.cpp
    write/ktx2_header.cpp
    write/texture_encoder.cpp
    write/texture_file.cpp)
target_include_directories(kiln_texture SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${PNG_INCLUDE_DIR})

# Few systems package these two encoders. Without one, only a texture that needs it fails.
find_path(ASTCENC_INCLUDE_DIR astcenc.h)
if(ASTCENC_INCLUDE_DIR)
  target_sources(kiln_texture PRIVATE blocks/astc/astc.cpp)
  kiln_load_later(astcenc astcenc.h)
else()
  message(WARNING "astcenc.h is missing, so this Kiln will neither read nor write ASTC")
  target_sources(kiln_texture PRIVATE blocks/astc/no_astc.cpp)
endif()
find_path(ETC2COMP_INCLUDE_DIR etc2comp/EtcImage.h)
find_library(KILN_ETC2COMP_LIBRARY etc2comp)
if(ETC2COMP_INCLUDE_DIR AND KILN_ETC2COMP_LIBRARY)
  target_sources(kiln_texture PRIVATE blocks/etc2/etc2_encoder.cpp)
  target_include_directories(kiln_texture SYSTEM PRIVATE ${ETC2COMP_INCLUDE_DIR})
  target_link_libraries(kiln_texture PRIVATE ${KILN_ETC2COMP_LIBRARY})
  file(SHA256 ${ETC2COMP_INCLUDE_DIR}/etc2comp/EtcImage.h etc2comp_VERSION)
  kiln_identify(etc2comp)
else()
  message(WARNING "Etc2Comp is missing, so this Kiln will not write ETC2. scripts/libraries builds it")
  target_sources(kiln_texture PRIVATE blocks/etc2/no_etc2_encoder.cpp)
endif()

kiln_load_later(tiff tiffio.h)
kiln_load_later(tinyexr tinyexr.h)
kiln_load_later(webp webp/decode.h)

# The block encoders are compiled again for each width of vector.
if(NOT MSVC)
  set(speed $<$<NOT:$<CONFIG:Debug>>:-O3> -fno-math-errno -fno-trapping-math)
  set_source_files_properties(blocks/bc6h_search.cpp blocks/bc7_format.cpp shape/picture.cpp write/texture_encoder.cpp
                              PROPERTIES COMPILE_OPTIONS "${speed}")
  target_sources(kiln_texture PRIVATE blocks/block_loops_4.cpp)
  set_source_files_properties(blocks/block_loops_4.cpp PROPERTIES COMPILE_OPTIONS "${speed};-DKILN_LANE_COUNT=4")
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    # MinGW does not align the stack for AVX2 (GCC bug 54412), so the assembler must not count on that.
    set(avx2 -mavx2 $<$<BOOL:${MINGW}>:-Wa$<COMMA>-muse-unaligned-vector-move>)
    target_sources(kiln_texture PRIVATE blocks/block_loops_8.cpp)
    target_compile_definitions(kiln_texture PRIVATE KILN_HAS_AVX2)
    set_source_files_properties(blocks/block_loops_8.cpp PROPERTIES COMPILE_OPTIONS "${speed};${avx2};-DKILN_LANE_COUNT=8")
  endif()
endif()
