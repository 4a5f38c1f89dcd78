find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_library(kiln_runtime STATIC
  kiln/c/errors.cpp
  kiln/c/files.cpp
  kiln/c/materials.cpp
  kiln/c/meshes.cpp
  kiln/c/models.cpp
  kiln/c/pages.cpp
  kiln/c/poses.cpp
  kiln/c/shaders.cpp
  kiln/c/sounds.cpp
  kiln/internal/characters.cpp
  kiln/internal/file_handle_$<IF:$<PLATFORM_ID:Windows>,windows,posix>.cpp
  kiln/internal/posing.cpp
  kiln/internal/scan.cpp
  source/atlas.cpp
  source/clip.cpp
  source/container.cpp
  source/effect.cpp
  source/file.cpp
  source/font.cpp
  source/hot_reload.cpp
  source/material.cpp
  source/mesh.cpp
  source/model.cpp
  source/morph.cpp
  source/mounts.cpp
  source/pack.cpp
  source/pose.cpp
  source/reflection.cpp
  source/result.cpp
  source/shader.cpp
  source/sound.cpp
  source/text.cpp
  source/texture.cpp
  source/vertex_layout.cpp)
add_library(kiln::runtime ALIAS kiln_runtime)
target_compile_features(kiln_runtime PUBLIC cxx_std_20)
# A game may be a shared library.
set_target_properties(kiln_runtime PROPERTIES EXPORT_NAME runtime POSITION_INDEPENDENT_CODE ON)
target_sources(kiln_runtime PUBLIC FILE_SET HEADERS FILES
  kiln/atlas.hpp
  kiln/clip.hpp
  kiln/compressed_mesh.hpp
  kiln/container.hpp
  kiln/effect.hpp
  kiln/file.hpp
  kiln/font.hpp
  kiln/format.hpp
  kiln/hot_reload.hpp
  kiln/kiln.h
  kiln/material.hpp
  kiln/mesh.hpp
  kiln/model.hpp
  kiln/morph.hpp
  kiln/mounts.hpp
  kiln/pack.hpp
  kiln/page.hpp
  kiln/pose.hpp
  kiln/reflection.hpp
  kiln/render_state.hpp
  kiln/result.hpp
  kiln/shader.hpp
  kiln/sound.hpp
  kiln/text.hpp
  kiln/texture.hpp
  kiln/vertex_layout.hpp)
target_include_directories(kiln_runtime SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

if(KILN_COMPRESSION)
  include(${PROJECT_SOURCE_DIR}/cmake/package/decoders.cmake)
  find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
  target_include_directories(kiln_runtime SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR})
  target_sources(kiln_runtime PRIVATE source/compressed_mesh.cpp kiln/internal/mesh_coding.cpp)
  set_source_files_properties(source/pack.cpp PROPERTIES COMPILE_DEFINITIONS KILN_COMPRESSION)
  target_link_libraries(kiln_runtime PRIVATE meshoptimizer::meshoptimizer kiln::zstd)
else()
  target_sources(kiln_runtime PRIVATE kiln/internal/no_compression.cpp)
endif()

if(NOT MSVC)
  target_compile_options(kiln_runtime PRIVATE -fno-exceptions -fno-rtti $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
  # MinGW does not align the stack for AVX2 (GCC bug 54412).
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT WIN32)
    set(avx2_sources kiln/internal/posing_avx2.cpp kiln/internal/scan_avx2.cpp)
    target_sources(kiln_runtime PRIVATE ${avx2_sources})
    target_compile_definitions(kiln_runtime PRIVATE KILN_HAS_AVX2)
    set_source_files_properties(${avx2_sources} PROPERTIES COMPILE_OPTIONS -mavx2)
  endif()
endif()

kiln_check_includes(kiln_runtime)

get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries AND NOT EMSCRIPTEN)
  include(shared.cmake)
endif()
