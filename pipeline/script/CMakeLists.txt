# Lua's C++ build raises its errors as exceptions, so they run our destructors.
pkg_search_module(Lua REQUIRED IMPORTED_TARGET GLOBAL lua5.4-c++ lua-5.4-c++ lua54-c++ lua++)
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
  PRIVATE PkgConfig::Lua FastFloat::fast_float nlohmann_json::nlohmann_json)

kiln_check_includes(kiln_script)
