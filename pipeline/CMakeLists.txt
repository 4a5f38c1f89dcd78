include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/loaded_library.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt CONFIG REQUIRED GLOBAL)
find_package(nlohmann_json CONFIG REQUIRED GLOBAL)

# Makes the versions of libraries that shape a built file part of Kiln's identity.
macro(kiln_identify)
  foreach(library ${ARGN})
    if(NOT ${library}_VERSION)
      message(FATAL_ERROR "The package of ${library} gives no version")
    endif()
    set_property(GLOBAL APPEND PROPERTY KILN_LIBRARY_VERSIONS ${library}-${${library}_VERSION})
  endforeach()
endmacro()
kiln_identify(fmt nlohmann_json)
set_property(GLOBAL APPEND PROPERTY KILN_LIBRARY_VERSIONS ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})

add_subdirectory(base)
add_subdirectory(script)
add_subdirectory(builders)
add_subdirectory(engine)
