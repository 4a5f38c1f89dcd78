#pragma once

#include "pipeline/builders/context.hpp"
#include "pipeline/builders/model/import/table/vertex_parser.hpp"

namespace kiln::pipeline {

// Gathers a mesh's colours, since only all of them together tell whether they run to 1 or to 255.
class WrittenColors {
 public:
  // Call it for the vertices that have a colour, in order.
  void add(std::size_t index, const WrittenVertex& vertex);

  // Rounds each channel to the nearest of 8 or 16 bits. What a vertex leaves out is at full
  // strength.
  std::vector<Rgba16> resolve(std::size_t vertexCount, bool has16Bits, const Settings& settings,
                              Context& context) const;

 private:
  struct Strays {
    Value first;
    std::size_t count = 0;

    void add(Value value);
  };

  std::vector<Vector4> colors_;
  bool hasWholeColors_ = true;
  bool hasWholeAlphas_ = true;
  bool anyAboveOne_ = false;
  Strays smallAlphas_;  // The alphas that are 1 or less.
  bool anyLargeAlpha_ = false;
  Strays outsideUnit_;
  Strays outsideByte_;
};

}  // namespace kiln::pipeline
