#include "pipeline/builders/clip/clip_encoder.hpp"

#include <fmt/format.h>

#include "pipeline/builders/native_writer.hpp"

namespace kiln::pipeline {
namespace {

// The fields of one component of one track.
struct Column {
  std::uint8_t width;
  std::function<std::uint32_t(std::size_t frame)> fieldAt;
};

// Gives each group its words, and has add(group, tracks, spareCount) fill in the rest. A spare lane
// has the place of the group's first real track.
template <typename Group, typename PackedTrack, typename Add>
std::vector<Group> groupsOf(const std::vector<PackedTrack>& tracks, Add add) {
  std::vector<Group> groups;
  for (std::size_t first = 0; first < tracks.size(); first += tracksInGroup) {
    const std::size_t spareCount = tracksInGroup - std::min(tracks.size() - first, tracksInGroup);
    std::array<const PackedTrack*, tracksInGroup> lanes;
    Group& group = groups.emplace_back();
    for (std::size_t lane = 0; lane < tracksInGroup; ++lane) {
      lanes[lane] = &tracks[first + std::max(lane, spareCount) - spareCount];
      group.words[lane] = lanes[lane]->stepCode << placeBits | lanes[lane]->place;
    }
    add(group, lanes, spareCount);
  }
  return groups;
}

std::vector<RotationGroup> rotationGroupsOf(const std::vector<RotationTrack>& tracks,
                                            std::vector<Column>& columns) {
  return groupsOf<RotationGroup>(
      tracks, [&](RotationGroup& group, const auto& lanes, std::size_t spareCount) {
        for (std::size_t at = 0; at < 4; ++at) {
          for (std::size_t lane = 0; lane < tracksInGroup; ++lane) {
            const RotationTrack* track = lanes[lane];
            group.bases[at][lane] = lane < spareCount ? std::int16_t{1} : track->bases[at];
            if (lane < spareCount || track->widths[at] == 0) continue;
            group.widths[at][lane] = track->widths[at];
            columns.push_back(
                {track->widths[at], [=](std::size_t frame) { return track->fields[frame][at]; }});
          }
        }
      });
}

std::vector<ScalarGroup> scalarGroupsOf(const std::vector<ScalarTrack>& tracks,
                                        std::vector<Column>& columns) {
  return groupsOf<ScalarGroup>(tracks, [&](ScalarGroup& group, const auto& lanes,
                                           std::size_t spareCount) {
    for (std::size_t lane = spareCount; lane < tracksInGroup; ++lane) {
      const ScalarTrack* track = lanes[lane];
      group.bases[lane] = track->base;
      group.widths[lane] = track->width;
      if (track->width > 0)
        columns.push_back({track->width, [=](std::size_t frame) { return track->fields[frame]; }});
    }
  });
}

void writeFrame(std::span<const Column> columns, std::size_t frame, char* out) {
  std::uint64_t pending = 0;
  std::size_t pendingBits = 0;
  for (const Column& column : columns) {
    pending |= std::uint64_t{column.fieldAt(frame)} << pendingBits;
    for (pendingBits += column.width; pendingBits >= 8; pendingBits -= 8, pending >>= 8)
      *out++ = static_cast<char>(pending);
  }
  if (pendingBits > 0) *out = static_cast<char>(pending);
}

bool areEvenlySpaced(const SampledClip& clip) {
  const auto last = static_cast<double>(clip.times.size() - 1);
  for (std::size_t frame = 1; frame < clip.times.size(); ++frame) {
    if (std::abs(clip.times[frame] - clip.duration * static_cast<double>(frame) / last) >
            1e-6 + 2e-7 * clip.duration ||
        clip.times[frame] == clip.times[frame - 1])
      return false;
  }
  return true;
}

}  // namespace

std::string encodeClip(const SampledClip& clip, const PackedClip& packed, const Rig& rig,
                       const ClipMetadata& metadata) {
  const ModelView model = rig.view();
  if (std::max<std::size_t>(model.nodeCount * floatsInTransform, model.morphWeightCount) >
      placeMask)
    fail({}, fmt::format("a model with clips has a limit of {} nodes and {} morph weights",
                         placeMask / floatsInTransform, placeMask));
  std::vector<Column> columns;
  const std::vector rotations = rotationGroupsOf(packed.rotations, columns);
  const std::vector scalars = scalarGroupsOf(packed.scalars, columns);
  const std::vector weights = scalarGroupsOf(packed.weights, columns);
  std::size_t bitCount = 0;
  for (const Column& column : columns) bitCount += column.width;
  const std::size_t frameSize = (bitCount + 7) / 8;

  NativeWriter writer(Kind::Clip, Target::OpenGl);
  const auto addIfAny = [&]<typename Record>(Tag tag, const std::vector<Record>& records) {
    if (!records.empty()) writer.addRecords<Record>(tag, records);
  };
  writer.addRecord(clipHeaderTag,
                   ClipHeader{model.rigHash, model.nodeCount, model.morphWeightCount, clip.duration,
                              metadata.error, static_cast<std::uint32_t>(clip.times.size()),
                              static_cast<std::uint32_t>(frameSize), writer.addName(metadata.name),
                              writer.addName(rig.path), metadata.isLooping, clip.isAdditive});
  addIfAny(rotationsTag, rotations);
  addIfAny(scalarsTag, scalars);
  addIfAny(weightTracksTag, weights);
  char* frames = writer.addSection(framesTag, clip.times.size() * frameSize + framePadding, 1);
  for (std::size_t frame = 0; frame < clip.times.size(); ++frame)
    writeFrame(columns, frame, frames + frame * frameSize);
  if (metadata.keepsEveryTime || !areEvenlySpaced(clip)) addIfAny(timesTag, clip.times);
  addIfAny(motionTag, clip.motion);
  std::vector<EventRecord> events;
  events.reserve(metadata.events.size());
  for (const auto& [name, time] : metadata.events) events.push_back({writer.addName(name), time});
  addIfAny(eventsTag, events);
  return std::move(writer).finish();
}

}  // namespace kiln::pipeline
