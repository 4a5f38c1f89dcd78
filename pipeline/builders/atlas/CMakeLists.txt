kiln_add_builder(TYPE atlasType
  USES kiln_pages
  SOURCES
    atlas_builder.cpp
    atlas_inspector.cpp
    atlas_layout.cpp
    cell.cpp
    cutting.cpp
    image_list.cpp
    sequences.cpp)
