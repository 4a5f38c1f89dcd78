# kiln_add_assets(<game> [MANIFEST <file>] [TARGETS <target>...] [HEADER <name>] [HEADER_LANGUAGE C]
#                 [OUT <folder>] [BUILDERS <program>...] [FLAGS <flag>...])
# cooks a project before <game> is compiled. The manual's page "Kiln in your build" has the details.

cmake_policy(PUSH)
cmake_policy(VERSION 3.25)

function(kiln_find_program result)
  if(NOT KILN_HOST_PROGRAM AND TARGET kiln::kiln AND NOT CMAKE_CROSSCOMPILING)
    set(${result} $<TARGET_FILE:kiln::kiln> PARENT_SCOPE)
    return()
  endif()
  find_program(KILN_HOST_PROGRAM kiln NO_CMAKE_FIND_ROOT_PATH DOC "A kiln program that runs on this machine")
  if(NOT KILN_HOST_PROGRAM)
    message(FATAL_ERROR "kiln_add_assets needs a kiln that runs on this machine: put one in PATH, or set KILN_HOST_PROGRAM")
  endif()
  set(${result} ${KILN_HOST_PROGRAM} PARENT_SCOPE)
endfunction()

# A build removes the files that its manifest does not list, so two cannot share a folder.
function(kiln_claim_folder_of game result)
  get_target_property(folder ${game} RUNTIME_OUTPUT_DIRECTORY)
  if(NOT folder)
    get_target_property(folder ${game} BINARY_DIR)
  endif()
  get_property(owner GLOBAL PROPERTY "KILN_ASSETS_IN_${folder}")
  if(owner)
    message(FATAL_ERROR "The assets of ${game} would replace those of ${owner}. Give kiln_add_assets an OUT of its own, "
                        "or share them with add_dependencies(${game} ${owner}-assets)")
  endif()
  set_property(GLOBAL PROPERTY "KILN_ASSETS_IN_${folder}" ${game})

  get_property(has_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(CMAKE_MINIMUM_REQUIRED_VERSION VERSION_GREATER_EQUAL 3.19)
    # In an older project, this would make the assets wait for the game.
    set(folder $<TARGET_FILE_DIR:${game}>)
  elseif(has_configurations AND NOT folder MATCHES "\\$<")
    string(APPEND folder /$<CONFIG>)
  endif()
  set(${result} ${folder} PARENT_SCOPE)
endfunction()

function(kiln_add_assets game)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "MANIFEST;HEADER;HEADER_LANGUAGE;OUT" "TARGETS;BUILDERS;FLAGS")
  if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "kiln_add_assets cannot make sense of: ${arg_UNPARSED_ARGUMENTS} ${arg_KEYWORDS_MISSING_VALUES}")
  endif()
  if(NOT arg_MANIFEST)
    set(arg_MANIFEST AssetsToBuild.lua)
  endif()
  cmake_path(ABSOLUTE_PATH arg_MANIFEST NORMALIZE)

  kiln_find_program(command)
  foreach(builder IN LISTS arg_BUILDERS)
    list(PREPEND command ${CMAKE_COMMAND} -E env --modify PATH=path_list_prepend:$<TARGET_FILE_DIR:${builder}> --)
  endforeach()
  list(TRANSFORM arg_TARGETS TOLOWER)
  list(TRANSFORM arg_TARGETS PREPEND --target= OUTPUT_VARIABLE flags)
  if(CMAKE_GENERATOR MATCHES "Visual Studio")
    list(APPEND flags --diagnostics=msvc)
  endif()

  set(header)
  if(arg_HEADER)
    set(headers ${CMAKE_CURRENT_BINARY_DIR}/${game}-include)
    cmake_path(ABSOLUTE_PATH arg_HEADER BASE_DIRECTORY ${headers} OUTPUT_VARIABLE header)
    if(IS_ABSOLUTE ${arg_HEADER})
      cmake_path(GET header PARENT_PATH headers)
    endif()
    list(APPEND flags --header=${header})
    if(arg_HEADER_LANGUAGE)
      string(TOLOWER --header-language=${arg_HEADER_LANGUAGE} language)
      list(APPEND flags ${language})
    endif()
    target_include_directories(${game} SYSTEM PRIVATE ${headers})
  endif()

  set(show_data)
  if(NOT arg_OUT)
    kiln_claim_folder_of(${game} arg_OUT)
    list(LENGTH arg_TARGETS count)
    if(count EQUAL 1)
      set(show_data COMMAND ${CMAKE_COMMAND} -D OUT=${arg_OUT} -D TARGET=${arg_TARGETS}
                            -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/show_data.cmake)
    endif()
  endif()

  # Kiln knows best what is out of date, so this runs in every build.
  add_custom_target(${game}-assets
    COMMAND ${command} build ${arg_MANIFEST} --out=${arg_OUT} ${flags} ${arg_FLAGS}
    ${show_data}
    BYPRODUCTS ${header}
    COMMENT "Cooking the assets of ${game}"
    VERBATIM)
  add_dependencies(${game} ${game}-assets)
  if(arg_BUILDERS)
    add_dependencies(${game}-assets ${arg_BUILDERS})
  endif()
endfunction()

cmake_policy(POP)
