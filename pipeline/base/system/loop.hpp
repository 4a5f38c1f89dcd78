#pragma once

// libuv's loop and handles. Only this folder includes it.

#include <fmt/format.h>
#include <uv.h>

#include "pipeline/base/diagnostic.hpp"

namespace kiln::pipeline {

class Loop {
 public:
  Loop() {
    const int error = uv_loop_init(&loop_);
    if (error != 0) fail({}, fmt::format("cannot wait for events: {}", uv_strerror(error)));
  }
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;
  ~Loop() { uv_loop_close(&loop_); }

  operator uv_loop_t*() { return &loop_; }

 private:
  uv_loop_t loop_;
};

// A libuv handle, which once started must be closed by its loop before its memory goes.
template <typename Raw>
struct Handle : Raw {
  Handle() : Raw{} {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() {
    if (this->loop == nullptr) return;
    uv_close(as<uv_handle_t>(), [](uv_handle_t* closed) { closed->data = closed; });
    while (this->data != as<uv_handle_t>()) uv_run(this->loop, UV_RUN_NOWAIT);
  }

  template <typename Base>
  Base* as() {
    return reinterpret_cast<Base*>(static_cast<Raw*>(this));
  }
};

}  // namespace kiln::pipeline
