import { basename, dirname, join } from "pathe";
import { type ModulePlacement, type ProjectFiles, scriptsNamed } from "../placement.js";
import { edgeTarget } from "./edge.js";
import type { Target } from "./target.js";

export const vercel: Target = edgeTarget({
  title: "Vercel",
  // On Node, `vercel dev` sends visitors an empty page for `undefined`. Its `next()` sets this header.
  exports: `// Vercel gives a context, and is told to go on. Your own middleware can call this without one.
export default (request, context) =>
  refusal(request) ?? (context && new Response(null, { headers: { "x-middleware-next": "1" } }));`,
  placement,
  advice: [
    "Vercel runs it as middleware.js, at the root of the project. If your own middleware calls it, nothing is refused outside that one's matcher.",
    "Every request counts as an invocation, cached pages and static files too. Past the free plan's allowance, Vercel may pause your sites.",
  ],
});

/** Where a project's middleware must lie, and the names that it may have. */
type MiddlewareLocation = { root: string; folder: string; stems: string[] };

async function placement(path: string, project: ProjectFiles): Promise<ModulePlacement> {
  const published = await project.publishedConflict(path, "middleware.js");
  if (published !== undefined) return { conflict: published };
  const locations: MiddlewareLocation[] = [];
  for (const root of project.rootsAround(path))
    if (await project.mayBeRoot(root)) locations.push(await locationIn(root, project));

  const stem = basename(path).replace(/\.[jt]s$/, "");
  const own = locations.find(
    ({ folder, stems }) => folder === dirname(path) && stems.includes(stem),
  );
  const conflict = await project.siblingConflict(path, own?.stems);
  if (conflict !== undefined) return { conflict };

  const callers = locations.flatMap(({ root, folder, stems }) => [
    join(root, "vercel.json"),
    ...stems.flatMap((each) => scriptsNamed(join(folder, each))),
  ]);
  if (own !== undefined || (await project.isNamedIn(callers, path))) return {};
  const usual = project.shown(join(locations[0]!.folder, "middleware.js"));
  return {
    warning: `Vercel will never run this file, unless your middleware imports it. If you have none, write it to ${usual}.`,
  };
}

/** Next.js looks beside its `app` or `pages` folder, and also under the name `proxy`. */
async function locationIn(root: string, project: ProjectFiles): Promise<MiddlewareLocation> {
  const isNext =
    /"next"\s*:/.test(await project.text(join(root, "package.json"))) ||
    (await project.find(scriptsNamed(join(root, "next.config")))) !== undefined;
  if (!isNext) return { root, folder: root, stems: ["middleware"] };
  const hasRoutes = (folder: string): boolean =>
    ["app", "pages"].some((name) => project.isFolder(join(folder, name)));
  const src = join(root, "src");
  return {
    root,
    folder: !hasRoutes(root) && hasRoutes(src) ? src : root,
    stems: ["middleware", "proxy"],
  };
}
