#include <memory>

#include "cli/flags/built_file.hpp"
#include "cli/printing/hex_view.hpp"
#include "cli/printing/pack_listing.hpp"
#include "pipeline/base/system/system.hpp"
#include "pipeline/base/text/json.hpp"

namespace kiln::cli {
namespace {

struct InspectFlags : BuiltFileFlags {
  bool json = false;
  bool hex = false;
  std::string color = "auto";
};

bool wantsColor(const std::string& word) {
  const Setting setting{.name = "--color", .choices = {"auto", "always", "never"}};
  const std::string when = checkingCall([&] { return parseSetting(setting, word).front(); });
  return when == "auto" ? isTerminal(stdout) && environmentVariable("NO_COLOR").empty()
                        : when == "always";
}

Json jsonOf(const OpenedFile& opened) {
  const BuiltFile& file = opened.file;
  Json facts;
  // The inspector of a texture or a sound puts its own format in that place.
  facts.update(
      {{"type", opened.type->singular}, {"format", file.isClassic ? "classic" : "native"}});
  if (file.container) facts.update({{"version", formatVersion}, {"target", nameOf(file.target)}});
  facts["size"] = file.bytes.size();
  opened.type->inspector->addFacts(file, facts);
  return facts;
}

ExitStatus inspect(const InspectFlags& flags) {
  if (flags.json && flags.hex) throw WrongCall(errorAt({}, "choose one of --json and --hex"));
  const bool colored = wantsColor(flags.color);
  const auto show = [&](const Json& facts) {
    print(stdout, flags.json ? jsonText(facts) + '\n' : tableText(facts));
  };
  if (const auto pack = listPack(flags.path)) {
    if (flags.hex) throw WrongCall(errorAt({}, "--hex is for single assets, and this is a pack"));
    show(*pack);
    return ExitStatus::Success;
  }
  const OpenedFile opened(flags);
  if (flags.hex) {
    std::vector<Field> fields = containerFields(opened.file);
    opened.type->inspector->addFields(opened.file, fields);
    print(stdout, hexView(opened.file.bytes, std::move(fields), colored));
  } else {
    show(jsonOf(opened));
  }
  return ExitStatus::Success;
}

}  // namespace

Command inspectCommand() {
  const auto flags = std::make_shared<InspectFlags>();
  std::vector<Parameter> parameters = flags->parameters();
  parameters.insert(
      parameters.end(),
      {{"--json", &flags->json, "", "Print the facts as JSON"},
       {"--hex", &flags->hex, "", "Show every byte, with each field named"},
       {"--color", &flags->color, "WHEN", "Colour the fields: auto, always or never"}});
  return {"inspect", "Check a built file and say what it holds", std::move(parameters),
          [flags] { return inspect(*flags); }};
}

}  // namespace kiln::cli
