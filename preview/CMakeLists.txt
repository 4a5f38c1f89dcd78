add_library(kiln_preview STATIC
  atlas_picture.cpp
  canvas.cpp
  drawable.cpp
  drawable_picture.cpp
  font_picture.cpp
  paint.cpp
  posed_model.cpp
  preview.cpp
  preview_asset.cpp
  rasterizer.cpp
  sheet.cpp
  sound_picture.cpp
  texels.cpp
  texture_picture.cpp)
target_include_directories(kiln_preview SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(kiln_preview PUBLIC kiln_material kiln_png kiln_sound glm::glm)
kiln_check_includes(kiln_preview)

if(KILN_VIEWER)
  find_package(SDL2 CONFIG REQUIRED)
  kiln_add_program(kiln-view controls.cpp window_main.cpp)
  target_compile_definitions(kiln-view PRIVATE SDL_MAIN_HANDLED)
  target_link_libraries(kiln-view PRIVATE kiln_preview SDL2::SDL2)
endif()
