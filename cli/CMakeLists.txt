find_package(CLI11 CONFIG REQUIRED)

add_executable(kiln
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
