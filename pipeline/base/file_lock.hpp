#pragma once

#include <functional>
#include <string>

namespace kiln::pipeline {

// Keeps other processes out for as long as it lives. The system lets go of it if this one dies.
class FileLock {
 public:
  // Makes the file and its folder. If another process has the lock, calls `onWait` and waits.
  FileLock(const std::string& path, const std::function<void()>& onWait);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  int descriptor_ = -1;
};

}  // namespace kiln::pipeline
