# Draco's decoder alone. Its own build also makes the encoder and the tools, which takes several times as long.
cmake_minimum_required(VERSION 3.25)
project(draco LANGUAGES CXX)

set(code ${SOURCE}/src/draco)
file(GLOB_RECURSE sources ${code}/attributes/*.cc ${code}/compression/*.cc ${code}/core/*.cc ${code}/mesh/*.cc
     ${code}/material/*.cc ${code}/metadata/*.cc ${code}/point_cloud/*.cc ${code}/texture/*.cc)
list(FILTER sources EXCLUDE REGEX "_test|expert_encode|/encode\\.cc|_builder|mesh_(are|clean|split|strip|utils)|(material|texture)_utils")
list(FILTER sources EXCLUDE REGEX "/(compression|metadata)/.*encod[^/]*$")

add_library(draco STATIC ${sources})
target_include_directories(draco PRIVATE ${SOURCE}/src ${CMAKE_CURRENT_BINARY_DIR}/features)
target_compile_options(draco PRIVATE -w -O1)
file(COPY /usr/include/draco/draco_features.h DESTINATION features/draco)

install(TARGETS draco)
install(DIRECTORY /usr/include/draco DESTINATION include)
