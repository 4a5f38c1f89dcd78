kiln_add_program(kiln-walk character.cpp drawing.cpp main.cpp score.cpp speaker.cpp)
target_compile_definitions(kiln-walk PRIVATE SDL_MAIN_HANDLED)
target_link_libraries(kiln-walk PRIVATE kiln_render SDL2::SDL2)
kiln_check_includes(kiln-walk)

# Its font is no part of Kiln. It comes with its licence from the system's package, and joins the other sources.
find_file(KILN_SAMPLE_FONT DejaVuSans.ttf PATHS /usr/share/fonts/truetype/dejavu NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_file(KILN_SAMPLE_FONT_LICENCE copyright PATHS /usr/share/doc/fonts-dejavu-core NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
configure_file(${KILN_SAMPLE_FONT} ${CMAKE_CURRENT_SOURCE_DIR}/Content/Fonts/DejaVuSans.ttf COPYONLY)
configure_file(${KILN_SAMPLE_FONT_LICENCE} ${CMAKE_CURRENT_SOURCE_DIR}/Content/Fonts/licence.txt COPYONLY)

# It has a folder of its own, since the first sample's assets are beside that.
set_target_properties(kiln-walk PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/walk)
get_property(targets TARGET kiln_render PROPERTY KILN_TARGETS)
kiln_add_assets(kiln-walk MANIFEST Content/AssetsToBuild.lua TARGETS ${targets} HEADER walk_content.hpp
                OUT $<TARGET_FILE_DIR:kiln-walk>)
