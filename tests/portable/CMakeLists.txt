# These programs need only the runtime, so they are built for every processor. The tests for this machine run them.

add_executable(kiln-tour tour.c tour_drawing.c tour_models.c tour_pages.c)
set_target_properties(kiln-tour PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF)
set(programs kiln-tour)

file(GLOB releases RELATIVE ${PROJECT_SOURCE_DIR}/tests/released CONFIGURE_DEPENDS ../released/*/program.c*)
foreach(source IN LISTS releases)
  string(REGEX REPLACE "/program\\.cpp$" "" name ${source})
  string(REGEX REPLACE "/program\\.c$" "-c" name ${name})
  add_executable(kiln-released-${name} ../released/${source})
  # A release's program is never edited, so it cannot answer a later compiler's warnings.
  set_target_properties(kiln-released-${name} PROPERTIES COMPILE_WARNING_AS_ERROR OFF)
  list(APPEND programs kiln-released-${name})
endforeach()

foreach(program IN LISTS programs)
  target_link_libraries(${program} PRIVATE kiln::runtime)
  if(EMSCRIPTEN)
    target_link_options(${program} PRIVATE -sNODERAWFS -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME)
  endif()
endforeach()
