#pragma once

#include "pipeline/builders/shader/reflect/slots.hpp"

namespace kiln::pipeline {

extern const Warning varyingOrderWarning;

struct LinkedStage {
  std::string source;
  ShaderInterface declared;
  SlotChanges changes;
};

// Two stages held against each other.
struct Link {
  LinkedStage vertex;
  LinkedStage fragment;
  std::vector<Diagnostic> faults;

  bool isPortable() const { return vertex.declared.isPortable && fragment.declared.isPortable; }
  bool isBranching() const { return !vertex.declared.isPortable && !fragment.declared.isPortable; }
  const ShaderRules& rules() const { return vertex.declared.rules(); }
};

// Each fills in the changes that make the stages agree, and the faults that no change can mend.
void linkVaryings(Link& link);
void linkResources(Link& link);

}  // namespace kiln::pipeline
