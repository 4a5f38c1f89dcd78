#include <memory>

#include "cli/flags/built_file.hpp"
#include "pipeline/base/system/system.hpp"

namespace kiln::cli {

Command dumpCommand() {
  const auto flags = std::make_shared<BuiltFileFlags>();
  return {"dump", "Print a built file as source that cooks to the same data", flags->parameters(),
          [flags] {
            const OpenedFile opened(*flags);
            if (opened.type->inspector->dump == nullptr)
              fail({flags->path},
                   "a built " + std::string(opened.type->singular) +
                       " cannot be turned back into source",
                   "kiln inspect shows what it holds");
            print(stdout, opened.type->inspector->dump(opened.file));
            return ExitStatus::Success;
          }};
}

}  // namespace kiln::cli
