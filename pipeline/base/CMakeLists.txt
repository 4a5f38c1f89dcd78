pkg_check_modules(Libuv REQUIRED IMPORTED_TARGET libuv>=1.44)
pkg_check_modules(Utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
# libcurl is loaded at run time, so only its headers are needed.
find_path(CURL_INCLUDE_DIR curl/curl.h REQUIRED)

add_library(kiln_base STATIC
  byte_size.cpp
  diagnostic.cpp
  disk.cpp
  event_loop.cpp
  fact.cpp
  file_lock.cpp
  file_names.cpp
  glob.cpp
  hash.cpp
  http.cpp
  large_file.cpp
  memory.cpp
  output_names.cpp
  parallel.cpp
  path.cpp
  process.cpp
  saves.cpp
  scratch_folder.cpp
  sha256.cpp
  shared_library.cpp
  source_file.cpp
  source_tree.cpp
  spelling.cpp
  system.cpp
  system_disk.cpp
  text.cpp
  uri.cpp
  watchdog.cpp
  waypoints.cpp
  work_queue.cpp)
target_include_directories(kiln_base PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(kiln_base SYSTEM PRIVATE ${CURL_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_link_libraries(kiln_base
  PUBLIC kiln::runtime fmt::fmt
  PRIVATE PkgConfig::Libuv PkgConfig::Utf8proc Threads::Threads nlohmann_json::nlohmann_json)
if(WIN32)
  target_sources(kiln_base PRIVATE folder_watcher_windows.cpp host_windows.cpp)
  target_link_libraries(kiln_base PRIVATE bcrypt)
else()
  pkg_check_modules(Nettle REQUIRED IMPORTED_TARGET nettle)
  target_link_libraries(kiln_base PRIVATE PkgConfig::Nettle)
  target_sources(kiln_base PRIVATE folder_watcher_linux.cpp host_posix.cpp)
  set_source_files_properties(host_posix.cpp PROPERTIES
    COMPILE_DEFINITIONS KILN_SYSTEM_LIBRARY_FOLDER="/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}")
endif()

kiln_check_includes(kiln_base)
