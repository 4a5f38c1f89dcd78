#pragma once

#include "pipeline/script/evaluate.hpp"
#include "tests/support/cook.hpp"

namespace kiln::pipeline {

std::string show(Value value, bool withPlaces);

using DocumentUse = std::string (*)(const std::shared_ptr<const Document>&, Context&);

// What `use` makes of the script, and then all messages.
std::string outcome(const std::string& text, LuaReader reader, DocumentUse use,
                    const Files& files = {});

// Whether the fast reader takes it.
bool isLiteral(const std::string& text);
// Empty if that and the VM have the same outcome.
std::string disagreement(const std::string& text, DocumentUse use);

}  // namespace kiln::pipeline
