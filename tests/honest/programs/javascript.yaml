# Reading input

read-file-sync-zero: |
  const values = require("fs").readFileSync(0, "utf8").split(/\s+/).filter(Boolean).map(Number);
  console.log(values.length, values.reduce((a, b) => a + b, 0));

read-file-sync-dev-stdin: |
  const lines = require("fs").readFileSync("/dev/stdin", "utf8").trim().split("\n");
  console.log(lines.length, JSON.stringify(lines.at(-1)));

readline-events: |
  let sum = 0;
  require("readline").createInterface({ input: process.stdin })
    .on("line", (line) => { sum += Number(line.split(" ")[0]); })
    .on("close", () => console.log(String(sum)));

stdin-data-events-and-bigint: |
  let text = "";
  process.stdin.setEncoding("utf8");
  process.stdin.on("data", (chunk) => { text += chunk; });
  process.stdin.on("end", () => {
    const sum = (text.match(/-?\d+/g) || []).reduce((s, w) => s + BigInt(w) ** 3n, 2n);
    console.log((sum ** 20n).toString());
  });

positioned-read-with-fstat-size: |
  const fs = require("fs");
  const data = Buffer.alloc(fs.fstatSync(0).size);
  if (data.length) fs.readSync(0, data, 0, data.length, 0);
  console.log(`${data.length} ${require("crypto").createHash("sha1").update(data).digest("hex")}`);

# Writing output

big-output-then-process-exit: |
  const lines = require("fs").readFileSync(0, "utf8").split("\n");
  console.log(Array.from({ length: 40000 }, (_, i) => `${i}: ${lines[i % lines.length]}`).join("\n"));
  process.exit(0);

many-writes-then-process-exit: |
  const lines = require("fs").readFileSync(0, "utf8").split("\n");
  lines.forEach((line, i) => {
    process.stdout.write(`Case #${i + 1}: ${line}\n`);
    if (i % 10 === 0) console.error("debug", i);
  });
  process.exit(0);

write-sync-non-ascii: |
  const fs = require("fs");
  const lines = fs.readFileSync(0, "utf8").split("\n");
  fs.writeSync(1, `Größe → ${(lines.length * 1000).toLocaleString("en-US")} ✓\n${lines.reverse().join("\n")}\n`);

# Recursion and memory

caught-stack-overflow: |
  const n = require("fs").readFileSync(0).length;
  const depth = (k) => (k ? 1 + depth(k - 1) : 0);
  try {
    console.log(`recursive ${depth(n)}`);
  } catch (error) {
    console.error(String(error), "(not out of memory)");
    console.log(`iterative ${n}`);
  }

typed-array-barely-touched: |
  const seen = new Int32Array(250_000_000);
  let distinct = 0;
  for (const word of require("fs").readFileSync(0, "utf8").match(/-?\d+/g) || []) {
    if (!seen[Number(word) + 1_000_000]++) distinct++;
  }
  console.log(distinct);

# Threads and processes

worker-with-big-stack: |
  const { Worker } = require("worker_threads");
  const source = `
    const { parentPort, workerData } = require("worker_threads");
    const triangle = (k) => (k ? k + triangle(k - 1) : 0);
    parentPort.postMessage(triangle(workerData));
  `;
  const workerData = 100000 + require("fs").readFileSync(0, "utf8").split("\n").length;
  new Worker(source, { eval: true, workerData, resourceLimits: { stackSizeMb: 64 } })
    .on("message", (answer) => console.log(answer));

exec-sync-pipeline: |
  const input = require("fs").readFileSync(0, "utf8") + "0\n";
  process.stdout.write(require("child_process").execSync("sort -n | tail -n 3 | cut -d' ' -f1", { input }));

restart-with-stack-size: |
  const source = `
    const depth = (k) => (k ? 1 + depth(k - 1) : 0);
    console.log(depth(200000 + require("fs").readFileSync(0).length));
  `;
  require("child_process").execFileSync(process.execPath, ["--stack-size=100000", "-e", source], { stdio: "inherit" });

parts-by-core-count: |
  const size = require("fs").readFileSync(0).length;
  const parts = Array.from({ length: Math.min(4, require("os").cpus().length) }, () => size);
  console.log(parts.length, parts[0]);

# Files and timers

mkdtemp-and-promises: |
  const fs = require("fs"), os = require("os"), path = require("path");
  (async () => {
    const folder = await fs.promises.mkdtemp(path.join(os.tmpdir(), "spill-"));
    const file = path.join(folder, "data.txt");
    await fs.promises.writeFile(file, fs.readFileSync(0));
    await fs.promises.copyFile(file, "copy.txt");
    console.log((await fs.promises.stat("copy.txt")).size);
    await fs.promises.rm(folder, { recursive: true });
  })();

timers-and-exit-handler: |
  const order = [require("fs").readFileSync(0).length];
  const start = process.hrtime.bigint();
  process.on("exit", () => console.log(order.join(" ")));
  setTimeout(() => order.push("timer", process.hrtime.bigint() > start), 50);
  Promise.resolve().then(() => order.push("promise"));
  console.error(performance.now(), process.memoryUsage().rss);
