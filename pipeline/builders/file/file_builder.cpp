#include "pipeline/builders/file/file_builder.hpp"

namespace kiln::pipeline {

const AssetType fileType{
    .name = "files",
    .singular = "file",
    .main = {.outputPath = [](const Job& job) { return job.source; },
             .build = [](const Job& job,
                         Context& context) { return context.copyOfSource(job.source); }}};

}  // namespace kiln::pipeline
