add_subdirectory(walk)
if(EMSCRIPTEN)
  return()
endif()
add_subdirectory(game)

# These are projects of their own, so find_package must be content with what is built here.
if(KILN_TESTS AND NOT WIN32)
  file(CONFIGURE OUTPUT ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/kiln-config.cmake CONTENT "")
  unset(CMAKE_RUNTIME_OUTPUT_DIRECTORY)
  add_subdirectory(builder)
  add_subdirectory(c)
  add_subdirectory(minimal)
endif()
