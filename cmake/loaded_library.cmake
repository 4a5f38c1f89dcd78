# kiln_find_loaded_library(RESULT NAME) finds libNAME, which the tools open only when they need it. RESULT gets the file
# name that a linked program would ask for. The library's folder joins those that the tools search, since systems
# differ in that: it may be /usr/lib64, or that of Homebrew or of a conda environment.
function(kiln_find_loaded_library result name)
  string(TOUPPER KILN_${name}_LIBRARY library)
  if(WIN32)
    # MinGW puts "lib" in front of a DLL's name, and Microsoft's tools do not.
    find_file(${library} NAMES lib${name}.dll ${name}.dll PATH_SUFFIXES bin lib NO_SYSTEM_ENVIRONMENT_PATH)
  else()
    find_library(${library} NAMES lib${name}${CMAKE_SHARED_LIBRARY_SUFFIX})
  endif()
  if(NOT ${library})
    # A job that needs it will ask the user for it.
    set(${result} lib${name}${CMAKE_SHARED_LIBRARY_SUFFIX} PARENT_SCOPE)
    return()
  endif()

  cmake_path(GET ${library} FILENAME file)
  cmake_path(GET ${library} PARENT_PATH folder)
  if(NOT WIN32 AND NOT APPLE)
    execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${${library}} OUTPUT_VARIABLE facts)
    if(facts MATCHES "SONAME +([^\n]+)")
      set(file ${CMAKE_MATCH_1})
    endif()
  endif()
  # What scripts/libraries has built is shipped beside the program.
  if(NOT folder STREQUAL ${KILN_LIBRARY_FOLDER}/lib)
    set_property(TARGET kiln_base APPEND PROPERTY KILN_LIBRARY_FOLDERS ${folder})
  endif()
  set(${result} ${file} PARENT_SCOPE)
endfunction()
