#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "pipeline/base/diagnostic.hpp"

namespace kiln::cli {

using namespace pipeline;

enum class ExitStatus { Success = 0, Error = 1, WrongCall = 2, Interrupted = 130 };

struct Parameter {
  std::string name;  // "--flag", "-f,--flag", or "POSITIONAL".
  std::variant<bool*, int*, double*, std::string*, std::vector<std::string>*> value;
  std::string valueName;
  std::string help;
  bool required = false;

  bool isFlag() const { return name.starts_with('-'); }
};

// The values that the parameters point at belong to `run`.
struct Command {
  std::string name;
  std::string summary;
  std::vector<Parameter> parameters;
  std::function<ExitStatus()> run;
  // If this is set, the command's help lists the asset types' settings.
  bool takesSettings = false;
};

// A Failure whose cause is on the command line.
struct WrongCall : Failure {
  using Failure::Failure;
};

// Runs a step that only interprets arguments, so that whatever fails in it is a wrong call.
template <typename Step>
auto checkingCall(Step step) {
  try {
    return step();
  } catch (Failure& failure) {
    throw WrongCall(std::move(failure.diagnostic));
  }
}

inline constexpr const char* kilnSummary =
    "cooks a game's source assets into files that load at once";

// Returns the commands in the order in which the help lists them.
std::vector<Command> allCommands();

Command buildCommand();
Command cacheCommand();
Command cleanCommand();
Command cookCommand();
Command dumpCommand();
Command graphCommand();
Command initCommand();
Command inspectCommand();
Command packCommand();
Command poseCommand();
Command referenceCommand();
Command replayCommand();
Command reportCommand();
Command verifyCommand();
Command viewCommand();
Command watchCommand();
Command whyCommand();

}  // namespace kiln::cli
