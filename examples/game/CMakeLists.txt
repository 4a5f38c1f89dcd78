find_package(glm CONFIG REQUIRED)

add_executable(kiln-sample controls.cpp main.cpp scene.cpp world.cpp)
target_link_libraries(kiln-sample PRIVATE kiln_render SDL2::SDL2 glm::glm)

# Kiln knows best what is out of date, so this runs in every build.
add_custom_target(kiln-sample-content
  COMMAND kiln build ${CMAKE_CURRENT_SOURCE_DIR}/Content --out $<TARGET_FILE_DIR:kiln>
          --header ${CMAKE_CURRENT_BINARY_DIR}/content.hpp
  BYPRODUCTS content.hpp
  COMMENT "Cooking the sample's content"
  VERBATIM)
add_dependencies(kiln-sample kiln-sample-content)
target_include_directories(kiln-sample PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
