#include "pipeline/builders/shader/compile/glslang.hpp"

#include <charconv>

#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

// glslang builds its symbol tables on first use and keeps them until it is shut down, which is why
// only a process's first shader is slow.
EShLanguage startedFor(Stage stage) {
  struct Library {
    Library() { glslang::InitializeProcess(); }
    ~Library() { glslang::FinalizeProcess(); }
  };
  static const Library library;
  return stage == Stage::Vertex     ? EShLangVertex
         : stage == Stage::Fragment ? EShLangFragment
                                    : EShLangCompute;
}

bool takePrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

template <typename Number>
bool takeNumber(std::string_view& text, Number& number) {
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(parsed.ptr - text.data());
  return parsed.ec == std::errc();
}

// Such as "0:12: ".
void takePlace(std::string_view& text, CompilerMessage& message) {
  std::string_view rest = text;
  int file = 0;  // Negative for the preamble.
  std::uint32_t line = 0;
  if (!takeNumber(rest, file) || !takePrefix(rest, ":")) return;
  if (!takeNumber(rest, line) || !takePrefix(rest, ": ")) return;
  if (file >= 0) {
    message.file = static_cast<std::size_t>(file);
    message.line = line;
  }
  text = rest;
}

bool isSummary(std::string_view text) {
  return text.find("compilation errors.") != std::string_view::npos ||
         text.find("compilation terminated") != std::string_view::npos;
}

}  // namespace

GlslangShader::GlslangShader(Stage stage, Language language, std::string text, std::string preamble)
    : shader(startedFor(stage)),
      rules(EShMsgDefault),
      text_(std::move(text)),
      preamble_(std::move(preamble)),
      textPointer_(text_.c_str()),
      textLength_(static_cast<int>(text_.size())) {
  static constexpr const char* name = "0";
  shader.setStringsWithLengthsAndNames(&textPointer_, &textLength_, &name, 1);
  shader.setPreamble(preamble_.c_str());
  if (language == Language::Hlsl) {
    rules = EShMsgReadHlsl;
    shader.setEntryPoint("main");
  }
}

std::vector<CompilerMessage> parseLog(std::string_view log) {
  std::vector<CompilerMessage> messages;
  for (std::string_view text : split(log, '\n')) {
    CompilerMessage message{Severity::Error};
    if (takePrefix(text, "WARNING: ")) {
      message.severity = Severity::Warning;
    } else if (text.starts_with(' ') && !messages.empty() && messages.back().text.ends_with(':')) {
      // The linker puts a function's mangled name on a line of its own.
      messages.back().token = trim(text.substr(0, text.find('(')));
      messages.back().text += ' ' + messages.back().token;
      continue;
    } else if (!takePrefix(text, "ERROR: ") && !takePrefix(text, "INTERNAL ERROR: ")) {
      continue;
    }
    if (isSummary(text)) continue;
    takePlace(text, message);
    if (takePrefix(text, "'' : ")) text = trim(text);
    if (const std::size_t end = text.find("' : "); text.starts_with('\'') && end != text.npos) {
      message.token = text.substr(1, end - 1);
    }
    message.text = trim(text);
    messages.push_back(std::move(message));
  }
  return messages;
}

void reportMessages(const std::vector<CompilerMessage>& messages, const LocateMessage& locate,
                    Context& context) {
  // Later errors mostly follow from the first.
  for (const CompilerMessage& message : messages) {
    if (message.severity == Severity::Error) fail(locate(message), message.text, message.remedy);
    context.report(message.warning->at(locate(message), message.text, message.remedy));
  }
}

}  // namespace kiln::pipeline
