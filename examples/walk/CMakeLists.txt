kiln_add_program(kiln-walk character.cpp drawing.cpp main.cpp)
target_compile_definitions(kiln-walk PRIVATE SDL_MAIN_HANDLED)
target_link_libraries(kiln-walk PRIVATE kiln_render SDL2::SDL2)
kiln_check_includes(kiln-walk)

# It has a folder of its own, since the first sample's assets are beside that.
set_target_properties(kiln-walk PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/walk)
get_property(targets TARGET kiln_render PROPERTY KILN_TARGETS)
kiln_add_assets(kiln-walk MANIFEST Content/AssetsToBuild.lua TARGETS ${targets} HEADER walk_content.hpp
                OUT $<TARGET_FILE_DIR:kiln-walk>)
