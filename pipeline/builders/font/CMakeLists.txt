kiln_add_builder(TYPE fontType
  USES kiln_pages
  SOURCES
    character_set.cpp
    distance_field.cpp
    face.cpp
    face_choice.cpp
    font_builder.cpp
    font_inspector.cpp
    font_layout.cpp
    font_settings.cpp
    kerning.cpp
    scripts.cpp)
kiln_load_later(freetype freetype/freetype.h freetype2)
kiln_load_later(harfbuzz hb.h harfbuzz)

if(NOT MSVC)
  # With this, the search for the nearest edge uses vector instructions.
  set_source_files_properties(distance_field.cpp PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
endif()
