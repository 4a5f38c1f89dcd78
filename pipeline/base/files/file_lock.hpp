#pragma once

#include <functional>
#include <memory>
#include <string>

namespace kiln::pipeline {

class OpenFile;

// Keeps other processes out for as long as it lives. The system lets go of it if this one dies.
class FileLock {
 public:
  // Makes the file and its folder. If another process has the lock, calls `onWait` and waits.
  FileLock(const std::string& path, const std::function<void()>& onWait);
  ~FileLock();

 private:
  std::unique_ptr<OpenFile> file_;
};

}  // namespace kiln::pipeline
