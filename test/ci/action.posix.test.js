import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { project, ROOT } from "../support/cli.js";

const action = parse(readFileSync(`${ROOT}action.yml`, "utf8"));
const ROBOTS = "User-agent: *\nDisallow: /account/\n";
const POLICY =
  'robots = "public/robots.txt"\n[[expect]]\nname = "Private, really: 100%"\nbots = ["bingbot"]\nmatching = ["/account/"]\naccess = "deny"\n';
const GIT = {
  GIT_AUTHOR_NAME: "t",
  GIT_AUTHOR_EMAIL: "t@example.com",
  GIT_COMMITTER_NAME: "t",
  GIT_COMMITTER_EMAIL: "t@example.com",
};

/** A pull request that changes robots.txt, checked out shallowly as actions/checkout does. */
async function pullRequest(edited, { checkout = "merge", policy = POLICY } = {}) {
  const folder = project({
    "origin/public/robots.txt": ROBOTS,
    "edited.txt": edited,
    "summary.md": "",
  });
  if (policy) folder.write("origin/robotspec.toml", policy);
  const script = `cd origin && git init -qb main && git add . && git commit -qm base && git switch -qc change &&
    cp ../edited.txt public/robots.txt && git commit -qam edit && git switch -qc merge main && git merge -q --no-ff -m merge change &&
    git config uploadpack.allowAnySHA1InWant true && git clone -q --depth 1 -b ${checkout} "file://$PWD" ../work && git rev-parse merge`;
  const { stdout: sha } = await folder.exec("sh", ["-c", script], { env: GIT });
  const github = {
    GITHUB_ACTION_PATH: ROOT,
    GITHUB_WORKSPACE: `${folder.folder}/work`,
    GITHUB_STEP_SUMMARY: `${folder.folder}/summary.md`,
    GITHUB_BASE_REF: "main",
    GITHUB_REF: "refs/pull/1/merge",
    GITHUB_SHA: sha.trim(),
  };
  async function runAction(inputs = {}, overrides = {}) {
    let result;
    for (const step of action.runs.steps) {
      const env = { ...github, ...overrides };
      for (const [name, expression] of Object.entries(step.env ?? {})) {
        const [, input] = /^\$\{\{ inputs\.([\w-]+) \}\}$/.exec(expression);
        env[name] = inputs[input] ?? action.inputs[input].default ?? "";
      }
      result = await folder.exec("bash", ["-eo", "pipefail", "-c", step.run], { cwd: "work", env });
      if (result.code !== 0) break;
    }
    return { ...result, commands: result.stdout.split("\n").filter((line) => /^\s*::/.test(line)) };
  }
  return { ...folder, runAction };
}

test.each(["merge", "change"])(
  "annotates the deciding lines and writes the summary, from a shallow %s checkout",
  async (checkout) => {
    const request = await pullRequest(`${ROBOTS}Allow: /account/orders/\nDisallow: admin\n`, {
      checkout,
    });
    const { code, commands } = await request.runAction();
    expect(commands).toEqual([
      expect.stringMatching(
        /^::error file=public\/robots.txt,line=3,title=Private%2C really%3A 100%25::bingbot: \/account\/orders\//,
      ),
      expect.stringMatching(/^::error file=public\/robots.txt,line=4,col=11,title=relative-path::/),
      expect.stringMatching(/^::warning file=public\/robots.txt,line=3,title=A verdict changes::/),
    ]);
    expect(request.read("summary.md")).toMatch(
      /1 of 1 check failed.*1 change of verdict.*## Lint/s,
    );
    expect(code).toBe(1);
  },
);

test("a change that the policy allows is shown, and fails only when asked to", async () => {
  const request = await pullRequest(`${ROBOTS}Disallow: /cart/\n`);
  expect(await request.runAction()).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("NOW DENIED"),
  });
  expect((await request.runAction({ "fail-on-diff": "true" })).code).toBe(1);
  expect(
    await request.runAction({ "fail-on-diff": "true" }, { GITHUB_BASE_REF: "" }),
  ).toMatchObject({ code: 0, commands: [] });
});

test("works without a policy, and says when a built file has no diff", async () => {
  const request = await pullRequest(`${ROBOTS}Noindex: /a\n`, { policy: null });
  expect((await request.runAction({ robots: "public/robots.txt", strict: "true" })).code).toBe(1);
  request.write("work/dist/robots.txt", ROBOTS);
  expect(await request.runAction({ robots: "dist/robots.txt" })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("not in git"),
  });
});

test("inputs never reach the shell as code", async () => {
  expect(action.runs.steps.filter((step) => step.run.includes("${{"))).toEqual([]);
  const request = await pullRequest(`${ROBOTS}# edit\n`);
  const { code, stderr } = await request.runAction({
    policy: '"; touch ../made; $(touch ../made) #',
  });
  expect([code, stderr]).toEqual([2, expect.stringContaining("Cannot read")]);
  expect(request.list()).not.toContain("made");
});

test("a merge queue is compared with its base", async () => {
  const request = await pullRequest(`${ROBOTS}Disallow: /cart/\n`, { checkout: "change" });
  const base_sha = (
    await request.exec("git", ["rev-parse", "main"], { cwd: "origin" })
  ).stdout.trim();
  request.write("event.json", JSON.stringify({ merge_group: { base_sha } }));
  const queue = {
    GITHUB_BASE_REF: "",
    GITHUB_REF: "refs/heads/queue",
    GITHUB_EVENT_NAME: "merge_group",
    GITHUB_EVENT_PATH: `${request.folder}/event.json`,
  };
  expect(await request.runAction({ "fail-on-diff": "true" }, queue)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("under /cart/"),
  });
});

test("a shallow branch is compared with where it left its base, though the base has moved on", async () => {
  const request = await pullRequest(`${ROBOTS}# harmless\n`, { checkout: "change" });
  await request.exec(
    "sh",
    ["-c", "git switch -q main && : > public/robots.txt && git commit -qam open"],
    { cwd: "origin", env: GIT },
  );
  expect(await request.runAction({ "fail-on-diff": "true" })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("No verdict changes"),
  });
});
