// kiln-bench-pose GLB INSTALL_FOLDER MODEL prints the seconds that posing a character takes: the
// plain way and Kiln's way, first playing forward and then at random times. A pose is sampling all
// nodes and making their matrices in the model's space.

#include "kiln/pose.hpp"

#include <algorithm>
#include <random>
#include <string>

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <tiny_gltf.h>

#include "bench/turns.hpp"
#include "kiln/clip.hpp"
#include "kiln/file.hpp"

namespace {

// As an engine does it that plays a glTF file's keys as they are: a binary search in each channel,
// and glm's slerp and mat4. It takes linear keys only.
class PlainPlayer {
 public:
  explicit PlainPlayer(const tinygltf::Model& model) {
    std::vector<std::size_t> places(model.nodes.size());
    for (const int top : model.scenes.at(0).nodes) addNode(model, top, kiln::noParent, places);
    for (const tinygltf::Animation& animation : model.animations) {
      std::vector<Channel>& channels = clips_.emplace_back();
      for (const tinygltf::AnimationChannel& it : animation.channels) {
        const tinygltf::AnimationSampler& sampler = animation.samplers[it.sampler];
        if (it.target_path != "weights")
          channels.push_back({places[it.target_node], it.target_path[0],
                              floatsOf(model, sampler.input), floatsOf(model, sampler.output)});
      }
    }
    matrices.resize(rest_.size());
  }

  void pose(std::size_t clip, float time) {
    pose_ = rest_;
    for (const Channel& channel : clips_[clip]) sample(channel, time);
    for (std::size_t node = 0; node < pose_.size(); ++node) {
      const auto& [translation, rotation, scale] = pose_[node];
      const glm::mat4 local = glm::translate(glm::mat4(1), translation) * glm::mat4_cast(rotation) *
                              glm::scale(glm::mat4(1), scale);
      matrices[node] = parents_[node] == kiln::noParent ? local : matrices[parents_[node]] * local;
    }
  }

  std::vector<glm::mat4> matrices;
  std::vector<std::string> names;

 private:
  struct Parts {
    glm::vec3 translation{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};
  };

  struct Channel {
    std::size_t node;
    char path;  // The first letter of its name.
    std::vector<float> times;
    std::vector<float> values;
  };

  static std::vector<float> floatsOf(const tinygltf::Model& model, int number) {
    const tinygltf::Accessor& accessor = model.accessors[number];
    const tinygltf::BufferView& view = model.bufferViews[accessor.bufferView];
    std::vector<float> floats(accessor.count * tinygltf::GetNumComponentsInType(accessor.type));
    std::memcpy(floats.data(),
                &model.buffers[view.buffer].data[view.byteOffset + accessor.byteOffset],
                4 * floats.size());
    return floats;
  }

  template <typename Number>
  static glm::quat quaternionAt(const Number* it) {
    return glm::qua<Number>(it[3], it[0], it[1], it[2]);
  }

  void addNode(const tinygltf::Model& model, int number, std::size_t parent,
               std::vector<std::size_t>& places) {
    const tinygltf::Node& node = model.nodes[number];
    places[number] = rest_.size();
    parents_.push_back(parent);
    names.push_back(node.name);
    Parts& parts = rest_.emplace_back();
    if (!node.translation.empty()) parts.translation = glm::make_vec3(node.translation.data());
    if (!node.rotation.empty()) parts.rotation = quaternionAt(node.rotation.data());
    if (!node.scale.empty()) parts.scale = glm::make_vec3(node.scale.data());
    for (const int child : node.children) addNode(model, child, places[number], places);
  }

  void sample(const Channel& channel, float time) {
    const std::vector<float>& times = channel.times;
    const std::size_t reached = std::ranges::upper_bound(times, time) - times.begin();
    const std::size_t before = std::max<std::size_t>(reached, 1) - 1;
    const std::size_t after = std::min(reached, times.size() - 1);
    const float share =
        before == after ? 0 : (time - times[before]) / (times[after] - times[before]);
    const float* values = channel.values.data();
    Parts& parts = pose_[channel.node];
    if (channel.path == 'r') {
      parts.rotation =
          glm::slerp(quaternionAt(values + 4 * before), quaternionAt(values + 4 * after), share);
    } else {
      (channel.path == 't' ? parts.translation : parts.scale) =
          glm::mix(glm::make_vec3(values + 3 * before), glm::make_vec3(values + 3 * after), share);
    }
  }

  std::vector<std::size_t> parents_;
  std::vector<Parts> rest_;
  std::vector<Parts> pose_;
  std::vector<std::vector<Channel>> clips_;
};

struct KilnPlayer {
  void pose(std::size_t clip, float time) {
    kiln::sampleClip(model, clips[clip], time, {transforms, weights});
    kiln::makeNodeMatrices(model, {transforms, weights}, matrices);
  }

  const kiln::ModelView& model;
  std::vector<kiln::Loaded<kiln::ClipView>> clips;
  std::vector<kiln::LocalTransform> transforms = std::vector<kiln::LocalTransform>(model.nodeCount);
  std::vector<float> weights = std::vector<float>(model.morphWeightCount);
  std::vector<kiln::Matrix> matrices = std::vector<kiln::Matrix>(model.nodeCount);
};

using Schedule = std::vector<std::pair<std::size_t, float>>;

// Each clip gets the same number of poses, at 60 a second or at random.
Schedule scheduleFor(const KilnPlayer& player, bool isRandom) {
  constexpr int posesOfClip = 120;
  std::mt19937 random(1);
  Schedule schedule;
  for (std::size_t clip = 0; clip < player.clips.size(); ++clip) {
    const float duration = player.clips[clip].duration;
    for (int frame = 0; frame < posesOfClip; ++frame) {
      const float time = isRandom ? std::uniform_real_distribution<float>(0, duration)(random)
                                  : static_cast<float>(frame) / 60;
      schedule.emplace_back(clip, duration > 0 ? std::fmod(time, duration) : 0);
    }
  }
  return schedule;
}

// A speed means nothing unless both do the same work.
bool agree(PlainPlayer& plain, KilnPlayer& own, const Schedule& schedule) {
  for (const auto& [clip, time] : schedule) {
    plain.pose(clip, time);
    own.pose(clip, time);
    for (std::size_t node = 0; node < plain.names.size(); ++node) {
      const auto found = own.model.findNode(plain.names[node]);
      if (!found || !(glm::distance(plain.matrices[node][3],
                                    glm::make_vec4(&own.matrices[*found][12])) < 0.003F)) {
        std::fprintf(stderr, "the two disagree on '%s' in '%s' at %g s\n",
                     plain.names[node].c_str(), own.clips[clip].name.data(), time);
        return false;
      }
    }
  }
  return true;
}

template <typename Player>
bench::Contender playing(Player& player, const Schedule& schedule) {
  const auto poseNext = [&, next = std::size_t{0}](const char*) mutable {
    player.pose(schedule[next].first, schedule[next].second);
    next = next + 1 == schedule.size() ? 0 : next + 1;
    return player.matrices.size();
  };
  return {poseNext, "", static_cast<int>(schedule.size())};
}

}  // namespace

int main(int count, char** words) {
  if (count != 4) return 2;
  tinygltf::Model source;
  std::string error;
  const std::string folder = std::string(words[2]) + '/';
  const auto model = kiln::load((folder + words[3]).c_str(), kiln::viewModel, kiln::Target::OpenGl);
  if (!tinygltf::TinyGLTF().LoadBinaryFromFile(&source, &error, &error, words[1]) || !model)
    return 1;
  PlainPlayer plain(source);
  KilnPlayer own{*model};
  for (std::size_t number = 0; number < model->clipCount; ++number) {
    auto clip = kiln::load((folder + model->clip(number).path.data()).c_str(), kiln::viewClip,
                           kiln::Target::OpenGl);
    if (!clip) return 1;
    own.clips.push_back(std::move(*clip));
  }
  const Schedule forward = scheduleFor(own, false);
  const Schedule random = scheduleFor(own, true);
  if (random.empty() || !agree(plain, own, random)) return 1;
  return bench::timeInTurns({playing(plain, forward), playing(own, forward), playing(plain, random),
                             playing(own, random)});
}
