#pragma once

namespace kiln::pipeline {

// The name of an SQLite VFS that reaches files as the rest of Kiln does. SQLite's own refuses a
// path of over 512 bytes. This one neither locks nor syncs, so the caller must keep other processes
// away.
const char* sqliteFileLayer();

}  // namespace kiln::pipeline
