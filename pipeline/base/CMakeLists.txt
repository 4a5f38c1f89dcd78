pkg_check_modules(Libuv REQUIRED IMPORTED_TARGET libuv)

add_library(kiln_base STATIC
  byte_size.cpp
  diagnostic.cpp
  disk.cpp
  event_loop.cpp
  fact.cpp
  file_lock.cpp
  hash.cpp
  large_file.cpp
  memory.cpp
  parallel.cpp
  path.cpp
  process.cpp
  saves.cpp
  scratch_folder.cpp
  shared_library.cpp
  source_file.cpp
  source_tree.cpp
  spelling.cpp
  system.cpp
  system_disk.cpp
  text.cpp
  uri.cpp
  watchdog.cpp)
target_include_directories(kiln_base PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(kiln_base SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(kiln_base
  PUBLIC kiln::runtime fmt::fmt
  PRIVATE PkgConfig::Libuv Threads::Threads nlohmann_json::nlohmann_json)
if(WIN32)
  target_sources(kiln_base PRIVATE folder_watcher_windows.cpp host_windows.cpp)
else()
  target_sources(kiln_base PRIVATE folder_watcher_linux.cpp host_posix.cpp)
  set_source_files_properties(host_posix.cpp PROPERTIES
    COMPILE_DEFINITIONS KILN_SYSTEM_LIBRARY_FOLDER="/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}")
endif()
