#!/bin/sh
# What made files/ from sources/. The argument is the output folder.
set -e
kiln pack sources --out "$1" --target opengl --compress -j 2 --timeout 60 --lua-memory 64MiB
mv "$1/opengl/data.kpack" "$1/compressed.kpack"
kiln pack sources --out "$1" --target d3d11 --set shaders.debug=false
kiln build sources --out "$1" --target gles --target vulkan --json
kiln cook mesh sources/limb.mesh "$1/limb.classic" --target d3d11 --format classic --set attributes=position
