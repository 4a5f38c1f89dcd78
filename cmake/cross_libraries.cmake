# For a toolchain file: finds only the libraries that scripts/libraries has built for KILN_LIBRARY_PLATFORM.
include(${CMAKE_CURRENT_LIST_DIR}/library_folder.cmake)
list(PREPEND CMAKE_FIND_ROOT_PATH ${KILN_LIBRARY_FOLDER})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(ENV{PKG_CONFIG_LIBDIR} ${KILN_LIBRARY_FOLDER}/lib/pkgconfig)
