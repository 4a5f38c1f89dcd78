find_package(SQLite3 REQUIRED)

add_library(kiln_engine STATIC
  build.cpp
  build_steps.cpp
  last_build.cpp
  loaded_project.cpp
  machine_identity.cpp
  project.cpp
  system_services.cpp
  cache/cache.cpp
  cache/cache_entry.cpp
  cache/caching_runner.cpp
  cache/checkout.cpp
  cache/folder_store.cpp
  cache/http_store.cpp
  cache/trim.cpp
  freshness/dirty_check.cpp
  freshness/read_index.cpp
  freshness/record_check.cpp
  freshness/snapshot.cpp
  manifest/manifest.cpp
  manifest/manifest_job.cpp
  manifest/manifest_reader.cpp
  manifest/warning_policy.cpp
  output/clean.cpp
  output/output_folder.cpp
  output/ownership.cpp
  output/pack_writer.cpp
  output/private_folder.cpp
  output/publisher.cpp
  output/reload_notice.cpp
  output/stale_files.cpp
  output/target_folder.cpp
  plan/listed_sources.cpp
  plan/plan.cpp
  plan/plan_conflicts.cpp
  plan/plan_entries.cpp
  plan/task.cpp
  schedule/budgets.cpp
  schedule/failure_report.cpp
  schedule/scheduler.cpp
  schedule/scheduler_failures.cpp
  schedule/scheduler_reopen.cpp
  schedule/shared_runs.cpp
  state/build_state.cpp
  state/sqlite_files.cpp
  state/sqlite_store.cpp
  watch/warm_build.cpp
  watch/watch.cpp
  workers/ready_queue.cpp
  workers/runner.cpp
  workers/worker.cpp
  workers/worker_pool.cpp)
target_link_libraries(kiln_engine PUBLIC kiln_external PRIVATE $<IF:$<TARGET_EXISTS:SQLite3::SQLite3>,SQLite3::SQLite3,SQLite::SQLite3>)
kiln_check_includes(kiln_engine)
get_property(codecs GLOBAL PROPERTY KILN_CODEC_FILES)
list(JOIN codecs "|" codecs)
set_source_files_properties(machine_identity.cpp PROPERTIES COMPILE_DEFINITIONS KILN_CODEC_FILES="${codecs}")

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
