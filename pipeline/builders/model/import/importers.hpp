// A new source format is a folder beside this file, with one function that fills a Scene, and a row
// in the table in importers.cpp.
#pragma once

#include "pipeline/builders/context.hpp"
#include "pipeline/builders/model/mesh.hpp"

namespace kiln::pipeline {

struct Scene;

// Whether the extension is that of a model format.
bool isModelFile(std::string_view path);
// Reads such a file, and the files that it needs beside it, other than images.
Scene importScene(const std::string& path, Context& context);

// Each reader turns v over where its format counts it from an image's bottom.
Scene readCollada(SourceFile&& file, Context& context);
Scene readFbx(SourceFile&& file, Context& context);
Scene readGltf(SourceFile&& file, Context& context);
Scene readObj(SourceFile&& file, Context& context);
Scene readPly(SourceFile&& file, Context& context);
Scene readStl(SourceFile&& file, Context& context);

[[noreturn]] void failCutShort(const SourceFile& file);

}  // namespace kiln::pipeline
