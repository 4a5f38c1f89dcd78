cmake_minimum_required(VERSION 3.25)
project(builder CXX)

find_package(kiln REQUIRED)

add_executable(level-builder level_builder.cpp)
target_compile_features(level-builder PRIVATE cxx_std_20)

add_executable(dungeon dungeon.cpp)
target_link_libraries(dungeon PRIVATE kiln::runtime)
kiln_add_assets(dungeon MANIFEST Content/AssetsToBuild.lua TARGETS opengl BUILDERS level-builder)
