find_package(CLI11 CONFIG REQUIRED)

kiln_add_program(kiln
  annotations.cpp
  build.cpp
  built_file.cpp
  cache.cpp
  clean.cpp
  commands.cpp
  completion.cpp
  cook.cpp
  diagnostic_output.cpp
  dump.cpp
  graph.cpp
  header_file.cpp
  hex_view.cpp
  init.cpp
  inspect.cpp
  job_flags.cpp
  main.cpp
  manual_page.cpp
  pack.cpp
  pack_listing.cpp
  progress.cpp
  project_flags.cpp
  reference.cpp
  replay.cpp
  report.cpp
  report_data.cpp
  setting_tables.cpp
  trace.cpp
  verify.cpp
  view.cpp
  view_project.cpp
  view_window.cpp
  watch.cpp
  why.cpp)
target_link_libraries(kiln PRIVATE kiln_engine kiln_header kiln_mesh kiln_preview CLI11::CLI11)
kiln_check_includes(kiln)
kiln_embed(kiln report_page/page.html reportPage)
kiln_embed(kiln report_page/style.css reportStyle)
kiln_embed(kiln report_page/treemap.js treemapScript)
kiln_embed(kiln report_page/table.js tableScript)
kiln_embed(kiln report_page/report.js reportScript)
if(KILN_VIEWER)
  add_dependencies(kiln kiln-view)
endif()
set_source_files_properties(main.cpp manual_page.cpp PROPERTIES COMPILE_DEFINITIONS KILN_VERSION="${PROJECT_VERSION}")
add_executable(kiln::kiln ALIAS kiln)

set(starter ${PROJECT_SOURCE_DIR}/examples/minimal/Content)
kiln_embed(kiln ${starter}/AssetsToBuild.lua starterManifest)
kiln_embed(kiln ${starter}/Effects/spin.effect starterEffect)
kiln_embed(kiln ${starter}/Meshes/pyramid.mesh starterMesh)
kiln_embed(kiln ${starter}/Shaders/spin.frag starterFragmentShader)
kiln_embed(kiln ${starter}/Shaders/spin.vert starterVertexShader)
kiln_embed(kiln source_annotations.lua sourceAnnotations)

# kiln loads these from beside itself, or from lib/kiln once it is installed. Each goes with its licence.
include(${PROJECT_SOURCE_DIR}/cmake/library_folder.cmake)
set(built ${KILN_LIBRARY_FOLDER}/${KILN_LIBRARY_PLATFORM}/lib)
file(GLOB shipped CONFIGURE_DEPENDS ${built}/libvkd3d-shader*1* ${built}/libassimp*.dll ${built}/libcurl*.dll
     ${built}/*-licence.txt)
set_target_properties(kiln PROPERTIES KILN_SHIPPED_FILES "${shipped}" LINK_DEPENDS "${shipped}")
if(shipped)
  add_custom_command(TARGET kiln POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${shipped} $<TARGET_FILE_DIR:kiln> VERBATIM)
endif()

if(NOT WIN32)
  configure_file(kiln-slurm ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/kiln-slurm COPYONLY)
endif()
