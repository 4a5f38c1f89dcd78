find_package(CLI11 CONFIG REQUIRED)

kiln_add_program(kiln
  build.cpp
  built_file.cpp
  clean.cpp
  cook.cpp
  diagnostic_output.cpp
  dump.cpp
  graph.cpp
  header_file.cpp
  hex_view.cpp
  inspect.cpp
  main.cpp
  progress.cpp
  project_flags.cpp
  replay.cpp
  verify.cpp
  why.cpp)
target_link_libraries(kiln PRIVATE kiln_engine CLI11::CLI11)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS KILN_VERSION="${PROJECT_VERSION}")
install(TARGETS kiln)

# kiln loads its HLSL compiler from beside itself, or from lib/kiln once it is installed.
include(${PROJECT_SOURCE_DIR}/cmake/library_folder.cmake)
find_file(KILN_VKD3D NAMES libvkd3d-shader.so.1 libvkd3d-shader-1.dll
  PATHS ${KILN_LIBRARY_FOLDER}/${KILN_LIBRARY_PLATFORM}/lib NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
  DOC "The vkd3d-shader to ship with kiln")
if(EXISTS ${KILN_VKD3D})
  cmake_path(REPLACE_FILENAME KILN_VKD3D vkd3d-shader-licence.txt OUTPUT_VARIABLE licence)
  foreach(file ${KILN_VKD3D} ${licence})
    cmake_path(GET file FILENAME name)
    configure_file(${file} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name} COPYONLY)
    install(FILES ${file} DESTINATION lib/kiln)
  endforeach()
endif()
