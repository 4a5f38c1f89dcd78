# The manual's loader is compiled as it stands there.
set(manual ${PROJECT_SOURCE_DIR}/docs/formats.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
file(READ ${manual} manual_text)
string(REGEX MATCH "```cpp\n(#include <cstdint>[^`]*)```" found "${manual_text}")
set(loader "${CMAKE_MATCH_1}")
file(CONFIGURE OUTPUT manual/classic_loader.inc CONTENT "@loader@" @ONLY)

kiln_add_program(kiln-draw draw.cpp)
target_include_directories(kiln-draw PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(kiln-draw PRIVATE kiln_render)
