#pragma once

#include "pipeline/builders/context.hpp"
#include "pipeline/builders/model/mesh.hpp"

namespace kiln::pipeline {

struct Scene;
using Importer = Scene (*)(SourceFile file, Context& context);

// By the extension; null for a file that is no model.
Importer importerFor(std::string_view path);
SourceMesh importMesh(Importer importer, SourceFile file, Context& context);

// The file of an image that a material gave by its number.
Contents embeddedImage(const SourceFile& model, std::size_t number, Context& context);

// Each turns v over where its format counts it from an image's bottom.
Scene readGltf(SourceFile file, Context& context);
Scene readObj(SourceFile file, Context& context);
Scene readWithAssimp(SourceFile file, Context& context);

Contents gltfImage(const SourceFile& model, std::size_t number, Context& context);
Contents assimpImage(const SourceFile& model, std::size_t number, Context& context);

[[noreturn]] void failImageGone(const Source& model);

// For the formats that have a Phong exponent.
float roughnessOf(float shininess);
// From 0 to 1, clamped.
Rgba8 colorOf(const Vector4& color);

}  // namespace kiln::pipeline
