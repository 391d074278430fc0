import { basename, dirname, join } from "pathe";
import { type ModulePlacement, type ProjectFiles, scriptsNamed } from "../placement.js";
import { edgeTarget } from "./edge.js";
import type { ConfigLine, Target } from "./target.js";

const MIDDLEWARE = /\/functions\/_middleware\.[jt]s$/;
const PAGES_WORKER = /\/_worker\.js$/;
/** A file like this is meant for Pages, and not to be a Worker's main script. */
const MEANT_FOR_PAGES = /(?:^|\/)(?:functions\/|_middleware\.|_worker\.)/;

export const cloudflare: Target = edgeTarget({
  title: "Cloudflare",
  exports: `export default {
  fetch: (request, env) => refusal(request) ?? (env?.ASSETS ? env.ASSETS.fetch(request) : fetch(request)),
};
// Pages calls this one, in a functions folder.
export const onRequest = (context) => refusal(context.request) ?? context.next();`,
  configLines({ given, host }) {
    const path = `/${given.replaceAll("\\", "/")}`;
    return MIDDLEWARE.test(path) || PAGES_WORKER.test(path) ? [] : workerLines(given, host);
  },
  placement,
  advice: [
    "Pages runs it only as functions/_middleware.js, or as _worker.js in the deployed folder. Workers run it as the main script.",
    "Every request counts, static files too, and all your Workers and functions share the free plan's 100,000 a day. Past that, visitors get errors. Pages and routes can fail open instead, but never choose that where a function or a Worker checks a login: its pages would be served to all.",
  ],
});

function workerLines(path: string, host: string | undefined): ConfigLine[] {
  const name = host?.replace(/^www\./, "") ?? "example.com";
  return [
    {
      where: "the top of your Worker's wrangler.toml",
      line: `main = ${JSON.stringify(path)}`,
      note: "If it has a main, keep that, and call robotspec/guard there.",
    },
    {
      where: "the same place, if the Worker stands in front of another host",
      line: `routes = [${[name, `www.${name}`].map((each) => `"${each}/*"`).join(", ")}]`,
      note: "List each name that your site has, and no other. Do not use a Custom Domain, which gives error 522 here.",
    },
    ...['binding = "ASSETS"', "run_worker_first = true"].map((line) => ({
      where: "its [assets] table, if the Worker holds the site's files",
      line,
    })),
  ];
}

async function placement(path: string, project: ProjectFiles): Promise<ModulePlacement> {
  if (PAGES_WORKER.test(path)) return pagesWorkerPlacement(path, project);
  const conflict =
    (await project.publishedConflict(path, "functions/_middleware.js")) ??
    (await project.siblingConflict(path));
  if (conflict !== undefined) return { conflict };
  if (MIDDLEWARE.test(path) && (await project.mayBeRoot(dirname(dirname(path))))) {
    const published = project.robotsFolder;
    const worker = published && (await project.find([join(published, "_worker.js")]));
    if (!worker) return {};
    return {
      warning: `Pages will never run this file, since ${project.shown(worker)} switches all functions off. Call robotspec/guard there.`,
    };
  }
  const callers = project
    .rootsAround(path)
    .flatMap((root) => scriptsNamed(join(root, "functions/_middleware")));
  const mayBeMain = /\.m?[jt]s$/.test(path) && !MEANT_FOR_PAGES.test(project.shown(path));
  if (mayBeMain || (await project.isNamedIn(callers, path))) return {};
  return {
    warning:
      "Cloudflare will not run this file for the whole site, unless your middleware calls it. Write it to functions/_middleware.js, or for a Worker to robotspec.js.",
  };
}

async function pagesWorkerPlacement(path: string, project: ProjectFiles): Promise<ModulePlacement> {
  const functions = project
    .rootsAround(path)
    .map((root) => join(root, "functions"))
    .find((folder) => project.isFolder(folder));
  if (functions !== undefined)
    return {
      conflict: `Pages would run it in place of everything in ${project.shown(functions)}/, a login check too. Write it to functions/_middleware.js.`,
    };
  const { robotsFolder, folder } = project;
  if (dirname(path) !== folder || robotsFolder === undefined || robotsFolder === folder) return {};
  return {
    warning: `Pages will never run this file, since it looks for ${basename(path)} only in the deployed folder. Write it to functions/_middleware.js.`,
  };
}
