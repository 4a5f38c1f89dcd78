#pragma once

#include "pipeline/builders/context.hpp"
#include "pipeline/script/document.hpp"

namespace kiln::pipeline {

// One file of an atlas, with what the list says of it. A value is absent where the list says
// nothing. All are in the list's document.
struct ListedImage {
  std::string path;
  std::string name;
  Value entry;  // The first that names the file.
  Value pivot;
  Value pivotPixels;
  Value border;
  Value trim;
  Value grid;
};

// Returns each file once. Where several entries name one, a later entry's keys win.
std::vector<ListedImage> readImageList(const Document& list, Context& context);

}  // namespace kiln::pipeline
