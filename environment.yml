# What Kiln needs on a Linux other than Debian 12, from conda-forge. docs/platforms.md has the commands.
name: kiln
channels: [conda-forge]
dependencies:
  - gxx
  - clangxx
  - cmake
  - ninja
  - pkg-config
  - bison
  - curl
  - flex
  - m4

  - cli11
  - draco
  - fast_float
  - fmt
  - glm
  - glslang
  - libcurl
  - libsqlite
  - libutf8proc
  - libuv
  - lua 5.4.* # Lua 5.5 would change what users' scripts mean.
  - meshoptimizer
  - nettle
  - nlohmann_json
  - pugixml
  - spirv-tools
  - xxhash
  - zlib
  - zstd

  # Images, fonts and sounds
  - libpng
  - libtiff
  - libwebp-base
  - freetype
  - harfbuzz
  - libogg
  - libsndfile
  - libvorbis
  - mpg123
  - soxr

  # The viewer and the samples
  - epoxy
  - font-ttf-dejavu-sans-mono
  - libegl-devel
  - libgl-devel
  - libvulkan-headers
  - sdl2

  # The unit tests
  - gmock
  - gtest
  - rapidcheck
