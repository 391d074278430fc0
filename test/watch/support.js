import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { project } from "../support/cli.js";
import { serve } from "../support/server.js";

export const OPEN = "User-agent: *\nDisallow: /a/\n";
export const CLOSED = "User-agent: *\nDisallow: /\n";

/** A site whose `now` is its file, or a status. */
export async function site(now = OPEN) {
  const state = { now };
  const { url, requests } = await serve((_, response) =>
    typeof state.now === "number" ? response.writeHead(state.now).end() : response.end(state.now),
  );
  return Object.assign(state, { url, requests });
}

/** A webhook that keeps each message that it takes. */
export async function webhook() {
  const hook = { status: 200, messages: [] };
  const { url } = await serve(async (request, response) => {
    const body = JSON.parse(await text(request));
    if (hook.status === 200) hook.messages.push(body.text);
    response.writeHead(hook.status, { location: "/elsewhere" }).end();
  });
  return Object.assign(hook, { url: `${url}/hooks/SECRET-KEY` });
}

export function watcher(files) {
  const folder = project(files);
  const history = join(folder.folder, "robotspec-history");
  return {
    ...folder,
    history,
    /** One run, with its exit code and the rows of its JSON. */
    async watch(...args) {
      const { code, stdout, stderr } = await folder.run(["watch", ...args, "-f", "json"]);
      const { sites = [] } = stdout === "" ? {} : JSON.parse(stdout);
      return { code, stderr, sites, events: sites.map(({ event }) => event) };
    },
    /** Every file of the history, by its path. */
    contents: () =>
      Object.fromEntries(
        readdirSync(history, { recursive: true, withFileTypes: true })
          .filter((each) => each.isFile())
          .map(({ parentPath, name }) => join(parentPath, name))
          .map((path) => [path, readFileSync(path, "utf8")]),
      ),
  };
}
