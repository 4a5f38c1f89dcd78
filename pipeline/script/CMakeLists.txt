# CMake's own module for Lua insists on finding libm, which it cannot do for every compiler.
find_path(LUA_INCLUDE_DIR lua.hpp PATH_SUFFIXES lua5.4 lua54 lua-5.4 lua REQUIRED)
find_library(LUA_LIBRARY NAMES lua5.4 lua54 lua-5.4 lua REQUIRED)
file(STRINGS ${LUA_INCLUDE_DIR}/lua.h Lua_VERSION REGEX "^#define LUA_VERSION_(MAJOR|MINOR|RELEASE)(_N)?[ \t]+\"?[0-9]")
list(TRANSFORM Lua_VERSION REPLACE "[^0-9]" "")
list(JOIN Lua_VERSION . Lua_VERSION)
if(NOT Lua_VERSION MATCHES "^5\\.4\\.")
  message(FATAL_ERROR "Kiln needs Lua 5.4, since another would change what scripts mean. ${LUA_INCLUDE_DIR} has ${Lua_VERSION}")
endif()
add_library(kiln::lua INTERFACE IMPORTED GLOBAL)
target_include_directories(kiln::lua INTERFACE ${LUA_INCLUDE_DIR})
target_link_libraries(kiln::lua INTERFACE ${LUA_LIBRARY})
find_package(FastFloat CONFIG REQUIRED)
kiln_identify(Lua FastFloat)

add_library(kiln_script STATIC
  document.cpp
  evaluate.cpp
  fields.cpp
  json_reader.cpp
  literal_reader.cpp
  lua_errors.cpp
  lua_state.cpp
  lua_values.cpp
  outline.cpp
  sandbox.cpp
  tokens.cpp)
kiln_embed(kiln_script prelude.lua preludeLua)
target_link_libraries(kiln_script
  PUBLIC kiln_base
  PRIVATE kiln::lua FastFloat::fast_float nlohmann_json::nlohmann_json)

kiln_check_includes(kiln_script)
