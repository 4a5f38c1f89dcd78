#pragma once

#include <optional>

#include "kiln/effect.hpp"
#include "pipeline/builders/context.hpp"
#include "pipeline/script/document.hpp"

namespace kiln::pipeline {

extern const Warning depthUnstatedWarning;
extern const Warning unknownKeyWarning;

struct ShaderName {
  std::string path;  // An asset path.
  Location location;
};

struct Variant {
  std::string name;
  Words defines;  // Over the effect's own.
  Location location;
};

struct Effect {
  ShaderName vertexShader;
  ShaderName fragmentShader;                    // Its path is empty if the effect has none.
  std::optional<ShaderName> inputLayoutShader;  // Built with the effect, but not stored in it.
  RenderState state;
  Location stateLocation;
  Words defines;  // The macros, in the form of the setting `defines`.
  std::vector<Variant> variants;
};

Effect readEffect(Value root, const Settings& settings, Context& context);

}  // namespace kiln::pipeline
