#include "pipeline/base/sources/source_tree.hpp"

#include <algorithm>
#include <map>
#include <span>

#include <fmt/format.h>

#include "kiln/format.hpp"
#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/base/paths/glob.hpp"
#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

// FNV-1a of nameKeyOf(name).
std::uint64_t caselessKey(std::string_view name) {
  std::uint64_t key = 0xCBF29CE484222325;
  const std::string folded = isAscii(name) ? "" : nameKeyOf(name);
  for (const char c : folded.empty() ? name : folded)
    key = (key ^ static_cast<unsigned char>(lowerCase(c))) * 0x100000001B3;
  return key;
}

}  // namespace

struct SourceTree::Entry : FolderEntry {
  std::unique_ptr<Folder> folder;  // Listed on first use.
};

struct SourceTree::Folder {
  std::uint32_t root;
  std::string path;  // Below the root.
  std::vector<Entry> entries;
  std::vector<std::pair<std::uint64_t, std::uint32_t>> byKey;  // Sorted; to places in `entries`.
  bool holdsOutput = false;
  bool isMarked = false;  // It is OUT/TARGET.
  bool isBuilt = false;   // It is OUT/TARGET/data.
  bool isCache = false;
};

struct SourceTree::Match {
  std::string path;
  bool isSuspect;  // The way to it passes a link or a folder of built files.
};

class SourceTree::GlobWalk {
 public:
  explicit GlobWalk(SourceTree& tree) : tree_(tree) {}

  void walk(Folder& folder, std::span<const std::string_view> pattern) {
    const std::string_view part = pattern.front();
    const bool anyDepth = part == "**";
    const bool last = pattern.size() == 1;
    if (anyDepth && !last) walk(folder, pattern.subspan(1));
    for (Entry& entry : folder.entries) {
      if (!matchesGlob(part, entry.name) || isHidden(folder, entry, part)) continue;
      if (entry.kind == FileKind::File && last) {
        std::string path = joinPath(folder.path, entry.name);
        found.try_emplace(nameKeyOf(path), std::move(path));
      } else if (entry.kind == FileKind::Folder && (anyDepth || !last)) {
        descend(folder, entry, anyDepth ? pattern : pattern.subspan(1));
      }
    }
  }

  std::map<std::string, std::string> found;  // By nameKeyOf, so that the first root wins.

 private:
  static bool isHidden(const Folder& folder, const Entry& entry, std::string_view part) {
    return folder.isCache || folder.isBuilt || (folder.isMarked && entry.name == packName) ||
           (entry.name.starts_with('.') && !part.starts_with('.')) ||
           (folder.holdsOutput && isOutputName(entry.name)) ||
           (isClutter(entry.name) && !isClutter(part));  // "*.bak" asks for them.
  }

  void descend(Folder& folder, Entry& entry, std::span<const std::string_view> pattern) {
    const std::string path = joinPath(folder.path, entry.name);
    if (entry.isLink) {
      // A link back to a folder that the walk came through would never end.
      linkHolders_.push_back(realPath(folder.root, folder.path));
      const std::string target = realPath(folder.root, path);
      const bool loops = std::ranges::any_of(linkHolders_, [&](const std::string& held) {
        return pathBelow(target, held).has_value();
      });
      if (!loops && !builtFolderAround(target, tree_.disk_))
        walk(tree_.open(entry.folder, folder.root, path), pattern);
      linkHolders_.pop_back();
    } else {
      walk(tree_.open(entry.folder, folder.root, path), pattern);
    }
  }

  std::string realPath(std::uint32_t root, std::string_view path) const {
    return tree_.disk_.realPath(tree_.diskPath(joinPath(tree_.roots_[root], path)));
  }

  SourceTree& tree_;
  std::vector<std::string> linkHolders_;
};

SourceTree::SourceTree(Disk& disk, std::string projectFolder, std::vector<std::string> roots)
    : disk_(disk),
      projectFolder_(std::move(projectFolder)),
      roots_(std::move(roots)),
      tops_(roots_.size()) {}

SourceTree::~SourceTree() = default;

std::optional<Source> SourceTree::find(std::string_view assetPath,
                                       const std::optional<std::string>& onlyRoot) {
  if (pinned_ && pinned_->path == assetPath && onlyRoot.value_or(pinned_->root) == pinned_->root) {
    return pinned_;
  }
  std::vector<Match> matches;
  for (std::uint32_t root = 0; root < roots_.size(); ++root) {
    if (onlyRoot && *onlyRoot != roots_[root]) continue;
    collect(open(tops_[root], root, {}), assetPath, false, matches);
    if (matches.empty()) continue;
    std::ranges::sort(matches, {}, &Match::path);
    if (matches.size() > 1) {
      fail({},
           fmt::format("'{}' and '{}' differ only in {}", matches[0].path, matches[1].path,
                       composed(matches[0].path) == composed(matches[1].path)
                           ? "how Unicode spells an accent"
                           : "letter case"),
           "rename or remove one: they are the same file on Windows or macOS");
    }
    Source source{std::move(matches[0].path), {}, roots_[root]};
    source.projectPath = joinPath(roots_[root], source.path);
    if (matches[0].isSuspect) requireProperPlace(source);
    return source;
  }
  return std::nullopt;
}

std::vector<std::string> SourceTree::glob(std::string_view pattern) {
  std::vector<std::string_view> parts = split(pattern, '/');
  // Each repeat would multiply the ways to one file.
  const auto bothAnyDepth = [](std::string_view a, std::string_view b) {
    return a == "**" && b == a;
  };
  parts.erase(std::unique(parts.begin(), parts.end(), bothAnyDepth), parts.end());
  GlobWalk walk(*this);
  for (std::uint32_t root = 0; root < roots_.size(); ++root) {
    walk.walk(open(tops_[root], root, {}), parts);
  }
  std::vector<std::string> paths;
  paths.reserve(walk.found.size());
  for (auto& [key, path] : walk.found) paths.push_back(std::move(path));
  return paths;
}

void SourceTree::refresh() {
  for (auto& top : tops_) top.reset();
}

std::string SourceTree::diskPath(std::string_view projectPath) const {
  return joinPath(projectFolder_, projectPath);
}

std::string SourceTree::describeRoots() const {
  std::vector<std::string> folders;
  folders.reserve(roots_.size());
  for (const std::string& root : roots_) folders.push_back(tidyPath(diskPath(root)));
  return fmt::format("searched these roots: '{}'", join(folders, "', '"));
}

SourceTree::Folder& SourceTree::open(std::unique_ptr<Folder>& folder, std::uint32_t root,
                                     std::string_view path) {
  const std::lock_guard lock(opening_);
  if (folder) return *folder;
  std::vector<FolderEntry> entries = disk_.list(diskPath(joinPath(roots_[root], path)));
  folder = std::make_unique<Folder>(Folder{root, std::string(path)});
  folder->isBuilt = isBuiltFolder(diskPath(joinPath(roots_[root], path)), disk_);
  folder->entries.reserve(entries.size());
  for (FolderEntry& entry : entries) {
    folder->isCache |= entry.name == cacheTagName;
    folder->holdsOutput |= entry.name == stateFolderName && entry.kind == FileKind::Folder;
    folder->isMarked |= entry.name == markName && entry.kind == FileKind::File;
    folder->byKey.emplace_back(caselessKey(entry.name), folder->entries.size());
    folder->entries.push_back({std::move(entry)});
  }
  std::ranges::sort(folder->byKey);
  return *folder;
}

void SourceTree::collect(Folder& folder, std::string_view rest, bool isSuspect,
                         std::vector<Match>& matches) {
  const std::size_t slash = rest.find('/');
  const std::string_view name = rest.substr(0, slash);
  const std::uint64_t key = caselessKey(name);
  for (auto at = std::ranges::lower_bound(folder.byKey, std::pair(key, 0U));
       at != folder.byKey.end() && at->first == key; ++at) {
    Entry& entry = folder.entries[at->second];
    if (!isSameName(entry.name, name)) continue;
    if (slash == std::string_view::npos && entry.kind == FileKind::File) {
      matches.push_back({joinPath(folder.path, entry.name), isSuspect || entry.isLink});
    } else if (slash != std::string_view::npos && entry.kind == FileKind::Folder) {
      Folder& inner = open(entry.folder, folder.root, joinPath(folder.path, entry.name));
      collect(inner, rest.substr(slash + 1), isSuspect || entry.isLink || inner.isBuilt, matches);
    }
  }
}

void SourceTree::requireProperPlace(const Source& source) {
  const std::string target = disk_.realPath(diskPath(source.projectPath));
  if (const auto built = builtFolderAround(target, disk_)) failSourcesInOutput(source.path, *built);
  for (const std::string& root : roots_) {
    const std::string folder = diskPath(root);
    if (disk_.is(FileKind::Folder, folder) && pathBelow(disk_.realPath(folder), target)) return;
  }
  fail({}, fmt::format("'{}' is reached by a link that leaves the roots", source.path),
       fmt::format("it leads to '{}': add that file's folder to settings.roots", target));
}

}  // namespace kiln::pipeline
