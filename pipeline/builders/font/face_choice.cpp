#include "pipeline/builders/font/face_choice.hpp"

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/font/font_settings.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::string_view weightTag = "wght";

// People write "Semi Bold", "SemiBold" and "semi-bold".
std::string keyOfFaceName(std::string_view name) {
  std::string key = foldKey(name);
  std::erase_if(key, [](char c) { return c == ' ' || c == '-'; });
  return key;
}

// A named style has a weight of its own. The face of a variable font as a whole may be any weight,
// and is often the thinnest.
struct NamedFace {
  Face face;
  bool isStyle;
};

NamedFace faceNamed(const SourceFile& file, std::string_view name) {
  Face first(file, 0);
  if (name.empty()) return {std::move(first), false};
  const std::string key = keyOfFaceName(name);
  Words names;
  for (long number = 0; number < first.faceCount(); ++number) {
    Face whole(file, number);
    if (key == keyOfFaceName(whole.family()) || name == std::to_string(number))
      return {std::move(whole), false};
    for (long style = whole.namedStyleCount() > 0 ? 1 : 0; style <= whole.namedStyleCount();
         ++style) {
      Face face(file, number | style << 16);
      names.push_back(face.family() + ' ' + face.style());
      if (key == keyOfFaceName(names.back()) || key == keyOfFaceName(face.style()))
        return {std::move(face), true};
    }
  }
  fail({}, fmt::format("'{}' has no face '{}'", file.path, name),
       "its faces are " + join(names, ", "));
}

// The value of a fallback's axis comes as near as it can.
void setAxis(std::vector<VariationAxis>& axes, std::string_view tag, double value, const Face& face,
             bool isFallback) {
  const auto axis = std::ranges::find(axes, tag, &VariationAxis::tag);
  if (axis != axes.end()) axis->value = std::clamp(value, axis->least, axis->most);
  if (isFallback || (axis != axes.end() && axis->value == value)) return;
  Words ranges;
  for (const VariationAxis& it : axes)
    ranges.push_back(fmt::format("{} from {:g} to {:g}", it.tag, it.least, it.most));
  fail({},
       fmt::format("'{}' cannot have {} = {:g}", face.file().path,
                   tag == weightTag ? "weight" : tag, value),
       axes.empty() ? "it is no variable font, so take the file or the face that has this style"
                    : "its axes are " + join(ranges, ", "));
}

}  // namespace

std::vector<Face> openFaces(const Job& job, Context& context) {
  std::vector<Face> faces;
  double weight = job.settings.number(weightSetting);
  if (weight > 0 && std::ranges::any_of(job.settings.words(axesSetting), [](const std::string& it) {
        return splitPair(it).first == weightTag;
      }))
    fail({}, "weight and the axis wght say the same thing", "remove one");
  const auto add = [&](const SourceFile& file, std::string_view name) {
    const bool isFallback = !faces.empty();
    auto [face, isStyle] = faceNamed(file, name);
    std::vector<VariationAxis> axes = face.axes();
    const auto ownWeight = std::ranges::find(axes, weightTag, &VariationAxis::tag);
    constexpr double regular = 400;
    if (ownWeight != axes.end() && !isStyle && ownWeight->least <= regular &&
        regular <= ownWeight->most)
      ownWeight->value = regular;
    if (weight > 0 && !(isFallback && isStyle)) setAxis(axes, weightTag, weight, face, isFallback);
    for (const std::string& word : job.settings.words(axesSetting))
      setAxis(axes, splitPair(word).first, numberIn(splitPair(word).second), face, isFallback);
    if (!isFallback && ownWeight != axes.end()) weight = ownWeight->value;
    face.vary(std::move(axes));
    faces.push_back(std::move(face));
  };
  add(context.read(job.source), job.settings.word(faceSetting));
  for (const std::string_view word : job.settings.words(fallbacksSetting)) {
    const std::size_t end =
        context.has(assetPath(word, {})) ? word.size() : std::min(word.rfind('#'), word.size());
    add(context.read(assetPath(word.substr(0, end), {})),
        word.substr(std::min(end + 1, word.size())));
  }
  return faces;
}

}  // namespace kiln::pipeline
