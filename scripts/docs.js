// Rewrites what the docs say of each code and each command from the source. With --check, it only compares.
import { readFileSync, writeFileSync } from "node:fs";
import { Command } from "commander";
import { loadSource } from "./load-source.js";

const { CODES_BY_SUBJECT } = await loadSource("src/engine/diagnostics/codes.ts");
const { groupBy } = await loadSource("src/engine/core/collections.ts");
const { capitalised } = await loadSource("src/engine/diagnostics/wording.ts");

const { COMMANDS } = await loadSource("src/cli/commands.ts");
const program = new Command("robotspec");
for (const [name, load] of Object.entries(COMMANDS)) (await load()).default(program, name);

function tableOf(codes) {
  const rows = Object.entries(codes).map(
    ([code, { level, summary, help }]) =>
      `| \`${code}\` | ${level} | ${`${summary} ${help}`.replaceAll("|", "\\|")} |`,
  );
  return ["| Code | Level | What it means, and what to do |", "|---|---|---|", ...rows].join("\n");
}

function linksTo(codes) {
  return Object.keys(codes)
    .sort()
    .map((code) => `[\`${code}\`](lint.md#${code})`)
    .join(",\n");
}

function withTables(page) {
  return page.replace(
    /(<!-- codes: (\w+) -->\n).*?(<!-- end of codes -->)/gs,
    (_, start, subject, end) =>
      `${start}${(subject === "lint" ? linksTo : tableOf)(CODES_BY_SUBJECT[subject])}\n${end}`,
  );
}

/** An entry's heading and first paragraph are generated. Its example, which follows them, is kept. */
function withLintEntries(page) {
  const [introduction, ...written] = page.split(/^### /m);
  const examples = new Map(
    written.map((entry) => {
      const [code, , ...example] = entry.trim().split("\n\n");
      return [code, example];
    }),
  );
  const entries = Object.entries(CODES_BY_SUBJECT.lint).map(([code, { level, summary, help }]) =>
    [
      `### ${code}`,
      `**${level[0].toUpperCase()}${level.slice(1)}.** ${summary} ${help}`,
      ...(examples.get(code) ?? []),
    ].join("\n\n"),
  );
  return `${introduction}${entries.join("\n\n")}\n`;
}

/** A row for each command, and one for each option. The page's introduction is kept. */
function withOptions(page) {
  const inCell = (text) => text.replace(/[|*_<]/g, "\\$&");
  const table = (heads, rows) =>
    [heads, heads.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");

  const commands = program.commands.map((command) => {
    const formats = command.options.find(({ long }) => long === "--format");
    const usage = `${command.name()} ${command.usage().replace("[options]", "")}`;
    return [
      `\`${usage.replace(/\s+/g, " ").trim()}\``,
      `${capitalised(command.description())}.`,
      inCell(formats?.description ?? ""),
    ];
  });

  const uses = program.commands.flatMap((command) =>
    command.options
      .filter(({ long }) => long !== "--format")
      .map((option) => ({ option, command: command.name() })),
  );
  const namesIn = (some) => some.map(({ command }) => command).join(", ");
  const byName = groupBy(uses, ({ option }) => option.long);
  const options = [...byName.keys()].sort().map((long) => {
    const own = byName.get(long);
    const meanings = [...groupBy(own, ({ option }) => option.description)].map(
      ([text, some]) => `${inCell(text)} (*${namesIn(some)}*)`,
    );
    return [`\`${own[0].option.flags}\``, meanings.join("<br>")];
  });

  return `${page.split(/^## /m, 1)[0]}## Commands

${table(["Command", "What it does", "Formats for `-f`"], commands)}

## Options

${table(["Option", "What it does, and the commands that take it"], options)}
`;
}

const PAGES = {
  "docs/reference/codes.md": withTables,
  "docs/reference/lint.md": withLintEntries,
  "docs/reference/options.md": withOptions,
};

for (const [path, rewrite] of Object.entries(PAGES)) {
  const old = readFileSync(path, "utf8");
  const text = rewrite(old);
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (text !== old) {
    console.error(`${path} is out of date. Run: npm run docs`);
    process.exitCode = 1;
  }
}
