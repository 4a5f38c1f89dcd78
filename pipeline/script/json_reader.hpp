#pragma once

#include "pipeline/script/document.hpp"

namespace kiln::pipeline {

// Fills the document from JSON, in which comments and trailing commas are allowed.
void readJson(Document& document);

}  // namespace kiln::pipeline
