cmake_minimum_required(VERSION 3.25)
project(minimal CXX)

find_package(kiln REQUIRED)
find_package(SDL2 REQUIRED)
find_package(OpenGL REQUIRED)

add_executable(minimal main.cpp)
target_link_libraries(minimal PRIVATE kiln::runtime SDL2::SDL2 OpenGL::GL)
kiln_add_assets(minimal MANIFEST Content/AssetsToBuild.lua TARGETS opengl HEADER assets.hpp)
