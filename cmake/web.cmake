# Builds WebAssembly with the Emscripten in PATH.
execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)

set(KILN_LIBRARY_PLATFORM web)
include(${CMAKE_CURRENT_LIST_DIR}/cross_libraries.cmake)
