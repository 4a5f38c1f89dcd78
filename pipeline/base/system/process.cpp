#include "pipeline/base/system/process.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "pipeline/base/files/open_file.hpp"
#include "pipeline/base/system/host.hpp"
#include "pipeline/base/system/loop.hpp"

namespace kiln::pipeline {
namespace {

// A message is its length in this type, and then its bytes.
using MessageSize = std::uint64_t;

std::string framed(std::string_view message) {
  const MessageSize size = message.size();
  return std::string(reinterpret_cast<const char*>(&size), sizeof(size)).append(message);
}

std::vector<std::string> environmentWith(std::vector<std::string> words) {
  const std::size_t ownCount = words.size();
  uv_env_item_t* items = nullptr;
  int count = 0;
  uv_os_environ(&items, &count);
  for (int i = 0; i < count; ++i) {
    const std::string start = fmt::format("{}=", items[i].name);
    const auto overrides = [&](const std::string& word) { return word.starts_with(start); };
    if (std::none_of(words.data(), words.data() + ownCount, overrides)) {
      words.push_back(start + items[i].value);
    }
  }
  uv_os_free_environ(items, count);
  return words;
}

std::vector<char*> pointersTo(const std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  return pointers;
}

uv_stdio_container_t sharing(int descriptor) {
  uv_stdio_container_t stream{UV_INHERIT_FD, {}};
  stream.data.fd = descriptor;
  return stream;
}

struct Process {
  void start(uv_loop_t* loop, const ProgramCall& call, std::array<uv_stdio_container_t, 3> streams,
             unsigned flags) {
    const std::vector<std::string> environment = environmentWith(call.environment);
    std::vector<char*> arguments = pointersTo(call.words);
    std::vector<char*> variables = pointersTo(environment);
    uv_process_options_t options{};
    options.file = arguments[0];
    options.args = arguments.data();
    options.env = variables.data();
    options.cwd = call.folder.empty() ? nullptr : call.folder.c_str();
    options.flags = flags;
    options.stdio = streams.data();
    options.stdio_count = static_cast<int>(streams.size());
    options.exit_cb = [](uv_process_t* ended, std::int64_t status, int signal) {
      static_cast<Process*>(ended->data)->end = {status, signal};
    };
    handle.data = this;
    const int error = uv_spawn(loop, &handle, &options);
    if (error != 0) {
      fail({}, fmt::format("cannot start '{}': {}", call.words[0], uv_strerror(error)),
           host::adviceOnStarting);
    }
  }

  ProgramEnd wait() {
    while (!end) uv_run(handle.loop, UV_RUN_ONCE);
    return *end;
  }

  std::optional<ProgramEnd> end;
  Handle<uv_process_t> handle;
};

}  // namespace

ProgramEnd runProgram(const ProgramCall& call, const std::string& logPath) {
  host::requireNoShell(call.words[0]);
  const OpenFile log(logPath, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_APPEND, "write");
  Loop loop;
  Process process;
  const uv_stdio_container_t toLog = sharing(log.descriptor());
  process.start(loop, call, {{{UV_IGNORE, {}}, toLog, toLog}}, 0);
  return process.wait();
}

struct Helper::State {
  std::array<char, 1 << 16> buffer;
  std::string received;
  std::size_t taken = 0;
  bool closed = false;
  Process process;
  Handle<uv_pipe_t> input;
  Handle<uv_pipe_t> output;
};

Helper::Helper(EventLoop& loop, const ProgramCall& call) : state_(std::make_unique<State>()) {
  uv_loop_t* rawLoop = loop.raw();
  const auto piped = [&](Handle<uv_pipe_t>& pipe, int direction) {
    uv_pipe_init(rawLoop, &pipe, 0);
    pipe.data = state_.get();
    return uv_stdio_container_t{static_cast<uv_stdio_flags>(UV_CREATE_PIPE | direction),
                                {pipe.as<uv_stream_t>()}};
  };
  state_->process.start(rawLoop, call,
                        {piped(state_->input, UV_READABLE_PIPE),
                         piped(state_->output, UV_WRITABLE_PIPE), sharing(fileno(stderr))},
                        host::helperFlags);
  uv_read_start(
      state_->output.as<uv_stream_t>(),
      [](uv_handle_t* pipe, std::size_t, uv_buf_t* room) {
        auto& buffer = static_cast<State*>(pipe->data)->buffer;
        *room = uv_buf_init(buffer.data(), static_cast<unsigned>(buffer.size()));
      },
      [](uv_stream_t* pipe, ssize_t count, const uv_buf_t* room) {
        State& state = *static_cast<State*>(pipe->data);
        state.closed = count < 0;
        if (count > 0) state.received.append(room->base, static_cast<std::size_t>(count));
      });
}

Helper::~Helper() {
  host::endHelper(state_->process.handle.pid);
  state_->process.wait();
}

void Helper::send(std::string_view message) {
  struct Write : uv_write_t {
    std::string bytes;
  };
  auto write = std::make_unique<Write>();
  write->bytes = framed(message);
  const uv_buf_t buffer =
      uv_buf_init(write->bytes.data(), static_cast<unsigned>(write->bytes.size()));
  const auto done = [](uv_write_t* own, int) { delete static_cast<Write*>(own); };
  // A write fails only if the helper has ended, which end() will tell.
  if (uv_write(write.get(), state_->input.as<uv_stream_t>(), &buffer, 1, done) == 0) {
    static_cast<void>(write.release());
  }
}

std::optional<std::string> Helper::receive() {
  const std::string_view rest = std::string_view(state_->received).substr(state_->taken);
  MessageSize size = 0;
  rest.copy(reinterpret_cast<char*>(&size), sizeof(size));
  if (rest.size() < sizeof(size) || rest.size() - sizeof(size) < size) {
    state_->received.erase(0, std::exchange(state_->taken, 0));
    return std::nullopt;
  }
  state_->taken += sizeof(size) + size;
  return std::string(rest.substr(sizeof(size), size));
}

std::optional<ProgramEnd> Helper::end() const {
  return state_->closed ? state_->process.end : std::nullopt;
}

struct ParentLink::State {
  OpenFile input{0, "the build's requests", "read"};
  // Standard output moves out of the way, so that a library which prints cannot garble a message.
  OpenFile output{host::setOutputAside(), "the build's results", "write"};
};

ParentLink::ParentLink(int parentId) : state_(std::make_unique<State>()) {
  host::tieToParent(parentId);
}

ParentLink::~ParentLink() = default;

std::optional<std::string> ParentLink::receive() const {
  const auto fill = [&](char* data, std::size_t size) {
    return state_->input.transfer(uv_fs_read, data, size) == size;
  };
  MessageSize size = 0;
  if (!fill(reinterpret_cast<char*>(&size), sizeof(size))) return std::nullopt;
  std::string message(size, '\0');
  if (!fill(message.data(), size)) return std::nullopt;
  return message;
}

void ParentLink::send(std::string_view message) const {
  const std::string bytes = framed(message);
  state_->output.transfer(uv_fs_write, bytes.data(), bytes.size());
}

}  // namespace kiln::pipeline
