#include "pipeline/builders/model/model_warnings.hpp"

namespace kiln::pipeline {

const Warning animationWarning{"animation", "A model has animation clips, which are not imported."};
const Warning missingSideFileWarning{"missing_side_file",
                                     "A model names an image or an MTL file that is not there. It "
                                     "is only a warning where the model's materials are not built.",
                                     true};
const Warning leftOutWarning{"left_out",
                             "Part of a mesh's source is not in the built file. A misspelling of a "
                             "known key is an error, and so are a glTF's GPU instances."};

}  // namespace kiln::pipeline
