# How all of Kiln's own code is compiled.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)  # Where a preset asks for it, a target is one unit.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(MSVC)
  # CMake's own /EHsc says that no C function throws, but Lua's handler for panics does.
  add_compile_options(/W4 /utf-8 /EHc- /Zc:preprocessor /bigobj)
else()
  # Fused multiply-adds would make cooked bytes depend on the processor.
  add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion
                      -Wno-missing-field-initializers -ffp-contract=off)
  if(NOT CMAKE_UNITY_BUILD)
    add_compile_options(-Wshadow)  # In one unit, a file's names would shadow another's.
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)  # It takes the included sources for headers.
  endif()
endif()
if(WIN32)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
  add_compile_options(-Wno-restrict)  # It misfires on "text" + std::string (GCC bug 105329).
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  # It fires for any function that takes a temporary and returns a reference to something else.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-dangling-reference>)
endif()

find_program(KILN_CCACHE ccache)
if(KILN_CCACHE AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Relative paths let one checkout reuse what another has compiled.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${KILN_CCACHE})
endif()

# Like add_executable. On Windows the program gets UTF-8 arguments and as much stack as on Linux.
function(kiln_add_program name)
  add_executable(${name} ${ARGN})
  set(manifest ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows/utf8)
  if(MSVC)
    target_sources(${name} PRIVATE ${manifest}.manifest)
    target_link_options(${name} PRIVATE /STACK:0x800000)
  elseif(WIN32)
    target_sources(${name} PRIVATE ${manifest}.rc)
    target_link_options(${name} PRIVATE LINKER:--stack,0x800000)
  endif()
endfunction()
