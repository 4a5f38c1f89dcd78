#pragma once

// The readers that take bytes from outside, each with what must hold whatever those bytes are.

#include <stdexcept>

#include "kiln/clip.hpp"
#include "kiln/mesh.hpp"
#include "tests/support/memory_disk.hpp"

namespace kiln::pipeline {

struct FuzzTarget {
  std::string_view name;
  // A refusal is a good answer. A fault throws, or stops a sanitizer. Returns whether the reader
  // took the input.
  bool (*run)(const std::string& input);
  // Inputs that it takes, by their names.
  Files (*seeds)();
};

extern const FuzzTarget literalsTarget, tablesTarget, objTarget, gltfTarget, fbxTarget,
    colladaTarget, plyTarget, stlTarget, depfileTarget, cacheEntryTarget, meshLoadersTarget,
    modelLoadersTarget, otherLoadersTarget, texturesTarget, pagedLoadersTarget, textLayoutTarget,
    soundLoaderTarget;

inline constexpr std::array fuzzTargets{
    &literalsTarget,     &tablesTarget,     &objTarget,          &gltfTarget,
    &fbxTarget,          &colladaTarget,    &plyTarget,          &stlTarget,
    &depfileTarget,      &cacheEntryTarget, &meshLoadersTarget,  &modelLoadersTarget,
    &otherLoadersTarget, &texturesTarget,   &pagedLoadersTarget, &textLayoutTarget,
    &soundLoaderTarget};

inline void requireOfReader(bool holds, std::string_view otherwise) {
  if (!holds) throw std::logic_error(std::string(otherwise));
}

// Reads all that the view gives.
void useMesh(const MeshView& mesh);
void useModel(const ModelView& model);
void useClip(const ClipView& clip);

}  // namespace kiln::pipeline
