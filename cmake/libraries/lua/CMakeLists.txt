# Lua has no CMake file of its own.
cmake_minimum_required(VERSION 3.25)
project(lua C)

file(GLOB sources ${SOURCE}/src/*.c)
list(FILTER sources EXCLUDE REGEX "/luac?\\.c$")
add_library(lua5.4 STATIC ${sources})
target_include_directories(lua5.4 PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Debian's luaconf.h includes this, for search paths that Kiln does not use.
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/lua5.4-deb-multiarch.h "")

install(TARGETS lua5.4)
foreach(header lauxlib.h lua.h lua.hpp luaconf.h lualib.h)
  install(FILES ${SOURCE}/src/${header} TYPE INCLUDE)
endforeach()
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/lua5.4-deb-multiarch.h TYPE INCLUDE)
