#include "pipeline/base/system/event_loop.hpp"

#include <array>
#include <csignal>
#include <utility>

#include "pipeline/base/system/loop.hpp"
#include "pipeline/base/system/system.hpp"

namespace kiln::pipeline {

struct EventLoop::State {
  Loop loop;
  Handle<uv_timer_t> timer;
  std::array<Handle<uv_signal_t>, 2> signals;
  bool interrupted = false;
};

EventLoop::EventLoop() : state_(std::make_unique<State>()) {
  ignoreBrokenPipes();  // A helper may be dead by the time that it is written to.
  uv_timer_init(state_->loop, &state_->timer);
  for (uv_signal_t& handle : state_->signals) {
    uv_signal_init(state_->loop, &handle);
    handle.data = state_.get();
  }
}

EventLoop::~EventLoop() = default;

void EventLoop::catchInterrupts(bool on) {
  if (!on) uv_run(state_->loop, UV_RUN_NOWAIT);  // libuv drops what a stopped handle had caught.
  int number = SIGINT;
  for (uv_signal_t& handle : state_->signals) {
    const auto note = [](uv_signal_t* own, int) {
      static_cast<State*>(own->data)->interrupted = true;
    };
    on ? uv_signal_start(&handle, note, std::exchange(number, SIGTERM)) : uv_signal_stop(&handle);
  }
}

void EventLoop::wait(std::optional<std::chrono::milliseconds> longest) {
  uv_timer_stop(&state_->timer);
  if (longest) {
    uv_update_time(state_->loop);
    // It repeats, in case it is due before the loop has begun to wait.
    const auto period = static_cast<std::uint64_t>(longest->count());
    uv_timer_start(
        &state_->timer, [](uv_timer_t*) {}, period, period);
  }
  uv_run(state_->loop, longest && longest->count() == 0 ? UV_RUN_NOWAIT : UV_RUN_ONCE);
}

bool EventLoop::interrupted() const { return state_->interrupted; }

uv_loop_s* EventLoop::raw() { return state_->loop; }

}  // namespace kiln::pipeline
