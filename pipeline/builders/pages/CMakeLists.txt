# No type of its own: what fonts and atlases share.
kiln_add_builder(USES kiln_texture
  SOURCES
    packer.cpp
    paged_asset.cpp)
