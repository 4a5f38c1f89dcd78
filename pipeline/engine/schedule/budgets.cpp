#include "pipeline/engine/schedule/budgets.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "pipeline/base/text/byte_size.hpp"
#include "pipeline/base/text/spelling.hpp"
#include "pipeline/script/document.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::string_view totalKey = "total";

std::uint64_t limitIn(Value value, bool isOfCount) {
  if (value.isNumber() && value.number() >= 0 && value.number() < 1e18)
    return static_cast<std::uint64_t>(std::floor(value.number()));
  if (const auto bytes = value.isText() && !isOfCount ? bytesIn(value.text()) : std::nullopt)
    return *bytes;
  value.expected(isOfCount ? "a number, 0 or more"
                           : R"(a number of bytes, or a size such as "40 MB")");
}

Budget readBudget(Value field, std::optional<Target> target, AssetTypes types) {
  const auto budget = [&](std::string_view type, bool isOfCount) -> Budget {
    return {target, std::string(type), isOfCount, limitIn(field, isOfCount), field.keyLocation()};
  };
  if (foldKey(field.key()) == totalKey) return budget({}, false);
  if (const AssetType* type = findAssetType(types, field.key())) return budget(type->name, false);
  std::vector<std::string_view> names = target ? std::vector<std::string_view>() : targetNames();
  names.push_back(totalKey);
  for (const AssetType* type : types) {
    names.push_back(type->name);
    if (type->counts.empty()) continue;
    if (foldKey(field.key()) == type->counts) return budget(type->name, true);
    names.push_back(type->counts);
  }
  fail(field.keyLocation(), fmt::format("there is no budget for '{}'", field.key()),
       suggestName(field.key(), names));
}

std::vector<Value> limitsIn(Value table) {
  if (!table.isTable() || table.itemCount() > 0) {
    table.reject("must say what each limit is for",
                 R"(write budgets = { total = "200 MB", textures = "80 MB", triangles = 50000 })");
  }
  return table.fields();
}

void check(const Budget& budget, Target target, const Plan& plan, const Scheduler& scheduler,
           std::vector<Diagnostic>& faults) {
  std::uint64_t total = 0;
  std::pair<std::uint64_t, std::string_view> largest;
  for (const Task& task : plan.tasks()) {
    const Product* product = scheduler.productOf(task);
    if (product == nullptr || task.job.target != target) continue;
    if (!budget.type.empty() && budget.type != task.job.type) continue;
    total += product->size;
    largest = std::max(largest, {product->size, task.key});
    if (budget.isOfCount && product->count > budget.limit) {
      faults.push_back(errorAt(plan.locationOf(task.asker),
                               fmt::format("'{}' has {} {}, and the budget is {}", task.job.source,
                                           product->count, task.type->counts, budget.limit),
                               "simplify it, or raise the budget at " + toString(budget.location)));
    }
  }
  if (budget.isOfCount || total <= budget.limit) return;
  faults.push_back(errorAt(budget.location,
                           fmt::format("the {} for {} take {} bytes, and the budget is {}",
                                       budget.type.empty() ? "assets" : budget.type, nameOf(target),
                                       total, budget.limit),
                           fmt::format("the largest is '{}', with {}; `kiln report` shows the rest",
                                       largest.second, describeBytes(largest.first))));
}

}  // namespace

std::vector<Budget> readBudgets(Value table, AssetTypes types) {
  std::vector<Budget> budgets;
  for (const Value field : limitsIn(table)) {
    const auto target = findTarget(field.key());
    if (!target) {
      budgets.push_back(readBudget(field, target, types));
    } else if (!field.isTable()) {
      budgets.push_back({target, {}, false, limitIn(field, false), field.keyLocation()});
    } else {
      for (const Value own : limitsIn(field)) budgets.push_back(readBudget(own, target, types));
    }
  }
  return budgets;
}

std::vector<Diagnostic> checkBudgets(std::span<const Budget> budgets, const Plan& plan,
                                     const Scheduler& scheduler) {
  std::vector<Diagnostic> faults;
  for (const Target target : plan.targets()) {
    for (const Budget& budget : budgets) {
      const bool isOverridden = std::ranges::any_of(budgets, [&](const Budget& own) {
        return own.target == target && own.type == budget.type && own.isOfCount == budget.isOfCount;
      });
      if (budget.target ? budget.target == target : !isOverridden)
        check(budget, target, plan, scheduler, faults);
    }
  }
  return faults;
}

}  // namespace kiln::pipeline
