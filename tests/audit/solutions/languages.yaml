# One small program in each built-in language. They are compared, and never run.

bash: |
  climb() {
    local seed=$1
    steps=0
    while ((seed != 1 && steps < 900)); do
      ((seed = seed % 2 ? 3 * seed + 1 : seed / 2, steps++))
    done
  }
  best=0
  for seed in $(seq 98); do
    climb "$seed"
    [ "$steps" -gt "$best" ] && best=$steps
    climb $((seed + 7))
    tally=$(((tally * 31 + steps) % 1009))
  done
  echo "$best ${tally}"

c: |
  #include <stdio.h>
  int climb(int seed) {
    int steps = 0;
    while (seed != 1 && steps < 900) {
      if (seed % 2 == 0) { seed = seed / 2; } else { seed = 3 * seed + 1; }
      steps = steps + 1;
    }
    return steps;
  }
  int main(void) {
    int best = 0;
    int tally = 0;
    for (int seed = 1; seed < 99; seed++) {
      if (climb(seed) > best) { best = climb(seed); }
      tally = (tally * 31 + climb(seed + 7)) % 1009;
    }
    printf("%d %d\n", best, tally);
  }

cpp: |
  #include <iostream>
  int climb(int seed) {
    int steps = 0;
    while (seed != 1 && steps < 900) {
      if (seed % 2 == 0) { seed = seed / 2; } else { seed = 3 * seed + 1; }
      steps = steps + 1;
    }
    return steps;
  }
  int main() {
    int best = 0;
    int tally = 0;
    for (int seed = 1; seed < 99; seed++) {
      if (climb(seed) > best) { best = climb(seed); }
      tally = (tally * 31 + climb(seed + 7)) % 1009;
    }
    std::cout << best << " " << tally;
  }

csharp: |
  class Main {
    static int climb(int seed) {
      int steps = 0;
      while (seed != 1 && steps < 900) {
        if (seed % 2 == 0) { seed = seed / 2; } else { seed = 3 * seed + 1; }
        steps = steps + 1;
      }
      return steps;
    }
    static void Main() {
      int best = 0;
      int tally = 0;
      for (int seed = 1; seed < 99; seed++) {
        if (climb(seed) > best) { best = climb(seed); }
        tally = (tally * 31 + climb(seed + 7)) % 1009;
      }
      System.Console.WriteLine($"{best} {tally}");
    }
  }

go: |
  package main
  import "fmt"
  func climb(seed int) int {
    var steps = 0
    for (seed != 1 && steps < 900) {
      if (seed % 2 == 0) { seed = seed / 2; } else { seed = 3 * seed + 1; }
      steps = steps + 1
    }
    return steps
  }
  func main() {
    var best = 0
    var tally = 0
    for seed := 1; seed < 99; seed++ {
      if (climb(seed) > best) { best = climb(seed); }
      tally = (tally * 31 + climb(seed + 7)) % 1009
    }
    fmt.Println(best, tally)
  }

haskell: |
  climb :: Int -> Int -> Int
  climb steps seed
    | seed == 1 || steps >= 900 = steps
    | even seed = climb (steps + 1) (seed `div` 2)
    | otherwise = climb (steps + 1) (3 * seed + 1)
  main = do
    let best = maximum [climb 0 seed | seed <- [1 .. 98]]
    let tally = foldl (\steps seed -> (steps * 31 + climb 0 (seed + 7)) `mod` 1009) 0 [1 .. 98]
    print (best, tally)

java: |
  class Main {
    static int climb(int seed) {
      int steps = 0;
      while (seed != 1 && steps < 900) {
        if (seed % 2 == 0) { seed = seed / 2; } else { seed = 3 * seed + 1; }
        steps = steps + 1;
      }
      return steps;
    }
    public static void main(String[] args) {
      int best = 0;
      int tally = 0;
      for (int seed = 1; seed < 99; seed++) {
        if (climb(seed) > best) { best = climb(seed); }
        tally = (tally * 31 + climb(seed + 7)) % 1009;
      }
      System.out.println(best + " " + tally);
    }
  }

javascript: |
  function climb(seed) {
    let steps = 0;
    while (seed != 1 && steps < 900) {
      if (seed % 2 == 0) { seed = seed / 2; } else { seed = 3 * seed + 1; }
      steps = steps + 1;
    }
    return steps;
  }
  let best = 0;
  let tally = 0;
  for (let seed = 1; seed < 99; seed++) {
    if (climb(seed) > best) { best = climb(seed); }
    tally = (tally * 31 + climb(seed + 7)) % 1009;
  }
  console.log(`${best} ${tally}`);

kotlin: |
  fun climb(start: Int): Int {
    var seed = start
    var steps = 0
    while (seed != 1 && steps < 900) {
      if (seed % 2 == 0) { seed = seed / 2 } else { seed = 3 * seed + 1 }
      steps = steps + 1
    }
    return steps
  }
  fun main() {
    var best = 0
    var tally = 0
    for (seed in 1..98) {
      if (climb(seed) > best) { best = climb(seed) }
      tally = (tally * 31 + climb(seed + 7)) % 1009
    }
    println("$best ${tally}")
  }

lua: |
  local function climb(seed)
    local steps = 0
    while seed ~= 1 and steps < 900 do
      if seed % 2 == 0 then seed = seed // 2 else seed = 3 * seed + 1 end
      steps = steps + 1
    end
    return steps
  end
  local best, tally = 0, 0
  for seed = 1, 98 do
    best = math.max(best, climb(seed))
    tally = (tally * 31 + climb(seed + 7)) % 1009
  end
  print(best, tally)

perl: |
  sub climb {
    my ($seed) = @_;
    my $steps = 0;
    while ($seed != 1 && $steps < 900) {
      if ($seed % 2 == 0) { $seed = $seed / 2; } else { $seed = 3 * $seed + 1; }
      $steps = $steps + 1;
    }
    return $steps;
  }
  my $best = 0;
  my $tally = 0;
  for my $seed (1 .. 98) {
    if (climb($seed) > $best) { $best = climb($seed); }
    $tally = ($tally * 31 + climb($seed + 7)) % 1009;
  }
  print "$best $tally\n";

php: |
  <?php
  function climb($seed) {
    $steps = 0;
    while ($seed != 1 && $steps < 900) {
      if ($seed % 2 == 0) { $seed = $seed / 2; } else { $seed = 3 * $seed + 1; }
      $steps = $steps + 1;
    }
    return $steps;
  }
  $best = 0;
  $tally = 0;
  foreach (range(1, 98) as $seed) {
    if (climb($seed) > $best) { $best = climb($seed); }
    $tally = ($tally * 31 + climb($seed + 7)) % 1009;
  }
  echo "$best $tally\n";

powershell: |
  function climb($seed) {
    $steps = 0
    while ($seed -ne 1 -and $steps -lt 900) {
      if ($seed % 2 -eq 0) { $seed = $seed / 2 } else { $seed = 3 * $seed + 1 }
      $steps = $steps + 1
    }
    return $steps
  }
  $best = 0
  $tally = 0
  foreach ($seed in 1..98) {
    if ((climb $seed) -gt $best) { $best = climb $seed }
    $tally = ($tally * 31 + (climb ($seed + 7))) % 1009
  }
  "$best $tally"

python: |
  def climb(seed, steps=0):
    while seed != 1 and steps < 900:
      seed = seed // 2 if seed % 2 == 0 else 3 * seed + 1
      steps += 1
    return steps
  best, tally = 0, 0
  for seed in range(1, 99):
    best = max(best, climb(seed))
    tally = (tally * 31 + climb(seed + 7)) % 1009
  print(f"{best} {tally}")

ruby: |
  def climb(seed)
    steps = 0
    while seed != 1 && steps < 900
      seed = seed.even? ? seed / 2 : 3 * seed + 1
      steps += 1
    end
    steps
  end
  best, tally = 0, 0
  (1..98).each do |seed|
    best = [best, climb(seed)].max
    tally = (tally * 31 + climb(seed + 7)) % 1009
  end
  puts "#{best} #{tally}"

rust: |
  fn climb(mut seed: u64) -> u64 {
    let mut steps = 0;
    while (seed != 1 && steps < 900) {
      if (seed % 2 == 0) { seed = seed / 2; } else { seed = 3 * seed + 1; }
      steps = steps + 1;
    }
    return steps;
  }
  fn main() {
    let mut best = 0;
    let mut tally = 0;
    for seed in 1..99 {
      if (climb(seed) > best) { best = climb(seed); }
      tally = (tally * 31 + climb(seed + 7)) % 1009;
    }
    println!("{} {}", best, tally);
  }

vbscript: |
  Function climb(ByVal seed)
    Dim steps
    Do While seed <> 1 And steps < 900
      If seed Mod 2 = 0 Then seed = seed \ 2 Else seed = 3 * seed + 1
      steps = steps + 1
    Loop
    climb = steps
  End Function
  For seed = 1 To 98
    If climb(seed) > best Then best = climb(seed)
    tally = (tally * 31 + climb(seed + 7)) Mod 1009
  Next
  WScript.Echo best, tally
