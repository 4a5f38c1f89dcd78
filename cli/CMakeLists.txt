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
  output_file.cpp
  pack.cpp
  pack_listing.cpp
  progress.cpp
  project_flags.cpp
  replay.cpp
  report.cpp
  report_data.cpp
  trace.cpp
  verify.cpp
  view.cpp
  view_project.cpp
  view_window.cpp
  watch.cpp
  why.cpp)
target_link_libraries(kiln PRIVATE kiln_engine kiln_preview CLI11::CLI11)
kiln_embed(kiln report_page/page.html reportPage)
kiln_embed(kiln report_page/style.css reportStyle)
kiln_embed(kiln report_page/treemap.js treemapScript)
kiln_embed(kiln report_page/table.js tableScript)
kiln_embed(kiln report_page/report.js reportScript)
if(KILN_VIEWER)
  add_dependencies(kiln kiln-view)
endif()
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS KILN_VERSION="${PROJECT_VERSION}")
install(TARGETS kiln)

# kiln loads these from beside itself, or from lib/kiln once it is installed. Each goes with its licence.
include(${PROJECT_SOURCE_DIR}/cmake/library_folder.cmake)
set(built ${KILN_LIBRARY_FOLDER}/${KILN_LIBRARY_PLATFORM}/lib)
file(GLOB shipped CONFIGURE_DEPENDS ${built}/libvkd3d-shader*1* ${built}/libassimp*.dll ${built}/*-licence.txt)
foreach(file IN LISTS shipped)
  cmake_path(GET file FILENAME name)
  configure_file(${file} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name} COPYONLY)
  install(FILES ${file} DESTINATION lib/kiln)
endforeach()
