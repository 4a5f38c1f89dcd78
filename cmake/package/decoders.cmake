# The libraries that the runtime needs for compressed assets.

find_package(meshoptimizer CONFIG REQUIRED)
if(NOT TARGET kiln::zstd)
  # Not every provider of zstd has its CMake package.
  find_library(KILN_ZSTD_LIBRARY NAMES zstd zstd_static REQUIRED)
  add_library(kiln::zstd UNKNOWN IMPORTED)
  set_target_properties(kiln::zstd PROPERTIES IMPORTED_LOCATION ${KILN_ZSTD_LIBRARY})
endif()
