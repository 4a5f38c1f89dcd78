#pragma once

#include <string>

namespace kiln::pipeline {

// A new folder among the system's temporary files, which is removed with this.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace kiln::pipeline
