
kiln_add_program(kiln-sample controls.cpp main.cpp scene.cpp stage.cpp world.cpp)
target_link_libraries(kiln-sample PRIVATE kiln_render SDL2::SDL2 glm::glm)

if(CMAKE_CROSSCOMPILING)
  set(KILN_HOST_PROGRAM ${PROJECT_SOURCE_DIR}/build/release/bin/kiln
      CACHE FILEPATH "A kiln that runs on this machine, such as that of the preset release")
  set(cook ${KILN_HOST_PROGRAM})
else()
  set(cook kiln)
endif()
get_property(targets TARGET kiln_render PROPERTY KILN_TARGETS)
list(TRANSFORM targets PREPEND --target=)

# Kiln knows best what is out of date, so this runs in every build.
add_custom_target(kiln-sample-content
  COMMAND ${cook} build ${CMAKE_CURRENT_SOURCE_DIR}/Content ${targets} --out ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
          --header ${CMAKE_CURRENT_BINARY_DIR}/content.hpp
  BYPRODUCTS content.hpp
  COMMENT "Cooking the sample's content"
  VERBATIM)
add_dependencies(kiln-sample kiln-sample-content)
target_include_directories(kiln-sample SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
