#pragma once

// Most builds have nothing to do, and half of their time would go on finding out what to check. A
// build that ran no job is a pure function of its arguments and of what the disk answered. So it
// leaves a snapshot of those questions, and the next build, if it gets the same answers, has the
// same report without reading the manifest or the state.

#include <mutex>

#include "pipeline/engine/build.hpp"
#include "pipeline/engine/state/build_state.hpp"

namespace kiln::pipeline {

// Returns nothing if there is no snapshot, or anything has changed since it was taken.
std::optional<BuildReport> reportFromSnapshot(const Project& project, const Services& services);

// Stands between a build and its services, and notes what the build learns from them.
class SnapshotRecorder final : private Disk, private Runner {
 public:
  struct Question {
    enum class Kind : std::uint8_t { Status, List, RealPath } kind;
    std::string path;
  };

  explicit SnapshotRecorder(const Services& real);

  const Services& services() const { return recording_; }
  // Puts a snapshot in the state if the build allows one, and otherwise erases the old one.
  void finish(const Project& project, const BuildReport& report, BuildState& state);

 private:
  void note(Question::Kind kind, const std::string& path, std::uint64_t answer);

  std::optional<FileStatus> status(const std::string& path) override;
  std::vector<FolderEntry> list(const std::string& folder) override;
  std::string realPath(const std::string& path) override;
  // The engine asks this only before it changes a file, and such a build leaves no snapshot.
  std::optional<std::string> readLink(const std::string& path) override {
    return real_.disk.readLink(path);
  }
  // The engine looks at a file's status before it reads it.
  std::string readRange(const std::string& path, std::uint64_t offset, std::size_t size) override {
    return real_.disk.readRange(path, offset, size);
  }
  Contents read(const std::string& path) override { return real_.disk.read(path); }
  void write(const std::string& path, std::string_view bytes) override {
    real_.disk.write(path, bytes);
  }
  void rename(const std::string& from, const std::string& to) override {
    real_.disk.rename(from, to);
  }
  void makeFolder(const std::string& path) override { real_.disk.makeFolder(path); }
  void removeFile(const std::string& path) override { real_.disk.removeFile(path); }
  bool removeEmptyFolder(const std::string& path) override {
    return real_.disk.removeEmptyFolder(path);
  }
  FileTime now() override { return real_.disk.now(); }

  void run(const Workspace& workspace, Work& work) override;
  std::vector<Diagnostic> conclude() override { return real_.runner.conclude(); }

  const Services& real_;
  Services recording_;
  FileTime start_;
  std::mutex mutex_;
  bool spoilt_ = false;  // A job ran, or a file was too new for its stamp to be trusted.
  std::vector<std::pair<Question, std::uint64_t>> answers_;
};

}  // namespace kiln::pipeline
