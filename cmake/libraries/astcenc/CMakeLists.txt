# astcenc as one shared library under the name that Debian gives it, with no instructions that a processor may lack.
cmake_minimum_required(VERSION 3.25)
project(astcenc LANGUAGES CXX)

file(GLOB sources ${SOURCE}/Source/astcenc_*.cpp)
add_library(astcenc SHARED ${sources})
target_compile_definitions(astcenc PRIVATE ASTCENC_DYNAMIC_LIBRARY)
target_compile_options(astcenc PRIVATE -w -ffp-contract=off)

install(TARGETS astcenc RUNTIME DESTINATION lib)
install(FILES ${SOURCE}/Source/astcenc.h DESTINATION include)
install(FILES ${SOURCE}/LICENSE.txt DESTINATION lib RENAME astcenc-licence.txt)
