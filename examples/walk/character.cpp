#include "examples/walk/character.hpp"

#include <algorithm>
#include <cctype>

#include <glm/ext/matrix_transform.hpp>

namespace walk {

kiln::Pose PoseBuffer::poseFor(const kiln::ModelView& model) {
  transforms.resize(model.nodeCount);
  morphWeights.resize(model.morphWeightCount);
  return {transforms, morphWeights};
}

// A game that knows its character would call ModelView::findClip, or take a clip's path from the
// generated header. This one takes any character, so it picks the shortest name that has the word.
const kiln::ClipView* Character::clipOf(const Layer& layer, kiln::render::Assets& assets) const {
  const kiln::ModelView& model = assets.model(path_);
  const auto isLetterOf = [](unsigned char letter, char ofWord) {
    return std::tolower(letter) == ofWord;
  };
  std::optional<kiln::ClipOfModel> best;
  for (std::size_t number = 0; number < model.clipCount; ++number) {
    const kiln::ClipOfModel clip = model.clip(number);
    const bool fits = std::search(clip.name.begin(), clip.name.end(), layer.word.begin(),
                                  layer.word.end(), isLetterOf) != clip.name.end();
    if (fits && (!best || clip.name.size() < best->name.size())) best = clip;
  }
  if (!best && &layer == &turning_) return clipOf(walking_, assets);
  if (!best && &layer == &walking_ && model.clipCount > 0) best = model.clip(0);
  return best ? &assets.clip(best->path) : nullptr;
}

kiln::RootMotion Character::play(Layer& layer, bool isWanted, float seconds,
                                 kiln::RootMotion usualSpeed, kiln::render::Assets& assets) {
  constexpr float fadeSeconds = 0.2F;
  layer.weight =
      std::clamp(layer.weight + (isWanted ? seconds : -seconds) / fadeSeconds, 0.0F, 1.0F);
  const kiln::ClipView* clip = clipOf(layer, assets);
  const float before = layer.time;
  layer.time =
      clip != nullptr && clip->duration > 0 ? std::fmod(before + seconds, clip->duration) : 0;
  for (std::size_t number = 0; clip != nullptr && number < clip->eventCount; ++number) {
    const kiln::ClipEvent event = clip->event(number);
    if (layer.weight > 0.5F && event.name == "step" &&
        clip->passes(event, before, before + seconds))
      ++stepCount_;
  }
  // A clip that runs on the spot does not say how fast it goes.
  const kiln::RootMotion whole =
      clip != nullptr ? clip->rootMotion(0, clip->duration) : kiln::RootMotion();
  if (std::abs(whole.z * usualSpeed.z + whole.turn * usualSpeed.turn) < 0.2F)
    return {0, usualSpeed.z * seconds, usualSpeed.turn * seconds};
  return clip->rootMotion(before, before + seconds);
}

void Character::advance(Intent intent, float seconds, kiln::render::Assets& assets) {
  play(idling_, true, seconds, {}, assets);
  const kiln::RootMotion turn =
      play(turning_, intent.turn != 0, seconds, {.turn = glm::radians(90.0F)}, assets);
  const kiln::RootMotion stride = play(walking_, intent.walks, seconds, {.z = 1}, assets);
  toWorld_ = glm::translate(toWorld_, walking_.weight * glm::vec3(stride.x, 0, stride.z));
  toWorld_ = glm::rotate(toWorld_, intent.turn * std::abs(turn.turn), glm::vec3(0, 1, 0));
}

std::span<const kiln::Matrix> Character::pose(kiln::render::Assets& assets) {
  const kiln::ModelView& model = assets.model(path_);
  const kiln::Pose pose = pose_.poseFor(model);
  const kiln::Pose layerPose = layerPose_.poseFor(model);
  kiln::makeRestPose(model, pose);
  for (const Layer* layer : {&idling_, &turning_, &walking_}) {
    const kiln::ClipView* clip = clipOf(*layer, assets);
    if (layer->weight > 0 && clip != nullptr &&
        kiln::sampleClip(model, *clip, layer->time, layerPose))
      kiln::blendPose(model, pose, layerPose, layer->weight);
  }
  matrices_.resize(model.nodeCount);
  kiln::makeNodeMatrices(model, pose, matrices_);
  return matrices_;
}

}  // namespace walk
