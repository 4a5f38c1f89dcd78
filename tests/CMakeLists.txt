add_subdirectory(portable)
if(NOT KILN_TOOLS)
  return()
endif()

if(KILN_SAMPLE)
  add_subdirectory(render)
endif()
if(WIN32)
  # The Linux build has the tests of the Windows programs, which it runs under Wine.
  kiln_add_program(kiln-test-builder windows/builder.cpp)
  kiln_add_program(kiln-test-mapper windows/mapper.cpp)
  target_link_libraries(kiln-test-mapper PRIVATE kiln::runtime)
  kiln_add_program(kiln-test-reflector windows/reflector.cpp)
  target_link_libraries(kiln-test-reflector PRIVATE nlohmann_json::nlohmann_json)
  return()
endif()

find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp fuzz/*_target*.cpp)
add_library(kiln_test_support STATIC ${support_sources})
target_link_libraries(kiln_test_support PUBLIC kiln_engine GTest::gmock rapidcheck PRIVATE ZLIB::ZLIB ${KILN_ZSTD_LIBRARY})
set_source_files_properties(support/kept_files.cpp PROPERTIES
  COMPILE_DEFINITIONS KILN_TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")

# Only Clang can link it, but every build checks that it compiles.
add_library(kiln_fuzz_main OBJECT fuzz/main.cpp)
target_link_libraries(kiln_fuzz_main PUBLIC kiln_test_support)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(kiln-fuzz)
  target_link_libraries(kiln-fuzz PRIVATE kiln_fuzz_main -fsanitize=fuzzer)
endif()


file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(kiln-unit-tests ${unit_sources})
target_include_directories(kiln-unit-tests SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(kiln-unit-tests PRIVATE kiln_test_support glm::glm GTest::gmock_main)
# Optimising the tests themselves would take longer than running them.
target_compile_options(kiln-unit-tests PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
gtest_discover_tests(kiln-unit-tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS unit)

if(NOT KILN_SAMPLE)
  return()
endif()

function(kiln_has_pillow result python)
  execute_process(COMMAND ${python} -c "import PIL.ImageGrab" RESULT_VARIABLE status ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(KILN_PYTHON python3 VALIDATOR kiln_has_pillow REQUIRED)

# These use the built programs as a user does.
set(environment KILN_PROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} KILN_CXX=${CMAKE_CXX_COMPILER}
    KILN_WINDOWS_PROGRAMS=${PROJECT_SOURCE_DIR}/build/mingw/bin)
file(GLOB_RECURSE scripts RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *_test.py)
foreach(script IN LISTS scripts)
  add_test(NAME ${script} COMMAND ${KILN_PYTHON} -B -m unittest ${script}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${script} PROPERTIES LABELS program ENVIRONMENT "${environment}")
  if(script MATCHES "^windows/")
    set_tests_properties(${script} PROPERTIES LABELS d3d11 RESOURCE_LOCK wine)
  endif()
endforeach()
# These need the presets sanitize and threads.
set_tests_properties(cli/same_bytes_test.py cli/threads_test.py fuzz/short_pass_test.py
                     PROPERTIES LABELS "program;sanitized")
# These need the presets aarch64 and web.
set_tests_properties(portable/other_processors_test.py examples/web_test.py PROPERTIES LABELS cross)
# Two of these watch the clock, and the third runs the build.
set_tests_properties(examples/game_test.py windows/game_test.py windows/packages_test.py PROPERTIES RUN_SERIAL TRUE)
