cmake_minimum_required(VERSION 3.25)
project(dancer C)

find_package(kiln REQUIRED)
find_package(SDL2 REQUIRED)
find_package(OpenGL REQUIRED)

add_executable(dancer main.c)
set_target_properties(dancer PROPERTIES C_STANDARD 99)
target_link_libraries(dancer PRIVATE kiln::runtime SDL2::SDL2 OpenGL::GL)
kiln_add_assets(dancer MANIFEST Content/AssetsToBuild.lua TARGETS opengl HEADER assets.h HEADER_LANGUAGE C)
