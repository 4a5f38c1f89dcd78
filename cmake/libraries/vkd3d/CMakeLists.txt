# vkd3d-shader, from the copy in Wine's source. It is under the LGPL, so it stays a shared library.
cmake_minimum_required(VERSION 3.25)
project(vkd3d-shader VERSION 1.14 LANGUAGES C)
find_package(BISON REQUIRED)
find_package(FLEX REQUIRED)

set(vkd3d ${SOURCE}/libs/vkd3d)
set(shader ${vkd3d}/libs/vkd3d-shader)
set(made ${CMAKE_CURRENT_BINARY_DIR})

include(mend.cmake)
file(GLOB sources ${shader}/*.c)
foreach(language hlsl preproc)
  bison_target(${language} ${shader}/${language}.y ${made}/${language}.tab.c
               DEFINES_FILE ${made}/${language}.tab.h)
  flex_target(${language} ${shader}/${language}.l ${made}/${language}.yy.c)
  list(APPEND sources ${BISON_${language}_OUTPUTS} ${FLEX_${language}_OUTPUTS})
endforeach()
file(WRITE ${made}/config.h "#define PACKAGE_VERSION \"${PROJECT_VERSION}\"\n")
file(WRITE ${made}/debug_name.c "const char *const vkd3d_dbg_env_name = \"VKD3D_SHADER_DEBUG\";\n")

add_library(vkd3d-shader SHARED ${sources} ${made}/debug_name.c
            ${vkd3d}/libs/vkd3d-common/debug.c ${vkd3d}/libs/vkd3d-common/memory.c)
target_include_directories(vkd3d-shader PRIVATE
  ${made} ${shader} ${vkd3d}/include ${vkd3d}/include/private ${SOURCE}/include)
target_compile_definitions(vkd3d-shader PRIVATE LIBVKD3D_SHADER_SOURCE WINE_NO_NAMELESS_EXTENSION)
target_compile_options(vkd3d-shader PRIVATE -w -ffile-prefix-map=${SOURCE}=.)  # The same bytes each time.

# The files get the names that vkd3d's own build gives them.
if(WIN32)
  set_target_properties(vkd3d-shader PROPERTIES SUFFIX -1.dll)
  target_compile_definitions(vkd3d-shader PRIVATE __D3DX9MATH_INL__)
else()
  set_target_properties(vkd3d-shader PROPERTIES SUFFIX .so.1 C_VISIBILITY_PRESET hidden)
  target_compile_definitions(vkd3d-shader PRIVATE _GNU_SOURCE HAVE_PTHREAD_H HAVE_DLFCN_H
    HAVE_SYNC_ADD_AND_FETCH HAVE_SYNC_BOOL_COMPARE_AND_SWAP HAVE_ATOMIC_EXCHANGE_N)
  target_include_directories(vkd3d-shader PRIVATE ${SOURCE}/windows)
  target_link_libraries(vkd3d-shader PRIVATE m)
endif()

install(TARGETS vkd3d-shader RUNTIME DESTINATION lib)
file(READ ${vkd3d}/COPYING licence)
file(WRITE ${made}/vkd3d-shader-licence.txt
     "This is vkd3d-shader 1.14 from Wine 10.0, with the changes in Kiln's cmake/libraries/vkd3d.\n\n${licence}")
install(FILES ${made}/vkd3d-shader-licence.txt DESTINATION lib)
