// Every command, in every format, on the four largest files, with a heap of 256 MB. It gives each
// command's worst time and peak, and throws if one runs out of memory.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CLI, measureCommand, nodeOutput } from "./command-line.js";
import { atFullSize, LARGE_EDITS } from "./large-files.js";

const PATTERNS = Array.from({ length: 200 }, (_, n) => `-m /new-${n}/`).join(" ");
const TARGETS = ["nginx", "caddy", "apache", "cloudflare", "netlify", "vercel"];

const RUNS = [
  "summary robots.txt",
  "check robots.txt -b * -p /a1/b",
  "matrix robots.txt",
  "lint robots.txt",
  "diff other.txt robots.txt",
  "block robots.txt -c ai-training --dry-run",
  `block robots.txt -b GPTBot ${PATTERNS} --dry-run`,
  "block robots.txt -b * -m /new/ --dry-run",
  "allow robots.txt -b * -m /folder-1/ --dry-run",
  "init robots.txt -o new.toml --force",
  "test",
  "ci",
  "apply --dry-run",
  ...TARGETS.map((target) => `enforce robots.txt --for ${target} -b *`),
  "watch",
  "logs access.log --robots robots.txt",
  "audit site --url https://example.com --expect other.txt",
  "ui robots.txt -o tester.html",
];

const POLICY = `robots = "robots.txt"
baseline = "other.txt"
[[expect]]
bots = ["category:ai-training"]
matching = ["/"]
access = "deny"`;

const logLine = (n) =>
  `192.0.2.1 - - [03/Mar/2026:10:00:00 +0000] "GET /a${n}/ HTTP/1.1" 200 900 "-" "bot${n}/1.0"\n`;

function formatsOf(command) {
  const help = nodeOutput([CLI, command, "--help"]).replace(/\s+/g, " ");
  const [, names] = /--format <format> ((?:\w+, )*\w+)/.exec(help) ?? [];
  return names?.split(", ").map((name) => ["-f", name]) ?? [[]];
}

/** Starts a history with one text, and leaves the other as news for the next run. */
function watchChange(before, after) {
  rmSync("robotspec-history", { recursive: true, force: true });
  writeFileSync("watched.txt", before);
  nodeOutput([CLI, "watch", "watched.txt"]);
  writeFileSync("watched.txt", after);
}

const folder = mkdtempSync(join(tmpdir(), "robotspec-bench-"));
const only = process.argv.slice(2);
const worst = {};
try {
  process.chdir(folder);
  mkdirSync("site");
  writeFileSync("site/index.html", '<title>Home</title><a href="/a1/">One</a>');
  writeFileSync("robotspec.toml", POLICY);
  writeFileSync("access.log", Array.from({ length: 1000 }, (_, n) => logLine(n)).join(""));
  for (const [what, edit] of Object.entries(LARGE_EDITS)) {
    // An edit needs some room below the limit.
    const [larger, other] = atFullSize(edit, 490).texts.sort((a, b) => b.length - a.length);
    for (const path of ["robots.txt", "site/robots.txt"]) writeFileSync(path, larger);
    writeFileSync("other.txt", other);
    for (const args of RUNS.map((run) => run.split(" "))) {
      const [command] = args;
      if (only.length > 0 && !only.includes(command)) continue;
      for (const format of formatsOf(command)) {
        if (command === "watch") watchChange(other, larger);
        const options = ["--max-old-space-size=256"];
        const { seconds, peakMegabytes } = measureCommand([...args, ...format], [0, 1, 2], options);
        console.error(
          `${seconds.toFixed(1)} s, ${Math.round(peakMegabytes)} MB: ${what}: ${args.slice(0, 6).join(" ")} ${format.join(" ")}`,
        );
        worst[command] = {
          seconds: Math.max(seconds, worst[command]?.seconds ?? 0),
          peakMegabytes: Math.max(peakMegabytes, worst[command]?.peakMegabytes ?? 0),
        };
      }
    }
  }
  console.log(JSON.stringify(worst));
} finally {
  rmSync(folder, { recursive: true });
}
