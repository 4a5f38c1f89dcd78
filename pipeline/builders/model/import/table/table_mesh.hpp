#pragma once

#include <memory>

#include "pipeline/builders/context.hpp"
#include "pipeline/builders/model/mesh.hpp"
#include "pipeline/script/document.hpp"

namespace kiln::pipeline {

// Reads a mesh from the table of a Lua or JSON file.
SourceMesh readTableMesh(const std::shared_ptr<const Document>& document, const Settings& settings,
                         Context& context);

}  // namespace kiln::pipeline
