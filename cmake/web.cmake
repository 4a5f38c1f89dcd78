# Builds WebAssembly with the Emscripten in PATH.
# CMake reads this file again for each check, and asking takes a second.
if(NOT DEFINED ENV{KILN_EMSCRIPTEN_ROOT})
  execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE root OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(ENV{KILN_EMSCRIPTEN_ROOT} ${root})
endif()
include($ENV{KILN_EMSCRIPTEN_ROOT}/cmake/Modules/Platform/Emscripten.cmake)

set(KILN_LIBRARY_PLATFORM web)
include(${CMAKE_CURRENT_LIST_DIR}/cross_libraries.cmake)

# conda-forge's Emscripten comes with a wasm-opt that is too old for it. A link with -O1 does not run that.
set(CMAKE_EXE_LINKER_FLAGS_RELEASE "-O1 -Wno-version-check" CACHE STRING "")
