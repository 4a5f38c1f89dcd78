# Etc2Comp, the ETC2 encoder, from the copy in Godot's source.
cmake_minimum_required(VERSION 3.25)
project(etc2comp LANGUAGES CXX)

file(GLOB sources ${SOURCE}/etc2comp/*.cpp)
list(FILTER sources EXCLUDE REGEX "/Etc(File|FileHeader|Filter|)\\.cpp$")
add_library(etc2comp STATIC ${sources})
target_compile_options(etc2comp PRIVATE -w -ffp-contract=off)
set_target_properties(etc2comp PROPERTIES POSITION_INDEPENDENT_CODE ON)

install(TARGETS etc2comp)
install(DIRECTORY ${SOURCE}/etc2comp DESTINATION include FILES_MATCHING PATTERN *.h PATTERN patches EXCLUDE)
install(FILES ${SOURCE}/etc2comp/LICENSE DESTINATION lib RENAME etc2comp-licence.txt)
