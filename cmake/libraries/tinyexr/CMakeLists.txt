# TinyEXR as a shared library, with zlib in place of the inflater that Debian takes out.
cmake_minimum_required(VERSION 3.25)
project(tinyexr LANGUAGES CXX)

file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/code.cpp "#include <zlib.h>\n#define TINYEXR_IMPLEMENTATION\n#include <tinyexr.h>\n")
add_library(tinyexr SHARED ${CMAKE_CURRENT_BINARY_DIR}/code.cpp)
target_include_directories(tinyexr PRIVATE ${SOURCE})
target_compile_definitions(tinyexr PRIVATE TINYEXR_USE_MINIZ=0)
target_compile_options(tinyexr PRIVATE -w)
target_link_libraries(tinyexr PRIVATE $<$<BOOL:${MINGW}>:-static> z)

install(TARGETS tinyexr RUNTIME DESTINATION lib)
install(FILES ${SOURCE}/tinyexr.h DESTINATION include)
