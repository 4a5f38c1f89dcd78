#include "pipeline/builders/model/model_warnings.hpp"

namespace kiln::pipeline {

const Warning animationWarning{"animation", "A model has animation clips, which are not imported."};
const Warning missingSideFileWarning{
    "missing_side_file", "A model names a file that is not there, and can do without it."};
const Warning leftOutWarning{"left_out", "Part of a mesh's source is not in the built file."};

}  // namespace kiln::pipeline
