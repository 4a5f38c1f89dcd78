# SDL for Emscripten, with the configuration that SDL ships for it. Its own CMake file would find the same by
# linking 300 programs, which takes ten minutes.
cmake_minimum_required(VERSION 3.25)
project(SDL2 C)

set(patterns . atomic audio audio/disk audio/dummy audio/emscripten cpuinfo events file filesystem/emscripten haptic haptic/dummy hidapi
  joystick joystick/emscripten libm loadso/dlopen locale locale/emscripten misc misc/emscripten power power/emscripten render render/opengles2
  render/software sensor sensor/dummy stdlib thread thread/generic timer timer/unix video video/dummy video/emscripten video/yuv2rgb)
list(TRANSFORM patterns REPLACE "(.+)" ${SOURCE}/src/\\1/*.c)
file(GLOB sources ${patterns})
add_library(SDL2 STATIC ${sources})
target_compile_options(SDL2 PRIVATE -w)
# The headers come before Emscripten's own, which are those of SDL 1.
target_include_directories(SDL2 PUBLIC $<BUILD_INTERFACE:${SOURCE}/include> $<INSTALL_INTERFACE:include/SDL2>)

install(TARGETS SDL2 EXPORT SDL2Config)
install(EXPORT SDL2Config NAMESPACE SDL2:: DESTINATION lib/cmake/SDL2)
install(DIRECTORY ${SOURCE}/include/ DESTINATION include/SDL2)
