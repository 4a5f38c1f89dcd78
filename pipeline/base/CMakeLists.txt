pkg_check_modules(Libuv REQUIRED IMPORTED_TARGET libuv>=1.44)
pkg_check_modules(Utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
# libcurl is loaded at run time, so only its headers are needed.
find_path(CURL_INCLUDE_DIR curl/curl.h REQUIRED)

add_library(kiln_base STATIC
  diagnostic.cpp
  hash.cpp
  sha256.cpp
  files/disk.cpp
  files/file_lock.cpp
  files/large_file.cpp
  files/scratch_folder.cpp
  files/system_disk.cpp
  paths/file_names.cpp
  paths/glob.cpp
  paths/path.cpp
  sources/output_names.cpp
  sources/source_file.cpp
  sources/source_tree.cpp
  system/event_loop.cpp
  system/http.cpp
  system/memory.cpp
  system/parallel.cpp
  system/process.cpp
  system/shared_library.cpp
  system/system.cpp
  system/watchdog.cpp
  system/work_queue.cpp
  text/byte_size.cpp
  text/json.cpp
  text/spelling.cpp
  text/text.cpp
  text/uri.cpp
  watching/saves.cpp
  watching/waypoints.cpp)
target_include_directories(kiln_base PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(kiln_base SYSTEM PRIVATE ${CURL_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_link_libraries(kiln_base
  PUBLIC kiln::runtime fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE PkgConfig::Libuv PkgConfig::Utf8proc Threads::Threads)
set_source_files_properties(system/shared_library.cpp PROPERTIES COMPILE_DEFINITIONS
  KILN_LIBRARY_FOLDERS="$<JOIN:$<REMOVE_DUPLICATES:$<TARGET_PROPERTY:kiln_base,KILN_LIBRARY_FOLDERS>>,|>")
target_sources(kiln_base PRIVATE watching/folder_watcher_$<IF:$<PLATFORM_ID:Linux>,inotify,libuv>.cpp)
if(WIN32)
  target_sources(kiln_base PRIVATE system/host_windows.cpp)
  target_link_libraries(kiln_base PRIVATE bcrypt)
else()
  kiln_find_loaded_library(curl_file curl)
  pkg_check_modules(Nettle REQUIRED IMPORTED_TARGET nettle)
  target_link_libraries(kiln_base PRIVATE PkgConfig::Nettle)
  target_sources(kiln_base PRIVATE system/host_posix.cpp)
endif()

kiln_check_includes(kiln_base)
