# Lua as C++, like Debian's liblua5.4-c++.
cmake_minimum_required(VERSION 3.25)
project(lua CXX)

file(GLOB sources ${SOURCE}/src/*.c)
list(FILTER sources EXCLUDE REGEX "/luac?\\.c$")
set_source_files_properties(${sources} PROPERTIES LANGUAGE CXX)
add_library(lua5.4-c++ STATIC ${sources})
target_include_directories(lua5.4-c++ PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Debian's luaconf.h includes this, for search paths that Kiln does not use.
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/lua5.4-deb-multiarch.h "")

install(TARGETS lua5.4-c++)
foreach(header lauxlib.h lua.h lua.hpp luaconf.h lualib.h)
  install(FILES ${SOURCE}/src/${header} TYPE INCLUDE)
endforeach()
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/lua5.4-deb-multiarch.h TYPE INCLUDE)
