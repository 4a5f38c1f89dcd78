#include <type_traits>

#include <CLI/CLI.hpp>

#include "cli/command.hpp"
#include "cli/reference/setting_tables.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/base/text/spelling.hpp"
#include "pipeline/engine/workers/workers.hpp"

namespace kiln::cli {
namespace {

void addParameter(CLI::App& parser, const Parameter& parameter) {
  std::visit(
      [&]<typename Value>(Value* value) {
        if constexpr (std::is_same_v<Value, bool>) {
          parser.add_flag(parameter.name, *value, parameter.help);
        } else {
          CLI::Option* option = parser.add_option(parameter.name, *value, parameter.help);
          option->type_name(parameter.valueName)->required(parameter.required);
          // Every other word is a path, or has no use for a backslash.
          if (parameter.name != "--set")
            option->transform([](const std::string& word) { return fromHostPath(word); });
          // A flag that can be repeated takes one value each time, and leaves the rest alone.
          if (parameter.isFlag()) option->allow_extra_args(false);
        }
      },
      parameter.value);
}

void requireKnownCommand(std::string_view word, const std::vector<Command>& commands) {
  std::vector<std::string_view> names;
  for (const Command& command : commands) {
    if (command.name == word) return;
    names.emplace_back(command.name);
  }
  throw WrongCall(
      errorAt({}, "there is no command '" + std::string(word) + "'", suggestName(word, names)));
}

ExitStatus run(int count, char** words) {
  if (count > 1 && words[1] == workerCommand) {
    runWorker(std::vector<std::string>(words + 2, words + count));
    return ExitStatus::Success;
  }
  const std::vector<Command> commands = allCommands();
  CLI::App parser(std::string("Kiln ") + kilnSummary + '.', "kiln");
  parser.set_version_flag("--version", "kiln " KILN_VERSION);
  parser.require_subcommand(1);
  parser.allow_windows_style_options(false);  // A path may start with a slash there too.
  for (const Command& command : commands) {
    CLI::App& own = *parser.add_subcommand(command.name, command.summary);
    for (const Parameter& parameter : command.parameters) addParameter(own, parameter);
    if (command.takesSettings) own.footer(settingsAsText);
  }
  if (count == 1) {
    print(stderr, parser.help());
    return ExitStatus::WrongCall;
  }
  if (words[1][0] != '-') requireKnownCommand(words[1], commands);
  try {
    parser.parse(count, words);
  } catch (const CLI::Success& request) {
    parser.exit(request);
    return ExitStatus::Success;
  } catch (const CLI::ParseError& error) {
    throw WrongCall(errorAt({}, error.what(), "add --help to see how to call it"));
  }
  return std::ranges::find(commands, parser.get_subcommands()[0]->get_name(), &Command::name)
      ->run();
}

ExitStatus runAndReport(int count, char** words) {
  prepareProcess();
  try {
    return run(count, words);
  } catch (const WrongCall& failure) {
    print(stderr, render(failure.diagnostic, {}));
    return ExitStatus::WrongCall;
  } catch (const Failure& failure) {
    print(stderr, render(failure.diagnostic, {}));
  } catch (const Interrupted&) {
    return ExitStatus::Interrupted;
  } catch (const std::bad_alloc&) {
    print(stderr, render(errorAt({}, "there is not enough memory"), {}));
  } catch (const std::exception& error) {
    print(stderr, render(errorAt({}, error.what()), {}));
  }
  return ExitStatus::Error;
}

}  // namespace
}  // namespace kiln::cli

int main(int count, char** words) {
  return static_cast<int>(kiln::cli::runAndReport(count, words));
}
