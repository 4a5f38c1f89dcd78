#include <algorithm>

#include <fmt/format.h>

#include "pipeline/builders/effect/link.hpp"

namespace kiln::pipeline {
namespace {

bool pairsBySemantic(const Link& link) { return link.rules().hasRegisters() && !link.isPortable(); }

template <typename Fits>
const Variable* findOutput(const Link& link, Fits fits) {
  const auto found = std::ranges::find_if(link.vertex.declared.outputs, fits);
  return found == link.vertex.declared.outputs.end() ? nullptr : &*found;
}

const Variable* namesakeOf(const Variable& input, const Link& link) {
  return findOutput(link, [&](const Variable& output) { return output.name == input.name; });
}

const Variable* writerOf(const Variable& input, const Link& link) {
  if (pairsBySemantic(link)) {
    return findOutput(link,
                      [&](const Variable& output) { return output.codeName == input.codeName; });
  }
  const Variable* placed = findOutput(link, [&](const Variable& output) {
    return input.isExplicit && output.isExplicit && output.slot == input.slot &&
           output.component == input.component;
  });
  if (placed != nullptr) return placed;
  const Variable* named = namesakeOf(input, link);
  return named != nullptr && named->isExplicit && input.isExplicit ? nullptr : named;
}

std::string describe(const Variable& varying, const Link& link) {
  if (pairsBySemantic(link)) return fmt::format("'{}' ({})", varying.name, varying.codeName);
  return fmt::format("'{}'{}", varying.name,
                     varying.isExplicit ? fmt::format(" (location {})", varying.slot) : "");
}

// HLSL may read the first few components of a vector.
bool canRead(const Variable& input, const Variable& output, const Link& link) {
  DataType type = input.type;
  if (pairsBySemantic(link) && type.columns == 1 && type.rows < output.type.rows)
    type.rows = output.type.rows;
  return type == output.type && input.dimensions == output.dimensions;
}

// Whether the built GLSL has a location for it.
bool isPlaced(const Variable& varying, const LinkedStage& stage) {
  return stage.declared.placesVaryings && varying.slot != noSlot;
}

class VaryingLinker {
 public:
  VaryingLinker(const Variable& input, Link& link)
      : input_(input), output_(writerOf(input, link)), link_(link) {}

  void run() {
    if (output_ == nullptr || !output_->isUsed) {
      if (input_.isUsed) refuseUnwritten();
    } else if (!canRead(input_, *output_, link_)) {
      refuse(fmt::format("as {}", typeNameOf(input_)), fmt::format("as {}", typeNameOf(*output_)),
             "give both one type");
    } else if (input_.isUsed) {
      if (link_.rules().linksAsGlsl() && !link_.isBranching()) checkForOpenGl();
      agreeOnLocation();
    }
  }

 private:
  void refuseUnwritten() {
    const Variable* other = output_ != nullptr ? output_ : namesakeOf(input_, link_);
    link_.faults.push_back(
        errorAt(input_.where,
                fmt::format("'{}' reads {}, which '{}' does not write", link_.fragment.source,
                            describe(input_, link_), link_.vertex.source),
                other == nullptr ? "give the vertex shader an output for it"
                                 : fmt::format("the vertex shader declares {} at {}{}",
                                               describe(*other, link_), toString(other->where),
                                               output_ != nullptr ? ", but never sets it" : "")));
  }

  void refuse(std::string_view howRead, std::string_view howWritten, std::string_view remedy) {
    link_.faults.push_back(
        errorAt(input_.where,
                fmt::format("'{}' reads {} {}, but '{}' writes {} {}", link_.fragment.source,
                            describe(input_, link_), howRead, link_.vertex.source,
                            describe(*output_, link_), howWritten),
                fmt::format("the output is at {}\n{}", toString(output_->where), remedy)));
  }

  void checkForOpenGl() {
    const bool isInputPlaced = isPlaced(input_, link_.fragment);
    const bool isOutputPlaced = isPlaced(*output_, link_.vertex);
    const auto way = [](bool hasLocation, const Variable& it) {
      return hasLocation ? "by location" : fmt::format("by the name {}", it.codeName);
    };
    if (isInputPlaced != isOutputPlaced || (!isInputPlaced && !link_.isPortable())) {
      refuse(way(isInputPlaced, input_), way(isOutputPlaced, *output_),
             "give both stages one style and one glsl_version");
    } else if (input_.interpolation != output_->interpolation) {
      static constexpr const char* names[] = {"as smooth", "as flat", "as noperspective"};
      refuse(names[static_cast<int>(input_.interpolation)],
             names[static_cast<int>(output_->interpolation)],
             "OpenGL wants the same qualifier on both");
    }
  }

  void agreeOnLocation() {
    if (pairsBySemantic(link_)) {
      if (registerOf(input_, link_.fragment) == registerOf(*output_, link_.vertex)) return;
      return link_.faults.push_back(varyingOrderWarning.lossAt(
          input_.where,
          fmt::format("'{}' and '{}' have {} at different places in their signatures",
                      link_.fragment.source, link_.vertex.source, input_.codeName),
          "Direct3D pairs them by place: list the same ones in the same order, with SV_POSITION"));
    }
    if (input_.slot != output_->slot && link_.fragment.declared.isMovable())
      link_.fragment.changes.locations[input_.name] = output_->slot;
    if (const Variable* namesake = namesakeOf(input_, link_);
        namesake != nullptr && namesake != output_) {
      link_.faults.push_back(varyingOrderWarning.at(
          input_.where,
          fmt::format("{} in '{}' gets '{}' from '{}', which also writes {}",
                      describe(input_, link_), link_.fragment.source, output_->name,
                      link_.vertex.source, describe(*namesake, link_)),
          "locations decide, not names: check that they are not swapped"));
    }
  }

  static std::uint32_t registerOf(const Variable& varying, const LinkedStage& stage) {
    return varying.slot + (stage.declared.isPortable ? 1 : 0);
  }

  const Variable& input_;
  const Variable* output_;
  Link& link_;
};

// The fragment stage has a register for each location below the last that it reads. Clip distances
// come after all of the vertex stage's locations, so to read them it needs a register for each.
void agreeOnUnreadLocations(Link& link) {
  const bool needsAll = link.fragment.declared.clipDistanceCount > 0;
  std::set<const Variable*> read;
  std::uint32_t last = 0;
  for (const Variable& input : link.fragment.declared.inputs) {
    const Variable* output = input.isUsed ? writerOf(input, link) : nullptr;
    if (output != nullptr) last = std::max(last, (*read.insert(output).first)->slot);
  }
  for (const Variable& output : link.vertex.declared.outputs) {
    if (!needsAll && (read.contains(&output) || output.slot > last || read.empty())) continue;
    for (std::uint32_t location = output.slot; location < output.slot + output.locationCount();
         ++location) {
      const auto own = std::ranges::find_if(link.fragment.declared.inputs, [&](const Variable& it) {
        return location - it.slot < it.locationCount();
      });
      const bool isDeclared = own != link.fragment.declared.inputs.end() && !own->isUsed;
      if (needsAll || output.type.scalar != (isDeclared ? own->type.scalar : Scalar::Float))
        link.fragment.changes.unreadLocations[location] = output.type.scalar;
    }
  }
}

void requireClipDistances(Link& link) {
  const std::uint32_t written = link.vertex.declared.clipDistanceCount;
  if (link.fragment.declared.clipDistanceCount <= written) return;
  link.faults.push_back(
      errorAt({}, fmt::format("'{}' reads gl_ClipDistance[{}], which '{}' does not write",
                              link.fragment.source, written, link.vertex.source)));
}

void requireOneConvention(Link& link) {
  const std::optional<bool> ofFragment = link.fragment.declared.hasOpenGlConvention;
  if (!ofFragment || ofFragment == link.vertex.declared.hasOpenGlConvention) return;
  link.faults.push_back(errorAt({},
                                fmt::format("only one of '{}' and '{}' has OpenGL's convention",
                                            link.vertex.source, link.fragment.source),
                                "give both one convention in the list shaders"));
}

void requireOneEsVersion(Link& link) {
  const std::uint32_t ofVertex = link.vertex.declared.glslVersion;
  if (ofVertex == link.fragment.declared.glslVersion) return;
  link.faults.push_back(errorAt(
      {},
      fmt::format("'{}' becomes GLSL ES {} and '{}' {}, and OpenGL ES links only one version",
                  link.vertex.source, ofVertex, link.fragment.source,
                  link.fragment.declared.glslVersion),
      "give both one glsl_es_version"));
}

}  // namespace

const Warning varyingOrderWarning{"varying_order",
                                  "Two stages seem to have their varyings in different orders. It "
                                  "is an error where Direct3D would pair the wrong ones."};

void linkVaryings(Link& link) {
  for (const Variable& input : link.fragment.declared.inputs) {
    // Kiln drops an unused one from the code that it writes.
    if (input.isUsed || !link.fragment.declared.isMovable()) VaryingLinker(input, link).run();
  }
  if (link.isPortable()) {
    requireClipDistances(link);
    requireOneConvention(link);
  }
  if (link.isPortable() && link.rules().hasRegisters()) agreeOnUnreadLocations(link);
  if (link.isPortable() && link.rules().isEs) requireOneEsVersion(link);
  // An input that could not be placed would be in the way of those that were.
  if (std::ranges::count(link.faults, Severity::Error, &Diagnostic::severity) > 0)
    link.fragment.changes.locations.clear();
}

}  // namespace kiln::pipeline
