#pragma once

#include "pipeline/script/document.hpp"

namespace kiln::pipeline {

// Fills the document from a Lua file of the form `return { ... }` that holds only plain literals,
// many times faster than the VM. It reports no errors: at anything else it leaves the document
// empty and returns false, and the VM has the last word.
bool readLiterals(Document& document);

}  // namespace kiln::pipeline
