#include "pipeline/script/evaluate.hpp"

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/script/json_reader.hpp"
#include "pipeline/script/literal_reader.hpp"
#include "pipeline/script/lua_values.hpp"
#include "pipeline/script/sandbox.hpp"

namespace kiln::pipeline {
namespace {

Syntax syntaxOf(const SourceFile& file) {
  const std::string_view text = trim(file.contents);
  if (text.empty())
    fail(file.start(), "the file is empty", "it must hold `return { ... }` or JSON");
  // No Lua statement starts with one of these.
  return text[0] == '{' || text[0] == '[' || text[0] == '/' ? Syntax::JsonText : Syntax::LuaText;
}

void runLua(Document& document, ScriptHost& host) {
  Sandbox sandbox(host);
  sandbox.run(document.file());
  copyToDocument(sandbox.state(), document);
}

}  // namespace

std::unique_ptr<Document> evaluate(SourceFile file, ScriptHost& host, LuaReader reader) {
  file = asTextFile(std::move(file));
  const Syntax syntax = syntaxOf(file);
  auto document = std::make_unique<Document>(std::move(file), syntax);
  if (syntax == Syntax::JsonText) {
    readJson(*document);
  } else if (reader == LuaReader::VmOnly || !readLiterals(*document)) {
    runLua(*document, host);
  }
  if (const Value root = document->root(); !root.isTable()) {
    fail(root.location(), fmt::format("the file returns {}, not a table", root.describe()),
         "end it with `return { ... }`");
  }
  return document;
}

}  // namespace kiln::pipeline
