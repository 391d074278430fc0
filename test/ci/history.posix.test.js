// The old file that --against compares with must be the right one.
import { describe, expect, test } from "vitest";
import { CLI, expectBadInput, project } from "../support/cli.js";

const CLOSED = "User-agent: *\nDisallow: /a/\n";
const OPEN = "User-agent: *\nDisallow:\n";
const GIT = {
  GIT_AUTHOR_NAME: "t",
  GIT_AUTHOR_EMAIL: "t@example.com",
  GIT_COMMITTER_NAME: "t",
  GIT_COMMITTER_EMAIL: "t@example.com",
};

/** A repository in which `setUp` has run after the files were written, and all was committed. */
async function repository(files, setUp = "true") {
  const folder = project(files);
  const sh = (script, env) =>
    folder.exec("sh", ["-ec", script.replaceAll("robotspec ", `node "${CLI}" `)], {
      env: { ...GIT, ...env },
    });
  await sh(`git init -qb main; ${setUp}; git add -A; git commit -qm one`);
  return { ...folder, sh };
}

const opened = { code: 1, stdout: expect.stringMatching(/NOW ALLOWED.*under \/a\//s) };
const unchanged = { code: 0, stdout: expect.stringContaining("No verdict changes") };

test("with GIT_DIR set, as in a worktree's hook", async () => {
  const { sh } = await repository({ "public/robots.txt": CLOSED });
  const script = `git worktree add -q tree; cd tree; : > public/robots.txt
    export GIT_DIR=$(git rev-parse --absolute-git-dir); robotspec diff public/robots.txt --against HEAD`;
  expect(await sh(script)).toMatchObject(opened);
});

test.each([
  ["git mv", "git mv old/robots.txt new/site.txt; f=new/site.txt", unchanged],
  ["mv and an edit", "rm old/robots.txt; f=new/robots.txt; : > $f", opened],
])("a file moved by %s is compared with itself", async (_name, move, result) => {
  const { sh } = await repository({ "old/robots.txt": CLOSED });
  expect(await sh(`mkdir new; ${move}; robotspec diff $f --against HEAD`)).toMatchObject(result);
});

test("a file that may have come from two places is not guessed at", async () => {
  const { sh } = await repository({ "a/robots.txt": CLOSED, "b/robots.txt": OPEN });
  expectBadInput(
    await sh("rm -r a b; : > robots.txt; robotspec diff robots.txt --against HEAD"),
    /moved from a\/robots.txt or b/,
  );
});

test.each([
  [
    "file",
    "ln -s live/robots.txt robots.txt",
    "ln -sfn staging/robots.txt robots.txt",
    "robots.txt",
  ],
  ["folder", "ln -s live public", "ln -sfn staging public", "public/robots.txt"],
])("a link to a %s is followed as it was then", async (_kind, link, relink, path) => {
  const { sh } = await repository({ "live/robots.txt": CLOSED, "staging/robots.txt": OPEN }, link);
  expect(await sh(`robotspec diff ${path} --against HEAD`)).toMatchObject(unchanged);
  expect(await sh(`${relink}; robotspec diff ${path} --against HEAD`)).toMatchObject(opened);
});

test("ci does not blame a branch for the edits of main", async () => {
  const { sh } = await repository({ "robots.txt": CLOSED });
  await sh(
    "git branch work; : > robots.txt; git commit -qam open; git switch -q work; git commit -qm own --allow-empty",
  );
  const ci = "robotspec ci --robots robots.txt --against main --fail-on-diff";
  expect(await sh(ci)).toMatchObject(unchanged);
  expect(await sh(`: > robots.txt; ${ci}`)).toMatchObject(opened);
});

describe("a generated file", () => {
  const files = {
    ".gitignore": "dist\n",
    "dist/robots.txt": CLOSED,
    "base.txt": CLOSED,
    "robotspec.toml": 'robots = "dist/robots.txt"\nbaseline = "base.txt"',
  };

  test("is compared with the baseline at that commit, even after --update", async () => {
    const { sh } = await repository(files);
    const ci = "robotspec ci --against main --fail-on-diff";
    expect(await sh(ci)).toMatchObject(unchanged);
    expect(
      await sh(`: > dist/robots.txt; robotspec test --update >/dev/null; ${ci}`),
    ).toMatchObject(opened);
  });

  test("is not taken for a new one by diff", async () => {
    const { sh } = await repository(files);
    expectBadInput(await sh("robotspec diff dist/robots.txt --against main"), /git ignores/);
  });
});

test("SARIF names files from the top of the repository, behind their links", async () => {
  const { sh } = await repository(
    { "sites/shop/real.txt": "Disallow: /a" },
    "ln -s real.txt sites/shop/robots.txt",
  );
  const { runs } = JSON.parse(
    (await sh("cd sites/shop; robotspec lint robots.txt -f sarif")).stdout,
  );
  expect(runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri).toBe(
    "sites/shop/real.txt",
  );
});

test("ci prints a diff once, though the baseline shows it too, and keeps info for --all", async () => {
  const { sh, write } = await repository({ "robots.txt": CLOSED }, "robotspec init robots.txt");
  const diffsIn = async (args) =>
    (await sh(`robotspec ci --against main ${args}`)).stdout.match(/NOW DENIED/g).length;
  write("robots.txt", `${CLOSED}Disallow: /b/\nDisallow: /b/c\n`);
  expect(await diffsIn("")).toBe(1);

  const [{ lint }] = JSON.parse((await sh("robotspec ci -f json")).stdout).files;
  const { code } = lint.findings.find(({ severity }) => severity === "info");
  expect((await sh("robotspec ci", { GITHUB_ACTIONS: "true" })).stdout).not.toContain(code);
  expect((await sh("robotspec ci --all")).stdout).toContain(code);

  // Once the baseline has moved on, the two diffs differ, and each is news.
  await sh("robotspec test --update; echo 'Disallow: /d/' >> robots.txt");
  expect(await diffsIn("")).toBe(2);
});
