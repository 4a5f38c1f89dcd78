find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_library(kiln_runtime STATIC
  kiln/container.cpp
  kiln/effect.cpp
  kiln/file.cpp
  kiln/file_handle_$<IF:$<PLATFORM_ID:Windows>,windows,posix>.cpp
  kiln/hot_reload.cpp
  kiln/material.cpp
  kiln/mesh.cpp
  kiln/mounts.cpp
  kiln/pack.cpp
  kiln/reflection.cpp
  kiln/result.cpp
  kiln/scan.cpp
  kiln/shader.cpp
  kiln/texture.cpp
  kiln/vertex_layout.cpp)
add_library(kiln::runtime ALIAS kiln_runtime)
target_compile_features(kiln_runtime PUBLIC cxx_std_20)
target_include_directories(kiln_runtime PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(kiln_runtime SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

option(KILN_COMPRESSION "Decode compressed assets, with meshoptimizer and zstd. The tools need it" ON)
if(KILN_COMPRESSION)
  find_package(PkgConfig REQUIRED)
  find_package(meshoptimizer CONFIG REQUIRED)
  pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)
  target_sources(kiln_runtime PRIVATE kiln/compressed_mesh.cpp kiln/mesh_coding.cpp)
  set_source_files_properties(kiln/pack.cpp PROPERTIES COMPILE_DEFINITIONS KILN_COMPRESSION)
  target_link_libraries(kiln_runtime PRIVATE meshoptimizer::meshoptimizer PkgConfig::Zstd)
endif()

if(NOT MSVC)
  target_compile_options(kiln_runtime PRIVATE -fno-exceptions -fno-rtti)
  # MinGW does not align the stack for AVX2 (GCC bug 54412).
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT WIN32)
    target_sources(kiln_runtime PRIVATE kiln/scan_avx2.cpp)
    target_compile_definitions(kiln_runtime PRIVATE KILN_HAS_AVX2_SCAN)
    set_source_files_properties(kiln/scan_avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
  endif()
endif()
