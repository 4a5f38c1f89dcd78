# shellcheck shell=bash
# How scripts/libraries builds each library. A recipe starts in an empty folder, and installs into $prefix.
# shellcheck disable=SC2154

# Debian 12's own vkd3d takes no HLSL. Debian 13's Wine has one that does.
recipe_vkd3d() {
  fetch w/wine/wine_10.0~repack.orig.tar.xz e87ff2971c9b2e79fc63341f044d7513e66f3c3782b49609746428caa87c6ee6
  tar -xf archive --strip-components=1 --wildcards '*/libs/vkd3d' '*/include/wine/'{list,rbtree}.h
  # Only Wine's own build makes some of the headers. They are the same for every processor.
  rm archive
  fetch w/wine/libwine-dev_8.0~repack-4_amd64.deb 7f9616b192c9c31894b5cd267704c9e4ca7688847d87d22492fd764287f695d5
  cmake -E tar xf archive data.tar.xz
  tar -xf data.tar.xz --strip-components=5 ./usr/include/wine/wine/windows
  cmake_install "$recipes/vkd3d"
}

# These are the same on every system.
recipe_headers() {
  dpkg -L libastcenc-dev libcli11-dev libfast-float-dev libglm-dev libstb-dev libxxhash-dev nlohmann-json3-dev |
    sed -nE 's,^/usr/((include|share/cmake|lib/cmake)/.+),\1,p' |
    tar -C /usr -c --no-recursion --dereference -T - | tar -C "$prefix" -x
}

# It takes its certificates and TLS from Windows.
recipe_curl() {
  enter curl
  cmake_install . -DHTTP_ONLY=ON -DCURL_USE_SCHANNEL=ON -DBUILD_{CURL_EXE,TESTING}=OFF -DCURL_USE_LIB{PSL,SSH2}=OFF \
    -DCURL_ZLIB=OFF
  mv "$prefix/bin/libcurl.dll" "$prefix/lib/libcurl-4.dll"
  cp COPYING "$prefix/lib/curl-licence.txt"
}

recipe_draco() {
  enter draco
  cmake_install "$recipes/draco"
}

recipe_etc2comp() {
  fetch g/godot/godot_3.6+ds.orig.tar.xz 4d1b91067360e95eb2d3ecdd7835aad9d1bb07682b8bcad32c3b834ff50547b1
  tar -xf archive --strip-components=2 --wildcards '*/thirdparty/etc2comp'
  cmake_install "$recipes/etc2comp"
}

recipe_fmt() {
  enter fmtlib
  cmake_install . -DFMT_DOC=OFF -DFMT_TEST=OFF
}

recipe_glslang() {
  enter glslang
  cmake_install . -DENABLE_{OPT,SPVREMAPPER,CTEST}=OFF -DENABLE_PCH=ON -DBUILD_TESTING=OFF
}

recipe_libuv() {
  enter libuv1
  cmake_install . -DBUILD_TESTING=OFF
  describe libuv -luv_a -lpsapi -liphlpapi -luserenv -lws2_32
}

recipe_lua() {
  enter lua5.4
  cmake_install "$recipes/lua"
}

# Debian 12's cannot weigh uvs when it simplifies.
recipe_meshoptimizer() {
  fetch m/meshoptimizer/meshoptimizer_0.22+dfsg.orig.tar.xz eafe61c2e8840874cb9204f19fc9553d93221f722182ce79c0a1f8d960292470
  tar -xf archive --strip-components=1
  cmake_install . -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DCMAKE_CXX_FLAGS=-ffp-contract=off
}

recipe_png() {
  enter libpng1.6
  cmake_install . -DPNG_{SHARED,TESTS,EXECUTABLES}=OFF -DZLIB_ROOT="$prefix"
}

recipe_pugixml() {
  enter pugixml
  cmake_install .
}

recipe_sdl() {
  enter libsdl2
  cmake_install . -DSDL_{SHARED,TEST,RENDER,HAPTIC,HIDAPI,JOYSTICK,SENSOR,OPENGLES,VULKAN}=OFF
}

# Debian's links to every window and sound system. This one looks for a window system when it starts.
recipe_portable_sdl() {
  enter libsdl2
  cmake_install . -DSDL_{STATIC,TEST,AUDIO,RENDER,HAPTIC,HIDAPI,JOYSTICK,SENSOR,VULKAN,KMSDRM,RPATH}=OFF
}

recipe_web_sdl() {
  enter libsdl2
  cmake_install "$recipes/web_sdl"
}

recipe_spirv_cross() {
  enter spirv-cross
  cmake_install . -DSPIRV_CROSS_{CLI,ENABLE_{TESTS,MSL,CPP,REFLECT,C_API,UTIL}}=OFF
}

recipe_spirv_tools() {
  enter spirv-tools
  # Left in, /usr/include would hide MinGW's headers, and the other tools would double the time.
  mkdir -p headers/include && cp -rL /usr/include/spirv headers/include
  sed -i -E '/^add_subdirectory\((reduce|fuzz|link|lint|diff|examples)\)/d' {.,source}/CMakeLists.txt
  # It precompiles these for Visual Studio alone.
  printf 'target_precompile_headers(%s PRIVATE source/%s)\n' \
    SPIRV-Tools-static pch_source.h SPIRV-Tools-opt opt/pch_source_opt.h >>CMakeLists.txt
  cmake_install . -DSPIRV-Headers_SOURCE_DIR="$PWD/headers" -DSPIRV_WERROR=OFF \
    -DSPIRV_SKIP_{EXECUTABLES,TESTS}=ON
}

recipe_sqlite() {
  enter sqlite3
  ./configure --disable-tcl && make sqlite3.c
  cmake_install "$recipes/sqlite"
}

recipe_utf8proc() {
  enter utf8proc
  cmake_install .
  describe libutf8proc -lutf8proc
  sed -i 's/^Cflags:/& -DUTF8PROC_STATIC/' "$prefix/lib/pkgconfig/libutf8proc.pc"
}

recipe_tiff() {
  enter tiff
  cmake_install . -Dtiff-{tools,tests,contrib,docs}=OFF -D{cxx,zstd,webp}=OFF -DZLIB_ROOT="$prefix"
  mv "$prefix/bin/libtiff.dll" "$prefix/lib"
}

recipe_tinyexr() {
  enter tinyexr
  cmake_install "$recipes/tinyexr"
}

recipe_webp() {
  enter libwebp
  cmake_install . -DBUILD_SHARED_LIBS=ON -DWEBP_USE_THREAD=OFF \
    -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,LIBWEBPMUX,WEBPMUX,EXTRAS}=OFF
  mv "$prefix/bin/libwebpdecoder.dll" "$prefix/lib/libwebp.dll"
}

recipe_zlib() {
  cp /usr/x86_64-w64-mingw32/include/{zconf,zlib}.h "$prefix/include"
  cp /usr/x86_64-w64-mingw32/lib/libz.a "$prefix/lib"
}

recipe_zstd() {
  enter libzstd
  cmake_install build/cmake -DZSTD_{BUILD_{PROGRAMS,SHARED},LEGACY_SUPPORT,MULTITHREAD_SUPPORT}=OFF
  describe libzstd -lzstd
}

# The rest are for fonts and sounds. Kiln loads each DLL when a job first needs it.

recipe_freetype() {
  enter freetype
  cmake_install . -DBUILD_SHARED_LIBS=ON -DFT_DISABLE_{BROTLI,BZIP2,HARFBUZZ,PNG}=ON -DZLIB_ROOT="$prefix"
  mv "$prefix/bin/libfreetype.dll" "$prefix/lib"
}

recipe_harfbuzz() {
  enter harfbuzz
  cmake_install . -DBUILD_SHARED_LIBS=ON -DHB_BUILD_SUBSET=OFF -DCMAKE_DISABLE_FIND_PACKAGE_Freetype=ON
  mv "$prefix/bin/libharfbuzz.dll" "$prefix/lib"
}

# Its list of exports, and that of libvorbis, would give the DLL another name than MinGW does.
recipe_ogg() {
  enter libogg
  sed -i '/^LIBRARY/d' win32/ogg.def
  cmake_install . -DBUILD_SHARED_LIBS=ON -DBUILD_TESTING=OFF -DINSTALL_DOCS=OFF
  mv "$prefix/bin/libogg.dll" "$prefix/lib"
}

recipe_vorbis() {
  enter libvorbis
  sed -i '/^LIBRARY/d' win32/*.def
  cmake_install . -DBUILD_SHARED_LIBS=ON
  mv "$prefix"/bin/libvorbis{,enc}.dll "$prefix/lib"
}

recipe_flac() {
  enter flac
  cmake_install . -D{BUILD_{CXXLIBS,DOCS,EXAMPLES,PROGRAMS,TESTING},INSTALL_MANPAGES}=OFF \
    -DWITH_{ASM,FORTIFY_SOURCE,STACK_PROTECTOR}=OFF
}

recipe_opus() {
  enter opus
  touch opus_buildtype.cmake # The release's archive lacks it.
  cmake_install . -DOPUS_STACK_PROTECTOR=OFF -DOPUS_X86_MAY_HAVE_{SSE4_1,AVX}=OFF
}

recipe_sndfile() {
  enter libsndfile
  cmake_install . -DBUILD_SHARED_LIBS=ON -D{BUILD_{EXAMPLES,PROGRAMS,TESTING},ENABLE_{CPACK,MPEG}}=OFF \
    -DCMAKE_C_FLAGS=-DFLAC__NO_DLL
  mv "$prefix/bin/libsndfile.dll" "$prefix/lib"
}

recipe_mpg123() {
  fetch m/mpg123/mpg123_1.32.10.orig.tar.xz 98867a796fa1eeb161847d211734d585ff61c56712fbc333de416fea7b59de29
  tar -xf archive --strip-components=1
  # Its macro for strcasecmp would turn MinGW's inline version of that into an endless loop.
  cmake_install ports/cmake -DBUILD_SHARED_LIBS=ON -DBUILD_LIBOUT123=OFF -DCMAKE_C_FLAGS=-D__CRT__NO_INLINE
  mv "$prefix/bin/libmpg123.dll" "$prefix/lib"
}

recipe_soxr() {
  enter libsoxr
  cmake_install . -D{BUILD_TESTS,WITH_{LSR_BINDINGS,OPENMP,CR64S}}=OFF -DLIB_INSTALL_DIR=lib
  mv "$prefix/bin/libsoxr.dll" "$prefix/lib"
}

# These are what conda-forge lacks, from Debian 13.

recipe_astcenc() {
  fetch a/astc-encoder/astc-encoder_5.2.0+ds.orig.tar.xz af56f4d5112757d7555f267c03c39253f2482ef0fe8523e1e226228595036126
  tar -xf archive --strip-components=1 --wildcards '*/Source/astcenc*' '*/LICENSE.txt'
  cmake_install "$recipes/astcenc"
}

recipe_new_spirv_cross() {
  fetch s/spirv-cross/spirv-cross_2021.01.15+1.4.304.1.orig.tar.gz 7c9ffa18f4c860189d0381dbc39d1ab0d77cf0c7b537e6d8b9c49c8ed57b7e43
  tar -xf archive --strip-components=1
  cmake_install . -DSPIRV_CROSS_{CLI,ENABLE_{TESTS,MSL,CPP,REFLECT,C_API,UTIL}}=OFF -DSPIRV_CROSS_FORCE_PIC=ON
}

recipe_new_tinyexr() {
  fetch t/tinyexr/tinyexr_1.0.10+dfsg.orig.tar.xz 9335f673d750165a34e5caf515512570fdfba5311eee7bb15b348263af1bab63
  tar -xf archive --strip-components=1
  cmake_install "$recipes/tinyexr"
}

recipe_stb() {
  fetch libs/libstb/libstb_0.0~git20241109.5c20573+ds.orig.tar.xz a3a5820445a7dd063516bb542a5cd54ced8efc9c5a30bfbaae1bab6dec2c1a74
  mkdir -p "$prefix/include/stb"
  tar -xf archive --strip-components=1 -C "$prefix/include/stb" --wildcards --no-wildcards-match-slash '*/stb_*.h'
}

# scripts/macos.py needs the one header of libuv that its packages for Linux leave out.
recipe_libuv_for_macos() {
  fetch libu/libuv1/libuv1_1.50.0.orig.tar.gz ec9de6ecf2a780fd2afb3b007947d2cd57c3bb17f3b9e721a66774980d35cd4d
  tar -xf archive --strip-components=1 -C "$prefix" --wildcards '*/include/uv/darwin.h'
}
