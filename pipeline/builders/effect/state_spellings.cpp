#include "pipeline/builders/effect/state_spellings.hpp"

#include <fmt/format.h>

#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/settings.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::string_view offOrOn = "false|0 true|1";
constexpr std::string_view comparisons =
    "less less_equal|lequal|lessorequal equal greater_equal|gequal|greaterorequal greater "
    "not_equal always never";
constexpr std::string_view blendFactors =
    "zero one source_color|srccolor one_minus_source_color|oneminussrccolor|invsrccolor "
    "source_alpha|srcalpha "
    "one_minus_source_alpha|oneminussrcalpha|invsrcalpha target_color|dstcolor|destcolor "
    "one_minus_target_color|oneminusdstcolor|invdestcolor target_alpha|dstalpha|destalpha "
    "one_minus_target_alpha|oneminusdstalpha|invdestalpha";
constexpr std::string_view blendOps = "add subtract reverse_subtract min max";
constexpr std::string_view stencilOps =
    "keep zero replace increment|incr decrement|decr invert increment_wrap|incrwrap "
    "decrement_wrap|decrwrap";

using IsShown = bool (*)(const RenderState&);

template <typename Value>
constexpr void assignState(Value& place, double value) {
  if constexpr (std::is_floating_point_v<Value>) {
    place = static_cast<Value>(value);
  } else {
    place = static_cast<Value>(static_cast<int>(value));
  }
}

// `Path` is the members that lead from a RenderState to the state.
template <auto... Path>
constexpr StateSpelling stateIn(std::string_view name, std::string_view keys,
                                std::string_view values = offOrOn,
                                IsShown isShown = StateSpelling().isShown, double least = 0,
                                double most = 255) {
  return {name,
          keys,
          values,
          [](const RenderState& state) { return static_cast<double>((state.*....*Path)); },
          [](RenderState& state, double value) { assignState((state.*....*Path), value); },
          isShown,
          least,
          most};
}

// Any factor makes the blend a custom one, which starts from what the blend was.
template <auto Part, bool SetsColor>
constexpr StateSpelling partOfBlend(std::string_view name, std::string_view keys,
                                    std::string_view values) {
  return {name,
          keys,
          values,
          [](const RenderState& state) {
            return static_cast<double>((SetsColor ? state.customColor : state.customAlpha).*Part);
          },
          [](RenderState& state, double value) {
            state.customAlpha = state.alphaEquation();
            state.customColor = state.colorEquation();
            state.blend = Blend::Custom;
            assignState(state.customAlpha.*Part, value);
            if (SetsColor) assignState(state.customColor.*Part, value);
          },
          [](const RenderState& state) { return state.blend == Blend::Custom; }};
}

constexpr bool hasStencil(const RenderState& state) { return state.stencil != Stencil(); }
constexpr bool hasDepthBias(const RenderState& state) { return state.depthBias != DepthBias(); }

template <auto Part, bool SetsFront>
constexpr StateSpelling partOfStencil(std::string_view name, std::string_view keys,
                                      std::string_view values) {
  constexpr auto face = SetsFront ? &Stencil::front : &Stencil::back;
  StateSpelling row = stateIn<&RenderState::stencil, face, Part>(name, keys, values, hasStencil);
  if (SetsFront)
    row.set = [](RenderState& state, double value) {
      assignState(state.stencil.front.*Part, value);
      assignState(state.stencil.back.*Part, value);
    };
  return row;
}

constexpr double cullsNone = 2;

constexpr StateSpelling allStates[] = {
    {"alpha_transparency", "alphatransparency", offOrOn,
     [](const RenderState& state) { return state.blend != Blend::Off ? 1.0 : 0.0; },
     [](RenderState& state, double on) { state.blend = on != 0 ? Blend::Alpha : Blend::Off; }},
    stateIn<&RenderState::blend>("blend", "blend blending blendmode",
                                 "none|opaque|off|false alpha|true "
                                 "premultiplied|premultipliedalpha additive|add multiply custom"),
    stateIn<&RenderState::depthTest>("depth_test", "depthtest depthtesting depthbuffering"),
    stateIn<&RenderState::depthWrite>("depth_write", "depthwrite depthwriting depthbuffering"),
    stateIn<&RenderState::depthCompare>(
        "depth_compare", "depthcompare depthcomparison depthfunc depthfunction", comparisons),
    stateIn<&RenderState::twoSided>(
        "two_sided", "twosided doublesided drawbothtrianglesides bothtrianglesides drawbothsides"),
    stateIn<&RenderState::wireframe>("wireframe", "wireframe wireframemode"),
    {"cull", "cull culling cullmode cullface", "back|true front none|off|false",
     [](const RenderState& state) {
       return state.twoSided ? cullsNone : state.cullsFront ? 1.0 : 0.0;
     },
     [](RenderState& state, double value) {
       state.twoSided = value == cullsNone;
       state.cullsFront = value == 1;
     },
     [](const RenderState& state) { return state.cullsFront; }},
    stateIn<&RenderState::depthBias, &DepthBias::units>("depth_bias", "depthbias", "", hasDepthBias,
                                                        -1e7, 1e7),
    stateIn<&RenderState::depthBias, &DepthBias::slope>(
        "depth_bias_slope", "depthbiasslope slopescaleddepthbias", "", hasDepthBias, -1e4, 1e4),
    stateIn<&RenderState::colorMask>(
        "color_mask", "colormask colourmask",
        "none|false r g rg b rb gb rgb a ra ga rga ba rba gba rgba|true",
        [](const RenderState& state) { return state.colorMask != allColorChannels; }),
    stateIn<&RenderState::alphaToCoverage>(
        "alpha_to_coverage", "alphatocoverage", offOrOn,
        [](const RenderState& state) { return state.alphaToCoverage; }),
    partOfBlend<&BlendEquation::source, true>("blend_source", "blendsource blendsrc srcblend",
                                              blendFactors),
    partOfBlend<&BlendEquation::target, true>(
        "blend_target", "blendtarget blenddst blenddestination dstblend destblend", blendFactors),
    partOfBlend<&BlendEquation::op, true>("blend_op", "blendop blendequation", blendOps),
    partOfBlend<&BlendEquation::source, false>("alpha_blend_source", "alphablendsource",
                                               blendFactors),
    partOfBlend<&BlendEquation::target, false>("alpha_blend_target", "alphablendtarget",
                                               blendFactors),
    partOfBlend<&BlendEquation::op, false>("alpha_blend_op", "alphablendop", blendOps),
    partOfStencil<&StencilFace::compare, true>("stencil_compare", "stencilcompare stencilfunc",
                                               comparisons),
    partOfStencil<&StencilFace::fail, true>("stencil_fail", "stencilfail", stencilOps),
    partOfStencil<&StencilFace::depthFail, true>("stencil_depth_fail", "stencildepthfail",
                                                 stencilOps),
    partOfStencil<&StencilFace::pass, true>("stencil_pass", "stencilpass", stencilOps),
    partOfStencil<&StencilFace::compare, false>("back_stencil_compare", "backstencilcompare",
                                                comparisons),
    partOfStencil<&StencilFace::fail, false>("back_stencil_fail", "backstencilfail", stencilOps),
    partOfStencil<&StencilFace::depthFail, false>("back_stencil_depth_fail", "backstencildepthfail",
                                                  stencilOps),
    partOfStencil<&StencilFace::pass, false>("back_stencil_pass", "backstencilpass", stencilOps),
    stateIn<&RenderState::stencil, &Stencil::reference>(
        "stencil_reference", "stencilreference stencilref", "", hasStencil),
    stateIn<&RenderState::stencil, &Stencil::readMask>("stencil_read_mask", "stencilreadmask", "",
                                                       hasStencil),
    stateIn<&RenderState::stencil, &Stencil::writeMask>("stencil_write_mask", "stencilwritemask",
                                                        "", hasStencil),
};

}  // namespace

std::vector<std::string_view> StateSpelling::valueNames() const {
  std::vector<std::string_view> names = split(values, ' ');
  for (std::string_view& spellings : names) spellings = spellings.substr(0, spellings.find('|'));
  return names;
}

std::optional<double> StateSpelling::valueNamed(std::string_view word) const {
  if (isNumber()) {
    const double number = numberIn(word);
    if (!(number >= least && number <= most)) return std::nullopt;
    RenderState stored;
    set(stored, number);
    return std::abs(get(stored) - number) < 1e-3 ? std::optional(number) : std::nullopt;
  }
  for (double number = 0; const std::string_view spellings : split(values, ' ')) {
    if (isOneOf(foldKey(word), foldKey(spellings), '|')) return number;
    ++number;
  }
  return std::nullopt;
}

std::string StateSpelling::wordFor(double value) const {
  return isNumber() ? fmt::format("{}", static_cast<float>(value))
                    : std::string(valueNames()[static_cast<std::size_t>(value)]);
}

std::span<const StateSpelling> stateSpellings() { return allStates; }

bool canAgree(const StateSpelling& a, double ofA, const StateSpelling& b, double ofB) {
  if (&a > &b) return canAgree(b, ofB, a, ofA);
  if (a.name == "alpha_transparency" && b.name == "blend") return (ofA == 0) == (ofB == 0);
  if (a.name == "two_sided" && b.name == "cull") return (ofA != 0) == (ofB == cullsNone);
  const bool isBlendOff = (a.name == "alpha_transparency" || a.name == "blend") && ofA == 0;
  if (isBlendOff && b.name.find("blend_") != std::string_view::npos) return false;
  return &a != &b || ofA == ofB;
}

}  // namespace kiln::pipeline
