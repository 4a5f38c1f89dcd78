#include "pipeline/builders/file/file_builder.hpp"

namespace kiln::pipeline {

const AssetType fileType{
    .name = "files",
    .singular = "file",
    .outputPath = [](const Job& job) { return job.source; },
    .build = [](const Job& job,
                Context& context) { return std::string(context.read(job.source).contents); }};

}  // namespace kiln::pipeline
