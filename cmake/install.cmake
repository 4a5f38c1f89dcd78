# The components are `runtime` and `tools`. Every path is from the prefix, so that it can be moved.

include(CMakePackageConfigHelpers)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/kiln)
set(made ${PROJECT_BINARY_DIR}/package)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME runtime)
install(TARGETS kiln_runtime EXPORT kiln-targets FILE_SET HEADERS)
if(TARGET kiln_shared)
  install(TARGETS kiln_shared EXPORT kiln-targets)
endif()
install(EXPORT kiln-targets NAMESPACE kiln:: DESTINATION ${package})

set(from_pkgconfig_to_prefix /)
cmake_path(RELATIVE_PATH from_pkgconfig_to_prefix BASE_DIRECTORY /${CMAKE_INSTALL_LIBDIR}/pkgconfig)
if(KILN_COMPRESSION)
  set(decoder_flags "-lmeshoptimizer -lzstd")
endif()
# A C compiler does not link the C++ library by itself.
set(cpp_flags ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cpp_flags INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(TRANSFORM cpp_flags PREPEND -l)
list(JOIN cpp_flags " " cpp_flags)
foreach(name kiln-config.cmake kiln.pc kiln-shared.pc)
  configure_file(cmake/package/${name}.in ${made}/${name} @ONLY)
endforeach()
write_basic_package_version_file(${made}/kiln-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${made}/kiln-config.cmake ${made}/kiln-config-version.cmake cmake/package/add_assets.cmake cmake/package/show_data.cmake
              cmake/package/decoders.cmake DESTINATION ${package})
install(FILES ${made}/kiln.pc $<$<TARGET_EXISTS:kiln_shared>:${made}/kiln-shared.pc> DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(NOT KILN_TOOLS)
  return()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME tools)
install(TARGETS kiln EXPORT kiln-targets)
if(KILN_VIEWER)
  install(TARGETS kiln-view)
endif()
get_target_property(libraries kiln KILN_SHIPPED_FILES)
if(WIN32)
  install(FILES ${libraries} TYPE BIN)
else()
  install(FILES ${libraries} DESTINATION lib/kiln)
  install(PROGRAMS cli/kiln-slurm TYPE BIN)
endif()
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY examples/builder examples/c examples/minimal DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples
        PATTERN built EXCLUDE PATTERN build EXCLUDE)

install(DIRECTORY examples/walk/Content/Models DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples/walk/Content)  # For the example in C.

# The program describes itself.
function(kiln_install_reference form folder name)
  add_custom_command(OUTPUT ${made}/${name} COMMAND kiln reference ${form} -o ${made}/${name} DEPENDS kiln VERBATIM)
  add_custom_target(kiln-reference-${form} ALL DEPENDS ${made}/${name})
  install(FILES ${made}/${name} DESTINATION ${folder})
endfunction()

if(NOT WIN32 AND NOT CMAKE_CROSSCOMPILING)
  kiln_install_reference(man ${CMAKE_INSTALL_MANDIR}/man1 kiln.1)
  kiln_install_reference(bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions kiln)
  kiln_install_reference(fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d kiln.fish)
endif()
