find_package(meshoptimizer CONFIG REQUIRED)
if(meshoptimizer_VERSION VERSION_LESS 0.22)
  message(FATAL_ERROR "Kiln's tools need meshoptimizer 0.22 or later, and this is ${meshoptimizer_VERSION}. "
                      "On Debian, run ${PROJECT_SOURCE_DIR}/scripts/libraries host")
endif()
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)
kiln_identify(meshoptimizer Zstd)

# What all builders share.
add_library(kiln_builders STATIC
  asset_type.cpp
  codec_library.cpp
  context.cpp
  inspection.cpp
  job.cpp
  job_record.cpp
  native_writer.cpp
  parts.cpp
  settings.cpp
  targets.cpp
  zstd_frame.cpp)
target_link_libraries(kiln_builders PUBLIC kiln_script PRIVATE PkgConfig::Zstd)
kiln_check_includes(kiln_builders)

add_library(kiln_built_in_types STATIC ${CMAKE_CURRENT_BINARY_DIR}/built_in_types.cpp)

# kiln_add_builder([TYPE CONSTANT...] [USES TARGET...] [LIBRARIES TARGET...] SOURCES FILE...) makes the
# library kiln_FOLDER. Each CONSTANT is an AssetType that it defines, and USES are the other folders that it includes.
function(kiln_add_builder)
  cmake_parse_arguments(PARSE_ARGV 0 its "" "" "TYPE;USES;LIBRARIES;SOURCES")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  add_library(kiln_${name} STATIC ${its_SOURCES})
  target_link_libraries(kiln_${name} PUBLIC kiln_builders ${its_USES} PRIVATE ${its_LIBRARIES})
  kiln_check_includes(kiln_${name})
  if(its_TYPE)
    target_link_libraries(kiln_built_in_types PRIVATE kiln_${name})
    set_property(GLOBAL APPEND PROPERTY KILN_ASSET_TYPES ${its_TYPE})
  endif()
endfunction()

# kiln_load_later(NAME HEADER [PACKAGE]) lets this folder's builder open the library libNAME when a job first needs it,
# by the name that a linked program would ask for, which is in the macro KILN_NAME_FILE. The version of the pkg-config
# PACKAGE, or else the text of the header, becomes part of Kiln's identity.
function(kiln_load_later name header)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  string(TOUPPER ${name} upper)
  find_path(${upper}_INCLUDE_DIR ${header} PATH_SUFFIXES ${ARGN} REQUIRED)
  kiln_find_loaded_library(file ${name})
  target_include_directories(kiln_${folder} SYSTEM PRIVATE ${${upper}_INCLUDE_DIR})
  target_compile_definitions(kiln_${folder} PRIVATE KILN_${upper}_FILE="${file}")
  set_property(GLOBAL APPEND PROPERTY KILN_CODEC_FILES ${file})
  if(ARGN)
    pkg_check_modules(${name} QUIET ${ARGN})
  endif()
  if(NOT ${name}_VERSION)
    file(SHA256 ${${upper}_INCLUDE_DIR}/${header} ${name}_VERSION)
  endif()
  kiln_identify(${name})
endfunction()

# Each comes after those that it uses.
add_subdirectory(file)
add_subdirectory(shader)
add_subdirectory(effect)
add_subdirectory(model)
add_subdirectory(texture)
add_subdirectory(material)
add_subdirectory(mesh)
add_subdirectory(clip)
add_subdirectory(scene_graph)
add_subdirectory(pages)
add_subdirectory(font)
add_subdirectory(atlas)
add_subdirectory(sound)
add_subdirectory(header)
add_subdirectory(external)

get_property(types GLOBAL PROPERTY KILN_ASSET_TYPES)
list(SORT types)
list(JOIN types ", " constants)
list(JOIN types ", &" addresses)
configure_file(built_in_types.cpp.in built_in_types.cpp @ONLY)
