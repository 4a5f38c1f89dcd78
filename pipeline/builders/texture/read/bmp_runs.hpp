#pragma once

#include "pipeline/base/sources/source_file.hpp"

namespace kiln::pipeline {

// stb reads no BMP that is run-length coded. This gives the same image as a plain BMP of eight bits
// a texel, and any other file as it is. A texel that the runs skip gets the palette's first colour.
SourceFile withoutBmpRuns(SourceFile file);

}  // namespace kiln::pipeline
