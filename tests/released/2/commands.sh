#!/bin/sh
# What made files/ from sources/. The argument is the output folder.
set -e
kiln pack sources --out "$1" --target opengl --compress --memory 1GiB --warning needs_extension=off
kiln build sources --out "$1" --target d3d11 --target gles --target vulkan --warning needs_extension=off
kiln cook sound sources/saw.wav "$1/mono.wav" --set mono=true
kiln pose "$1/opengl/data/puppet.kmodel" --clip Wave --time 1 --obj >/dev/null
