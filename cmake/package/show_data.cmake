# cmake -D OUT=... -D TARGET=... -P show_data.cmake
# makes OUT/data show the built files in OUT/TARGET/data. It replaces only what it made before.

cmake_policy(VERSION 3.25)
set(data "${OUT}/data")
set(mark "${OUT}/.kiln-copies-data")
set(is_own FALSE)
if(IS_SYMLINK "${data}")
  file(READ_SYMLINK "${data}" place)
  if(place MATCHES "^(opengl|d3d11|gles|vulkan)/data$")
    set(is_own TRUE)
  endif()
elseif(NOT EXISTS "${data}" OR (CMAKE_HOST_WIN32 AND EXISTS "${mark}"))
  set(is_own TRUE)
endif()
if(NOT is_own)
  message(FATAL_ERROR "Kiln did not make '${data}', so it stays. Move or delete it, or give kiln_add_assets an OUT")
endif()

if(CMAKE_HOST_WIN32)
  # A link would need a privilege.
  file(TOUCH "${mark}")
  execute_process(COMMAND "${CMAKE_COMMAND}" -E copy_directory "${OUT}/${TARGET}/data" "${data}" COMMAND_ERROR_IS_FATAL ANY)
else()
  file(CREATE_LINK "${TARGET}/data" "${data}" SYMBOLIC)
endif()
