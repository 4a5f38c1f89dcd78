# Another version of Lua would change what users' scripts mean.
find_package(Lua 5.4 EXACT REQUIRED)
set(Lua_VERSION ${LUA_VERSION_STRING})
add_library(kiln::lua INTERFACE IMPORTED GLOBAL)
target_include_directories(kiln::lua INTERFACE ${LUA_INCLUDE_DIR})
target_link_libraries(kiln::lua INTERFACE ${LUA_LIBRARIES})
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
