// The bytes of a .kmodel. A game needs only model.hpp.
#pragma once

#include "kiln/model.hpp"

namespace kiln {

// The sections of a model. A text is its offset in the section namesTag.
inline constexpr Tag rigHashTag{'R', 'I', 'G', 'H'};     // One u64.
inline constexpr Tag nodesTag{'N', 'O', 'D', 'E'};       // NodeRecords.
inline constexpr Tag restPoseTag{'R', 'E', 'S', 'T'};    // Exactly a LocalTransform for each node.
inline constexpr Tag orderTag{'O', 'R', 'D', 'R'};       // OrderRecords, a multiple of eight.
inline constexpr Tag meshPathsTag{'M', 'E', 'S', 'H'};   // A text for each mesh.
inline constexpr Tag skinJointsTag{'S', 'K', 'I', 'N'};  // The SkinJoints of all skins.
inline constexpr Tag morphWeightsTag{'W', 'G', 'H', 'T'};
inline constexpr Tag clipsTag{'C', 'L', 'P', 'S'};
inline constexpr Tag camerasTag{'C', 'A', 'M', 'S'};
inline constexpr Tag lightsTag{'L', 'I', 'T', 'E'};
inline constexpr Tag propertiesTag{'P', 'R', 'O', 'P'};
inline constexpr Tag numbersTag{'N', 'U', 'M', 'S'};  // Exactly the doubles of all properties.

struct NodeRecord {
  std::uint32_t name = 0;
  std::uint32_t parent = noParent;
  std::uint32_t mesh = noMesh;
  IndexRange joints{};
  IndexRange morphWeights{};
  std::uint16_t isHidden = 0;
  LevelRange levels;
};
static_assert(sizeof(NodeRecord) == 32);

// The order in which the nodes' matrices are made: by depth, since a processor can work on several
// nodes at once only if none is the parent of the next. The last record is repeated to fill an
// eight.
struct OrderRecord {
  std::uint32_t node;
  std::uint32_t parent;
};

inline constexpr std::size_t orderMultiple = 8;

struct MorphWeightRecord {
  std::uint32_t name;
  float rest;
};

struct ClipRecord {
  std::uint32_t name;
  std::uint32_t path;
  float duration;
};

struct PropertyRecord {
  std::uint32_t node;
  std::uint32_t name;
  PropertyType type;
  std::uint32_t text;
  IndexRange numbers;
};

}  // namespace kiln
