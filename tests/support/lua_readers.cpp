#include "tests/support/lua_readers.hpp"

#include "pipeline/base/text/text.hpp"
#include "pipeline/script/literal_reader.hpp"

namespace kiln::pipeline {

std::string show(Value value, bool withPlaces) {
  std::string text = withPlaces ? toString(value.location()) + ' ' : "";
  if (!value.isTable())
    return text + (value.isText() ? std::string(value.text()) : value.describe());
  Words parts;
  for (const Value entry : value.entries()) {
    if (entry.keyId() == noKey) parts.push_back(show(entry, withPlaces));
  }
  for (const Value field : value.fields())
    parts.push_back(field.key() + '=' + show(field, withPlaces));
  return text + '{' + join(parts, ",") + '}';
}

std::string outcome(const std::string& text, LuaReader reader, DocumentUse use,
                    const Files& files) {
  MemoryDisk disk(files);
  SourceTree tree(disk, "", {"", "engine"});
  Context context(tree);
  std::string result;
  try {
    result = use(evaluate({{"m/a", "m/a"}, text}, context, reader), context);
  } catch (const Failure& failure) {
    context.report(failure.diagnostic);
  }
  return result + rendered(context.takeRecord().diagnostics);
}

bool isLiteral(const std::string& text) {
  Document document({{}, text}, Syntax::LuaText);
  return readLiterals(document);
}

std::string disagreement(const std::string& text, DocumentUse use) {
  const std::string fast = outcome(text, LuaReader::Fastest, use);
  const std::string slow = outcome(text, LuaReader::VmOnly, use);
  return fast == slow ? "" : text + "\nfast: " + fast + "\nVM: " + slow;
}

}  // namespace kiln::pipeline
