# Reading input

while-read: |
  read -r n
  sum=0
  while read -r a b; do ((sum += a - b)); done
  echo "${n:-0} $sum"

mapfile-and-associative-array: |
  mapfile -t lines
  declare -A widths
  for line in "${lines[@]:0:2000}"; do widths[${#line}]=1; done
  printf '%d lines → %d widths ✓\n' "${#lines[@]}" "${#widths[@]}"

dev-stdin-twice: |
  lines=$(wc -l </dev/stdin)
  negatives=$(grep -c -e - /dev/stdin)
  echo "$lines $negatives"

head-leaves-the-rest: |
  echo "first: $(head -n 1)"
  awk '{ sum += $1 } END { printf "%d %.0f\n", NR, sum }'

# Writing output

dev-stdout-and-dev-stderr: |
  echo "debug: out of memory? command not found? no" >/dev/stderr
  { sed 's/-/minus /g'; echo end; } >/dev/stdout

trace-on-stderr-then-exec: |
  set -x
  read -r n
  for ((i = 0; i < 500; i++)); do ((sum += i * ${n:-1})); done
  echo "$sum"
  exec tac

# Recursion

ulimit-stack-unlimited: |
  ulimit -s unlimited || exit 1
  read -r n
  sum=0
  walk() { if (($1 > 0)); then ((sum += $1)); walk $(($1 - 1)); fi; }
  walk $((1000 + ${n:-0} % 97))
  echo "$sum"

# Processes

long-pipeline: |
  export LC_ALL=C
  { echo 0; cat; } | tr -s ' ' '\n' | sed 's/^-//' | cut -c1 | sort | uniq -c | sort -k1,1nr -k2 | awk '{ print $2, $1 }'

xargs-parallel: |
  { echo 0; cat; } | xargs -n 4000 -P 4 sh -c 'echo $#' count | sort -n

process-substitution: |
  export LC_ALL=C
  data=$(cat)
  comm -3 <(cut -d' ' -f1 <<<"$data" | sort -u) <(cut -d' ' -f2 <<<"$data" | sort -u) | wc -l

timeout-sleep: |
  timeout 0.1 sleep 2
  echo "status $? after $(wc -c) bytes"

background-kill-and-wait: |
  sleep 2 &
  sleeper=$!
  words=$(wc -w)
  sleep 0.05
  kill "$sleeper"
  wait "$sleeper"
  echo "$words $?"

yes-head-sigpipe: |
  read -r n
  yes "${n:-none}" | head -n 3
  echo "${PIPESTATUS[*]}"

# Files

mktemp-trap-and-external-sort: |
  set -euo pipefail
  export LC_ALL=C
  folder=$(mktemp -d)
  trap 'rm -rf "$folder"' EXIT
  sort -n -S 64K -o "$folder/sorted"
  sed -i 's/ /,/' "$folder/sorted"
  find "$folder" -type f -printf '%f %s\n'
  tail -n 3 "$folder/sorted"

here-document-writes-a-script: |
  data=$(cat)
  cat >count.sh <<'END'
  #!/bin/sh
  wc -w
  END
  chmod +x count.sh
  ./count.sh <<END
  words follow
  $data
  END

fixed-name-under-tmp: |
  set -e
  file=/tmp/scratch-sh-$$.txt
  cat >"$file"
  cksum <"$file"
  rm "$file"

change-to-var-tmp: |
  cd /var/tmp || exit 1
  cat >"scratch-$$"
  wc -c <"scratch-$$"
  rm "scratch-$$"
