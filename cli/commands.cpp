#include "cli/command.hpp"

namespace kiln::cli {

std::vector<Command> allCommands() {
  return {initCommand(),  buildCommand(),    watchCommand(), packCommand(),   cookCommand(),
          viewCommand(),  inspectCommand(),  dumpCommand(),  poseCommand(),   reportCommand(),
          whyCommand(),   replayCommand(),   graphCommand(), verifyCommand(), cleanCommand(),
          cacheCommand(), referenceCommand()};
}

}  // namespace kiln::cli
