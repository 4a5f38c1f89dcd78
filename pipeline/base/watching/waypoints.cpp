#include "pipeline/base/watching/waypoints.hpp"

#include "pipeline/base/paths/path.hpp"

namespace kiln::pipeline {
namespace {

// Returns the real path; nothing if it is missing.
std::optional<std::string> follow(const std::string& path, Disk& disk, int linksLeft,
                                  std::vector<std::string>& waypoints) {
  if (folderOf(path).empty()) return path;
  const auto folder = follow(std::string(folderOf(path)), disk, linksLeft, waypoints);
  if (!folder) return std::nullopt;
  std::string place = tidyPath(joinPath(*folder, fileNameOf(path)));
  waypoints.push_back(place);
  if (const auto target = disk.readLink(place))
    return linksLeft > 0 ? follow(joinPath(*folder, *target), disk, linksLeft - 1, waypoints)
                         : std::nullopt;
  return disk.status(place) ? std::optional(std::move(place)) : std::nullopt;
}

}  // namespace

std::vector<std::string> waypointsOf(const std::string& path, Disk& disk) {
  constexpr int mostNestedLinks = 8;  // Links may form a loop.
  std::vector<std::string> waypoints;
  try {
    follow(joinPath(disk.realPath(""), path), disk, mostNestedLinks, waypoints);
  } catch (const Failure&) {
    // The way is barred here, and a build will say so.
  }
  return waypoints;
}

}  // namespace kiln::pipeline
