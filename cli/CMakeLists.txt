find_package(CLI11 CONFIG REQUIRED)

kiln_add_program(kiln
  commands.cpp
  main.cpp
  commands/build.cpp
  commands/cache.cpp
  commands/clean.cpp
  commands/cook.cpp
  commands/dump.cpp
  commands/graph.cpp
  commands/init.cpp
  commands/inspect.cpp
  commands/pack.cpp
  commands/pose.cpp
  commands/reference.cpp
  commands/replay.cpp
  commands/report.cpp
  commands/verify.cpp
  commands/view.cpp
  commands/watch.cpp
  commands/why.cpp
  flags/built_file.cpp
  flags/job_flags.cpp
  flags/project_flags.cpp
  printing/diagnostic_output.cpp
  printing/header_file.cpp
  printing/hex_view.cpp
  printing/pack_listing.cpp
  printing/posed_obj.cpp
  printing/progress.cpp
  printing/trace.cpp
  reference/annotations.cpp
  reference/completion.cpp
  reference/manual_page.cpp
  reference/setting_tables.cpp
  report/report_data.cpp
  viewing/view_project.cpp
  viewing/view_window.cpp)
target_link_libraries(kiln PRIVATE kiln_engine kiln_header kiln_preview kiln_scene_graph CLI11::CLI11)
kiln_check_includes(kiln)
kiln_embed(kiln report/page.html reportPage)
kiln_embed(kiln report/style.css reportStyle)
kiln_embed(kiln report/treemap.js treemapScript)
kiln_embed(kiln report/table.js tableScript)
kiln_embed(kiln report/report.js reportScript)
if(KILN_VIEWER)
  add_dependencies(kiln kiln-view)
endif()
set_source_files_properties(main.cpp reference/manual_page.cpp PROPERTIES COMPILE_DEFINITIONS KILN_VERSION="${PROJECT_VERSION}")
add_executable(kiln::kiln ALIAS kiln)

set(starter ${PROJECT_SOURCE_DIR}/examples/minimal/Content)
kiln_embed(kiln ${starter}/AssetsToBuild.lua starterManifest)
kiln_embed(kiln ${starter}/Effects/spin.effect starterEffect)
kiln_embed(kiln ${starter}/Meshes/pyramid.mesh starterMesh)
kiln_embed(kiln ${starter}/Shaders/spin.frag starterFragmentShader)
kiln_embed(kiln ${starter}/Shaders/spin.vert starterVertexShader)
kiln_embed(kiln reference/source_annotations.lua sourceAnnotations)

# kiln loads these from beside itself, or from lib/kiln once it is installed. Each goes with its licence.
set(built ${KILN_LIBRARY_FOLDER}/lib)
get_property(codecs GLOBAL PROPERTY KILN_CODEC_FILES)
list(TRANSFORM codecs PREPEND ${built}/)
file(GLOB shipped CONFIGURE_DEPENDS ${codecs} ${built}/libvkd3d-shader*1* ${built}/libcurl*.dll ${built}/*-licence.txt)
set_target_properties(kiln PROPERTIES KILN_SHIPPED_FILES "${shipped}" LINK_DEPENDS "${shipped}")
if(shipped)
  add_custom_command(TARGET kiln POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${shipped} $<TARGET_FILE_DIR:kiln> VERBATIM)
endif()

if(NOT WIN32)
  configure_file(kiln-slurm ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/kiln-slurm COPYONLY)
endif()
