add_library(kiln_engine STATIC
  build.cpp
  manifest.cpp
  manifest_reader.cpp
  plan.cpp
  project.cpp
  warning_policy.cpp)
target_link_libraries(kiln_engine PUBLIC kiln_builders)
