find_package(glm CONFIG REQUIRED GLOBAL)
find_package(SDL2 CONFIG REQUIRED GLOBAL)

add_library(kiln_render STATIC assets.cpp game.cpp mesh.cpp png.cpp renderer.cpp window.cpp)
target_include_directories(kiln_render PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(kiln_render PUBLIC kiln::runtime glm::glm PRIVATE kiln_png SDL2::SDL2)

set(opengl_sources
  opengl/gl_effect.cpp
  opengl/gl_mesh.cpp
  opengl/gl_program.cpp
  opengl/gl_renderer.cpp
  opengl/gl_state.cpp
  opengl/gl_texture.cpp
  opengl/window_surface.cpp)

# KILN_TARGETS is for a game's build: the targets whose files this renderer takes.
if(WIN32)
  target_sources(kiln_render PRIVATE
    d3d11/d3d_compute.cpp
    d3d11/d3d_effect.cpp
    d3d11/d3d_mesh.cpp
    d3d11/d3d_renderer.cpp
    d3d11/d3d_state.cpp
    d3d11/d3d_texture.cpp
    d3d11/swap_chain.cpp)
  target_link_libraries(kiln_render PRIVATE d3d11 dxgi)
  set_property(TARGET kiln_render PROPERTY KILN_TARGETS d3d11)
elseif(EMSCRIPTEN)
  target_sources(kiln_render PRIVATE ${opengl_sources})
  target_compile_options(kiln_render PUBLIC -fwasm-exceptions)
  target_link_options(kiln_render PUBLIC -fwasm-exceptions -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS)
  set_property(TARGET kiln_render PROPERTY KILN_TARGETS gles)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(Epoxy REQUIRED IMPORTED_TARGET epoxy)
  target_sources(kiln_render PRIVATE
    ${opengl_sources}
    opengl/offscreen_surface.cpp
    vulkan/device.cpp
    vulkan/frame_memory.cpp
    vulkan/swap_chain.cpp
    vulkan/vk_compute.cpp
    vulkan/vk_effect.cpp
    vulkan/vk_renderer.cpp
    vulkan/vk_state.cpp
    vulkan/vk_texture.cpp)
  # Only Vulkan's headers are needed, since its loader is opened at run time.
  find_path(VULKAN_INCLUDE_DIR vulkan/vulkan_raii.hpp REQUIRED)
  target_include_directories(kiln_render SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR})
  target_link_libraries(kiln_render PRIVATE PkgConfig::Epoxy ${CMAKE_DL_LIBS})
  set_property(TARGET kiln_render PROPERTY KILN_TARGETS opengl gles vulkan)
endif()

kiln_check_includes(kiln_render)
