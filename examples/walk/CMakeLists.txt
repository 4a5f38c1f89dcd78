kiln_add_program(kiln-walk character.cpp drawing.cpp main.cpp score.cpp speaker.cpp)
target_compile_definitions(kiln-walk PRIVATE SDL_MAIN_HANDLED)
target_link_libraries(kiln-walk PRIVATE kiln_render SDL2::SDL2)
kiln_check_includes(kiln-walk)

# Its font is no part of Kiln. It comes from Debian's or conda-forge's package, and joins the other sources.
set(fonts ${CMAKE_CURRENT_SOURCE_DIR}/Content/Fonts)
find_file(KILN_SAMPLE_FONT DejaVuSans.ttf PATHS /usr/share/fonts/truetype/dejavu PATH_SUFFIXES fonts NO_CMAKE_FIND_ROOT_PATH REQUIRED)
configure_file(${KILN_SAMPLE_FONT} ${fonts}/DejaVuSans.ttf COPYONLY)
if(EXISTS /usr/share/doc/fonts-dejavu-core/copyright)
  configure_file(/usr/share/doc/fonts-dejavu-core/copyright ${fonts}/licence.txt COPYONLY)
else()
  # conda-forge installs no such file, but the font has its licence inside it.
  file(CONFIGURE OUTPUT ${fonts}/licence.txt CONTENT "Before you ship DejaVu Sans, put its licence here. A font viewer shows it.\n")
endif()

# It has a folder of its own, since the first sample's assets are beside that.
set_target_properties(kiln-walk PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/walk)
get_property(targets TARGET kiln_render PROPERTY KILN_TARGETS)
kiln_add_assets(kiln-walk MANIFEST Content/AssetsToBuild.lua TARGETS ${targets} HEADER walk_content.hpp
                OUT $<TARGET_FILE_DIR:kiln-walk>)

# In a browser the page fetches one pack.
if(EMSCRIPTEN)
  target_link_options(kiln-walk PRIVATE -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sFORCE_FILESYSTEM)
  configure_file(index.html ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/walk/index.html COPYONLY)
  add_custom_command(TARGET kiln-walk-assets POST_BUILD VERBATIM
    COMMAND ${KILN_HOST_PROGRAM} pack ${CMAKE_CURRENT_SOURCE_DIR}/Content --target=gles --compress --out=$<TARGET_FILE_DIR:kiln-walk>)
endif()
