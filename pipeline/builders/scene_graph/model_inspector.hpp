#pragma once

#include "pipeline/builders/inspection.hpp"

namespace kiln::pipeline {

extern const Inspector modelInspector;

}  // namespace kiln::pipeline
