#include <fmt/format.h>
#include <sqlite3.h>

#include "pipeline/base/diagnostic.hpp"
#include "pipeline/base/files/disk.hpp"
#include "pipeline/engine/state/sqlite_files.hpp"
#include "pipeline/engine/state/store.hpp"

namespace kiln::pipeline {
namespace {

struct Damaged : std::exception {};

// The journal makes a commit whole when a process is killed. Nothing is synced: after a power cut
// the state may be damaged or ahead of the outputs, and both are noticed and cost only time.
// The cache starts small, since the first scan reads each page once.
constexpr const char* setUp =
    "PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = OFF; PRAGMA cell_size_check = ON;"
    "PRAGMA cache_size = 64; PRAGMA temp_store = MEMORY;"
    "CREATE TABLE IF NOT EXISTS runs (key TEXT PRIMARY KEY, value BLOB);";

class SqliteStore final : public Store {
 public:
  explicit SqliteStore(std::string path) : path_(std::move(path)) {}

  std::optional<std::string> read(std::string_view key) override {
    std::optional<std::string> value;
    unlessDamaged([&] {
      const Statement select = prepare("SELECT value FROM runs WHERE key = ?");
      bindKey(select.get(), key);
      if (check(sqlite3_step(select.get())) == SQLITE_ROW) value = column(select, 0);
    });
    return value;
  }

  bool readAll(const std::function<void(std::string_view, std::string_view)>& visit) override {
    return unlessDamaged([&] {
      const Statement select = prepare("SELECT key, value FROM runs");
      while (check(sqlite3_step(select.get())) == SQLITE_ROW)
        visit(column(select, 0), column(select, 1));
    });
  }

  bool write(std::span<const Change> changes) override {
    return unlessDamaged([&] {
      const Statement put = prepare("INSERT OR REPLACE INTO runs VALUES (?, ?)");
      const Statement erase = prepare("DELETE FROM runs WHERE key = ?");
      execute("PRAGMA cache_size = -65536; BEGIN");
      for (const auto& [key, value] : changes) {
        sqlite3_stmt* statement = value ? put.get() : erase.get();
        bindKey(statement, key);
        if (value)
          check(sqlite3_bind_blob64(statement, 2, value->data(), value->size(), SQLITE_STATIC));
        check(sqlite3_step(statement));
        check(sqlite3_reset(statement));
      }
      execute("COMMIT");
    });
  }

  void close() override { database_.reset(); }

  void reset() override {
    close();
    systemDisk().removeFile(path_ + "-journal");
    systemDisk().removeFile(path_);
  }

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  static std::string_view column(const Statement& row, int index) {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(row.get(), index));
    return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(row.get(), index))};
  }

  void bindKey(sqlite3_stmt* statement, std::string_view key) const {
    check(sqlite3_bind_text64(statement, 1, key.data(), key.size(), SQLITE_STATIC, SQLITE_UTF8));
  }

  template <typename Step>
  bool unlessDamaged(Step step) {
    try {
      if (!database_) open();
      step();
      return true;
    } catch (const Damaged&) {
      database_.reset();
      return false;
    } catch (const Failure&) {
      database_.reset();  // Takes back what is not committed.
      throw;
    }
  }

  void open() {
    sqlite3* opened = nullptr;
    // SQLite would take a path that starts with "file:" for a URI.
    const std::string path = path_.starts_with("file:") ? "./" + path_ : path_;
    const int result = sqlite3_open_v2(
        path.c_str(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX,
        sqliteFileLayer());
    database_.reset(opened);
    check(result);
    execute(setUp);
  }

  int check(int result) const {
    switch (result) {
      case SQLITE_OK:
      case SQLITE_ROW:
      case SQLITE_DONE: return result;
      case SQLITE_BUSY:
      case SQLITE_CANTOPEN:
      case SQLITE_FULL:
      case SQLITE_IOERR:
      case SQLITE_NOMEM:
      case SQLITE_PERM:
      case SQLITE_TOOBIG:
        fail({},
             fmt::format("cannot use the build's state '{}': {}", path_, sqlite3_errstr(result)));
      default: throw Damaged();
    }
  }

  void execute(const char* sql) const {
    check(sqlite3_exec(database_.get(), sql, nullptr, nullptr, nullptr));
  }

  Statement prepare(const char* sql) const {
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(database_.get(), sql, -1, &statement, nullptr));
    return {statement, sqlite3_finalize};
  }

  std::string path_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_{nullptr, sqlite3_close};
};

}  // namespace

std::unique_ptr<Store> openSqliteStore(std::string path) {
  return std::make_unique<SqliteStore>(std::move(path));
}

}  // namespace kiln::pipeline
