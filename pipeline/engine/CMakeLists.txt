find_package(SQLite3 REQUIRED)

add_library(kiln_engine STATIC
  budgets.cpp
  build.cpp
  build_state.cpp
  build_steps.cpp
  failure_report.cpp
  freshness.cpp
  listed_sources.cpp
  loaded_project.cpp
  manifest.cpp
  manifest_job.cpp
  manifest_reader.cpp
  plan.cpp
  project.cpp
  read_index.cpp
  runner.cpp
  scheduler.cpp
  snapshot.cpp
  sqlite_files.cpp
  sqlite_store.cpp
  survey.cpp
  system_services.cpp
  warm_build.cpp
  warning_policy.cpp
  watch.cpp
  worker.cpp
  worker_pool.cpp
  cache/cache.cpp
  cache/cache_entry.cpp
  cache/caching_runner.cpp
  cache/checkout.cpp
  cache/folder_store.cpp
  cache/http_store.cpp
  cache/trim.cpp
  output/clean.cpp
  output/output_folder.cpp
  output/ownership.cpp
  output/pack_writer.cpp
  output/private_folder.cpp
  output/publisher.cpp
  output/reload_notice.cpp
  output/stale_files.cpp
  output/target_folder.cpp)
target_link_libraries(kiln_engine PUBLIC kiln_external PRIVATE SQLite::SQLite3)
kiln_check_includes(kiln_engine)

include(${PROJECT_SOURCE_DIR}/cmake/identity.cmake)
kiln_identity_sources(sources ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/)
get_property(versions GLOBAL PROPERTY KILN_LIBRARY_VERSIONS)
list(JOIN versions "," versions)
add_custom_command(
  OUTPUT identity.cpp
  COMMAND ${CMAKE_COMMAND} -D ROOT=${PROJECT_SOURCE_DIR} -D VERSIONS=${versions}
          -D OUTPUT=identity.cpp -P ${PROJECT_SOURCE_DIR}/cmake/identity.cmake
  DEPENDS ${sources}
  VERBATIM)
target_sources(kiln_engine PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/identity.cpp)
