#include "cli/reference/completion.hpp"

#include <fmt/format.h>

#include "cli/flags/job_flags.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/built_in_types.hpp"

namespace kiln::cli {
namespace {

// With spaces between them; empty where a file's name is wanted.
std::string valuesOf(const Parameter& parameter) {
  if (parameter.valueName == "T") return join(targetNames(), " ");
  if (parameter.valueName == "TYPE") return join(typeNames(), " ");
  if (parameter.valueName == "F") return join(formatSetting.choices, " ");
  std::vector<std::string> words;
  for (const AssetType* type : builtInTypes()) {
    for (const Setting* setting : type->settings) {
      if (parameter.valueName == "TYPE.KEY=VALUE")
        words.push_back(fmt::format("{}.{}=", type->name, setting->name));
    }
  }
  return join(words, " ");
}

std::string fishQuoted(std::string_view text) {
  return fmt::format("'{}'", join(split(text, '\''), "\\'"));
}

}  // namespace

std::string bashCompletion(const std::vector<Command>& commands) {
  std::vector<std::string_view> names;
  std::string values;
  std::string flags;
  for (const Command& command : commands) {
    names.emplace_back(command.name);
    std::string own = "--help";
    for (const Parameter& parameter : command.parameters) {
      if (!parameter.isFlag()) continue;
      own += ' ' + join(split(parameter.name, ','), " ");
      if (const std::string words = valuesOf(parameter); !words.empty())
        values += fmt::format("    {}:{}:*) words='{}' ;;\n", command.name, parameter.name, words);
    }
    flags += fmt::format("    {}:*:-*) words='{}' ;;\n", command.name, own);
  }
  return fmt::format(R"(_kiln() {{
  local now=${{COMP_WORDS[COMP_CWORD]}} words=
  case ${{COMP_WORDS[1]}}:${{COMP_WORDS[COMP_CWORD - 1]}}:$now in
{}{}  esac
  [ "$COMP_CWORD" -gt 1 ] || words='{}'
  COMPREPLY=($(compgen -W "$words" -- "$now"))
  [[ ${{COMPREPLY[*]}} != *= ]] || compopt -o nospace 2>/dev/null
}}
complete -o default -F _kiln kiln
)",
                     values, flags, join(names, " "));
}

std::string fishCompletion(const std::vector<Command>& commands) {
  std::string text;
  for (const Command& command : commands) {
    text += fmt::format("complete -c kiln -f -n __fish_use_subcommand -a {} -d {}\n", command.name,
                        fishQuoted(command.summary));
    for (const Parameter& parameter : command.parameters) {
      if (!parameter.isFlag()) continue;
      const std::string words = valuesOf(parameter);
      text += fmt::format("complete -c kiln -n '__fish_seen_subcommand_from {}' -l {} -d {}{}\n",
                          command.name, parameter.name.substr(parameter.name.find("--") + 2),
                          fishQuoted(parameter.help),
                          !words.empty()                ? " -x -a " + fishQuoted(words)
                          : parameter.valueName.empty() ? ""
                                                        : " -r");
    }
  }
  return text;
}

}  // namespace kiln::cli
