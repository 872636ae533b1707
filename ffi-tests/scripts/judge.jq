# Takes the boards' rows, and gives a line for each hash that differs and each budget that is broken.

def name: "\(.board) \(.math) \(.level)";

def hashes:
  group_by([.level, .math])[]
  | select(map(.hash) | unique | length > 1)
  | "error: the hashes differ: " + (map("\(name) \(.hash)") | join(", "));

def surveys: .[] | select(.hits == 0) | "error: \(name): no ray or cast hit anything";

# A scene that exercises nothing would have the same hash everywhere too.
def scenes:
  .[]
  | select(.level == "props" and $steps >= 600)
  | ("rides", "touches", "decal_vertices", "exact_tests") as $field
  | select((.[$field] // 0) == 0)
  | "error: \(name): the scene had no \($field)";

def budgets:
  ($budgets | split("\n")[1:][] | select(. != "") | split("\t")) as [$board, $math, $level, $field, $most]
  | .[]
  | select(.board == $board and ($math == "*" or $math == .math) and ($level == "*" or $level == .level))
  | select(.[$field] == null or .[$field] > ($most | tonumber))
  | "error: \(name): \($field) is \(.[$field]), and the budget is \($most)";

hashes, surveys, scenes, budgets
