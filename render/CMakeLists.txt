find_package(PkgConfig REQUIRED)
find_package(SDL2 CONFIG REQUIRED GLOBAL)
pkg_check_modules(Epoxy REQUIRED IMPORTED_TARGET epoxy)
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

add_library(kiln_render STATIC
  assets.cpp
  png.cpp
  window.cpp
  opengl/gl_effect.cpp
  opengl/gl_mesh.cpp
  opengl/gl_renderer.cpp
  opengl/offscreen_surface.cpp
  opengl/window_surface.cpp)
target_include_directories(kiln_render PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(kiln_render SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(kiln_render PUBLIC kiln::runtime PRIVATE SDL2::SDL2 PkgConfig::Epoxy)
