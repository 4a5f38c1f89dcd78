#pragma once

#include "pipeline/engine/manifest/manifest.hpp"

namespace kiln::pipeline {

// A source, and an entry of the manifest that says how to build it.
struct ListedSource {
  std::string path;
  const ManifestEntry* entry;
};

struct ListedSources {
  // The sources that an entry names come before those that a glob matches.
  std::vector<ListedSource> sources;
  std::vector<const ManifestEntry*> globsWithoutMatch;
};

// Expands one list's globs. Where entries overlap, the more particular one holds: a name over any
// glob, and "ui/*.png" over "**/*.png". Two globs that are for different targets do not overlap.
ListedSources sourcesOf(const ManifestList& list, SourceTree& tree);

}  // namespace kiln::pipeline
