kiln_add_program(kiln-sample controls.cpp main.cpp scene.cpp stage.cpp world.cpp)
target_compile_definitions(kiln-sample PRIVATE SDL_MAIN_HANDLED)
target_link_libraries(kiln-sample PRIVATE kiln_render SDL2::SDL2 glm::glm)
kiln_check_includes(kiln-sample)
# Where scripts/package puts its libraries.
set_target_properties(kiln-sample PROPERTIES BUILD_RPATH $ORIGIN/lib)

get_property(targets TARGET kiln_render PROPERTY KILN_TARGETS)
kiln_add_assets(kiln-sample MANIFEST Content/AssetsToBuild.lua TARGETS ${targets} HEADER content.hpp
                OUT $<TARGET_FILE_DIR:kiln-sample>)
