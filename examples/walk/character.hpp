#pragma once

#include <glm/mat4x4.hpp>

#include "render/assets.hpp"

namespace walk {

// What the player, or the patrol that stands in for one, wants of the character.
struct Intent {
  bool walks = false;
  float turn = 0;  // 1 is to its left, and -1 to its right.
};

// The memory for one kiln::Pose.
struct PoseBuffer {
  kiln::Pose poseFor(const kiln::ModelView& model);

  std::vector<kiln::LocalTransform> transforms;
  std::vector<float> morphWeights;
};

// A model that idles, walks and turns. It keeps only paths, so that hot reload can replace any
// file.
class Character {
 public:
  Character(std::string modelPath, const glm::mat4& start)
      : path_(std::move(modelPath)), toWorld_(start) {}

  void advance(Intent intent, float seconds, kiln::render::Assets& assets);
  // Blends the clips, and returns the matrix of each node in the model's space.
  std::span<const kiln::Matrix> pose(kiln::render::Assets& assets);

  const std::string& modelPath() const { return path_; }
  const glm::mat4& toWorld() const { return toWorld_; }
  // How many events called "step" its clips have passed while they showed.
  int stepCount() const { return stepCount_; }

 private:
  // One clip that is always running, and how much of it shows.
  struct Layer {
    std::string_view word;  // It plays the clip that has this in its name.
    float weight = 0;
    float time = 0;
  };

  const kiln::ClipView* clipOf(const Layer& layer, kiln::render::Assets& assets) const;
  // Returns how far the layer's clip takes the character meanwhile.
  kiln::RootMotion play(Layer& layer, bool isWanted, float seconds, kiln::RootMotion usualSpeed,
                        kiln::render::Assets& assets);

  std::string path_;
  glm::mat4 toWorld_;
  int stepCount_ = 0;
  Layer idling_{"idle", 1};
  Layer turning_{"turn"};
  Layer walking_{"walk"};
  PoseBuffer pose_;
  PoseBuffer layerPose_;
  std::vector<kiln::Matrix> matrices_;
};

}  // namespace walk
