// The runtime's vector loops, beside a plain twin that is written from docs/formats.md.

#include <numbers>

#include <fmt/format.h>

#include "kiln/clip.hpp"
#include "kiln/internal/clip_format.hpp"
#include "kiln/internal/posing.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/decomposition.hpp"
#include "pipeline/builders/native_writer.hpp"
#include "pipeline/builders/scene_graph/model_encoder.hpp"
#include "tests/support/cook.hpp"
#include "tests/support/property.hpp"

namespace kiln::pipeline {
namespace {

using Transforms = std::vector<LocalTransform>;

float anyFloat(Choices& choices) { return static_cast<float>(choices.below(2001)) / 1000 - 1; }

LocalTransform anyTransform(Choices& choices) {
  LocalTransform it;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    it.translation[axis] = anyFloat(choices);
    it.rotation[axis] = anyFloat(choices);
    it.scale[axis] = 1 + anyFloat(choices) / 8;
  }
  it.rotation[3] = anyFloat(choices) + 0.0005F;
  it.rotation = vectorOf(glm::normalize(quaternionOf(it.rotation)));
  return it;
}

BuiltModel anyModel(Choices& choices, std::size_t mostNodes) {
  BuiltModel model;
  for (std::size_t count = 1 + choices.below(mostNodes); model.nodes.size() < count;) {
    const std::size_t parent = choices.below(model.nodes.size() + 1);
    model.nodes.push_back(
        {.parent = static_cast<std::uint32_t>(parent) - 1, .rest = anyTransform(choices)});
  }
  return model;
}

struct ModelFile : ModelView {
  explicit ModelFile(const BuiltModel& model) : file(encodeModel(model, Target::OpenGl)) {
    static_cast<ModelView&>(*this) = *viewModel(bytesOf(file), Target::OpenGl);
  }

  std::string file;
};

double differenceOf(const Transform& a, const Transform& b) {
  double largest = 0;
  for (int column = 0; column < 4; ++column)
    largest = std::max(largest, glm::distance(a[column], b[column]));
  return largest;
}

// A rotation is allowed what posing_loops.hpp states for its slerp.
std::string compare(const Transforms& fast, const Transforms& portable, const Transforms& plain) {
  if (std::memcmp(fast.data(), portable.data(), fast.size() * sizeof(LocalTransform)) != 0)
    return "two processors differ";
  for (std::size_t node = 0; node < fast.size(); ++node) {
    const double turn = glm::length(glm::mat3_cast(quaternionOf(fast[node].rotation))[0] -
                                    glm::mat3_cast(quaternionOf(plain[node].rotation))[0]) +
                        glm::length(glm::mat3_cast(quaternionOf(fast[node].rotation))[1] -
                                    glm::mat3_cast(quaternionOf(plain[node].rotation))[1]);
    const double shift =
        glm::distance(pointOf(fast[node].translation), pointOf(plain[node].translation)) +
        glm::distance(pointOf(fast[node].scale), pointOf(plain[node].scale));
    if (!(turn < 2 * 0.001 && shift < 1e-5))
      return fmt::format("node {} is off by {} and {}", node, turn, shift);
  }
  return {};
}

// Two frames of random bits, under random tracks of every width.
struct AnyClip {
  AnyClip(Choices& choices, std::size_t nodeCount)
      : rotations(choices.below(11)), scalars(choices.below(4)) {
    const auto wordFor = [&](std::size_t place, std::uint8_t width, int log2OfRange) {
      return static_cast<std::uint32_t>((4 * (40 + log2OfRange - width) + choices.below(4)) << 24 |
                                        place);
    };
    for (std::size_t lane = 0; lane < 8; ++lane) {
      for (RotationGroup& group : rotations) {
        std::uint8_t widest = 0;
        for (std::size_t at = 0; at < 4; ++at) {
          widest = std::max(
              widest, group.widths[at][lane] = static_cast<std::uint8_t>(24 - choices.below(25)));
          group.bases[at][lane] = static_cast<std::int16_t>(20'000 * anyFloat(choices) + 7);
        }
        group.words[lane] = wordFor(choices.below(nodeCount), widest, 14);
      }
      for (ScalarGroup& group : scalars) {
        group.widths[lane] = static_cast<std::uint8_t>(choices.below(25));
        group.bases[lane] = anyFloat(choices);
        group.words[lane] =
            wordFor(10 * choices.below(nodeCount) + std::array{0, 1, 2, 7, 8, 9}[choices.below(6)],
                    group.widths[lane], 0);
      }
    }
    std::size_t state = choices.below(60'000);
    for (std::byte& it : bytes)
      it = static_cast<std::byte>((state = state * 6364136223846793005 + 1) >> 56);
  }

  // Reads one field of both frames, a bit at a time.
  glm::dvec2 valuesOf(double base, std::uint32_t word, std::size_t width, std::size_t& bit) const {
    glm::dvec2 fields(0);
    for (std::size_t at = 0; at < width; ++at, ++bit) {
      for (int frame = 0; frame < 2; ++frame)
        fields[frame] +=
            std::ldexp(std::to_integer<int>(bytes[frame * frameSize + bit / 8]) >> bit % 8 & 1,
                       static_cast<int>(at));
    }
    return base + double{std::bit_cast<float>((87U << 23) + (word >> 24 << 21))} * fields;
  }

  void samplePlainly(double share, Transforms& pose) const {
    std::size_t bit = 0;
    for (const RotationGroup& group : rotations) {
      std::array<std::array<glm::dvec2, 4>, 8> lanes;
      for (std::size_t at = 0; at < 4; ++at) {
        for (std::size_t lane = 0; lane < 8; ++lane)
          lanes[lane][at] =
              valuesOf(group.bases[at][lane], group.words[lane], group.widths[at][lane], bit);
      }
      for (std::size_t lane = 0; const auto& it : lanes) {
        const auto keyOf = [&](int frame) {
          return glm::normalize(glm::dquat(it[3][frame], it[0][frame], it[1][frame], it[2][frame]));
        };
        pose[group.words[lane++] & 0xFFFFFF].rotation =
            vectorOf(glm::slerp(keyOf(0), keyOf(1), share));
      }
    }
    for (const ScalarGroup& group : scalars) {
      for (std::size_t lane = 0; lane < 8; ++lane) {
        const glm::dvec2 keys =
            valuesOf(group.bases[lane], group.words[lane], group.widths[lane], bit);
        const std::size_t place = group.words[lane] & 0xFFFFFF;
        (place % 10 < 3 ? pose[place / 10].translation[place % 10]
                        : pose[place / 10].scale[place % 10 - 7]) =
            static_cast<float>(std::lerp(keys[0], keys[1], share));
      }
    }
  }

  static constexpr std::size_t frameSize = 1051;
  std::vector<RotationGroup> rotations;
  std::vector<ScalarGroup> scalars;
  std::array<std::byte, 2 * frameSize + framePadding> bytes{};
};

template <typename Record>
posing::Records recordsIn(const std::vector<Record>& records) {
  return {reinterpret_cast<const std::byte*>(records.data()), records.size(), sizeof(Record)};
}

TEST(Posing, SamplingAgreesWithItsPlainTwin) {
  EXPECT_EQ(
      checkProperty(
          100, 1500,
          [](Choices& choices) {
            Transforms fast(1 + choices.below(90)), portable = fast, plain = fast;
            const float share = (anyFloat(choices) + 1) / 2;
            const AnyClip clip(choices, fast.size());
            const posing::Frames frames{clip.bytes.data(), clip.bytes.data() + AnyClip::frameSize,
                                        share};
            const posing::Tracks tracks{recordsIn(clip.rotations), recordsIn(clip.scalars), {}};
            posing::fastest().sample(frames, tracks, fast.data(), nullptr);
            posing::portable.sample(frames, tracks, portable.data(), nullptr);
            clip.samplePlainly(share, plain);
            return compare(fast, portable, plain);
          }),
      "");
}

LocalTransform mixedPlainly(const LocalTransform& a, const LocalTransform& b, double share,
                            bool adds) {
  const auto [from, to] = std::pair(quaternionOf(a.rotation), quaternionOf(b.rotation));
  return {vectorOf(pointOf(a.translation) +
                   share * (pointOf(b.translation) - (adds ? Point(0) : pointOf(a.translation)))),
          vectorOf(adds ? from * glm::slerp(glm::dquat(1, 0, 0, 0), to, share)
                        : glm::slerp(from, to, share)),
          vectorOf(pointOf(a.scale) +
                   share * (pointOf(b.scale) - (adds ? Point(1) : pointOf(a.scale))))};
}

TEST(Posing, BlendingAndAddingAgreeWithTheirPlainTwins) {
  EXPECT_EQ(
      checkProperty(
          100, 500,
          [](Choices& choices) {
            const bool adds = choices.oneIn(2);
            const bool hasMask = choices.oneIn(2);
            const float weight = (anyFloat(choices) + 1) / 2;
            Transforms fast, other, plain;
            std::vector<float> mask;
            for (std::size_t count = 1 + choices.below(20); count > 0; --count) {
              mask.push_back(hasMask ? std::abs(anyFloat(choices)) : 1);
              fast.push_back(anyTransform(choices));
              other.push_back(anyTransform(choices));
              plain.push_back(mixedPlainly(fast.back(), other.back(), weight * mask.back(), adds));
            }
            Transforms portable = fast;
            for (const auto& [loops, pose] :
                 {std::pair(&posing::fastest(), &fast), std::pair(&posing::portable, &portable)})
              (adds ? loops->add : loops->blend)({pose->data(), other.data(), other.size(), weight,
                                                  hasMask ? mask.data() : nullptr});
            return compare(fast, portable, plain);
          }),
      "");
}

TEST(Posing, MatricesAgreeWithTheirPlainTwin) {
  EXPECT_EQ(
      checkProperty(
          60, 2000,
          [](Choices& choices) -> std::string {
            BuiltModel built = anyModel(choices, 150);
            const std::uint32_t joint = static_cast<std::uint32_t>(built.nodes.size() - 1);
            const Transform inverseBind = transformOf(anyTransform(choices));
            built.nodes[0].skin = {{0, matrixOf(Transform(1))}, {joint, matrixOf(inverseBind)}};
            const ModelFile model(built);
            Transforms pose(model.nodeCount);
            std::vector<Matrix> fast(model.nodeCount), portable(model.nodeCount), skin(2);
            makeRestPose(model, {pose});
            makeNodeMatrices(model, {pose}, fast);
            makeSkinMatrices(model, 0, fast, skin);
            posing::portable.makeNodeMatrices(posing::recordsOf(model.order), pose.data(),
                                              portable.data());
            std::vector<Transform> plain;
            for (const BuiltNode& node : built.nodes) {
              plain.push_back((node.parent == noParent ? Transform(1) : plain[node.parent]) *
                              transformOf(node.rest));
              if (differenceOf(plain.back(), transformOf(fast[plain.size() - 1])) > 1e-4)
                return "a node is misplaced";
            }
            if (differenceOf(plain[joint] * inverseBind, transformOf(skin[1])) > 1e-4)
              return "a skin's matrix is wrong";
            return fast == portable ? "" : "two processors differ";
          }),
      "");
}

TEST(Posing, AMaskCoversANodeAllBelowItAndTheirMorphWeights) {
  const ModelFile model({.nodes = {{.morphWeights = {0, 1}},
                                   {.parent = 0},
                                   {.parent = 0},
                                   {.parent = 1, .morphWeights = {1, 1}}},
                         .morphWeights = {{"a", 0.5F}, {"b", 0.5F}}});
  Transforms transforms(4);
  std::vector<float> mask(4), weights(2), ones(2, 1);
  makeMask(model, 1, mask);
  EXPECT_THAT(mask, ElementsAre(0, 1, 0, 1));
  makeRestPose(model, {transforms, weights});
  blendPose(model, {transforms, weights}, {transforms, ones}, 0.5F, mask);
  EXPECT_THAT(weights, ElementsAre(0.5, 0.75));
  addPose(model, {transforms, weights}, {transforms, ones}, 2);
  EXPECT_THAT(weights, ElementsAre(2.5, 2.75));
}

// A looping clip of two seconds with no tracks. It goes 1 forward, and then makes a quarter turn.
std::string lapClip(const ModelView& model) {
  NativeWriter writer(Kind::Clip, Target::OpenGl);
  const std::uint32_t name = writer.addName("lap");
  writer.addRecord(clipHeaderTag,
                   ClipHeader{model.rigHash, model.nodeCount, 0, 2, 0, 3, 0, name, name, 1, 0});
  writer.addSection(framesTag, framePadding, 1);
  writer.addRecords<RootMotion>(
      motionTag, std::array<RootMotion, 3>{{{}, {0, 1, 0}, {0, 1, std::numbers::pi_v<float> / 2}}});
  writer.addRecords<EventRecord>(eventsTag, std::array<EventRecord, 2>{{{name, 0}, {name, 1.5F}}});
  return std::move(writer).finish();
}

TEST(Clip, RootMotionAndEventsCarryOnOverItsLoops) {
  const std::string file = lapClip({});
  const ClipView clip = *viewClip(bytesOf(file), Target::OpenGl);
  const auto isMotion = [&](float from, float to, Point expected) {
    const auto [x, z, turn] = clip.rootMotion(from, to);
    return glm::distance(Point(x, z, glm::degrees(turn)), expected) < 1e-3;
  };
  EXPECT_TRUE(isMotion(0.5F, 2.5F, {0.5, 0.5, 90}));
  EXPECT_TRUE(isMotion(2.25F, 2.75F, {0, 0.5, 0}));
  EXPECT_TRUE(isMotion(0, 6, {1, 0, 270}));
  EXPECT_TRUE(isMotion(0, -2, {1, 0, -90}));
  std::vector<int> heard;
  for (int frame = 0; frame < 16; ++frame) {
    for (std::size_t number = 0; number < clip.eventCount; ++number) {
      if (clip.passes(clip.event(number), static_cast<float>(frame) / 4,
                      static_cast<float>(frame + 1) / 4))
        heard.push_back(frame);
    }
  }
  EXPECT_THAT(heard, ElementsAre(0, 6, 8, 14));
}

TEST(Clip, OneForAnotherModelGivesTheRestPose) {
  const ModelFile own({.nodes = {{.name = "a"}}});
  const ModelFile other({.nodes = {{.name = "a", .rest = {{0, 1, 0}}}}});
  const std::string file = lapClip(own);
  const ClipView clip = *viewClip(bytesOf(file), Target::OpenGl);
  Transforms pose(1);
  EXPECT_TRUE(sampleClip(own, clip, 0, {pose}));
  EXPECT_FALSE(sampleClip(other, clip, 0, {pose}));
  EXPECT_THAT(pose[0].translation, ElementsAre(0, 1, 0));
}

}  // namespace
}  // namespace kiln::pipeline
