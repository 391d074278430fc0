import { join } from "pathe";
import { type ModulePlacement, type ProjectFiles, pathBelow } from "../placement.js";
import { edgeTarget } from "./edge.js";
import type { Target } from "./target.js";

const USUAL_FOLDER = "netlify/edge-functions";
const OTHER_FOLDER = /^[ \t]*(?:build\.)?edge_functions[ \t]*=[ \t]*["']([^"'\n]+)["']/m;
/** How a function's path looks from that folder. */
const FUNCTION = /^(?:[^/]+|[^/]+\/index|([^/]+)\/\1)\.(?:m?[jt]s|[jt]sx)$/;

export const netlify: Target = edgeTarget({
  title: "Netlify",
  exports: `export default refusal;
export const config = { path: "/*", onError: "bypass" };`,
  placement,
  advice: [
    "Netlify runs it unless Split Testing is on. A framework's own edge function runs first, and a page that it answers is never refused: call robotspec/guard in the framework then.",
    "Every request counts as an invocation, cached pages and static files too. Past the free plan's allowance, Netlify pauses your sites.",
  ],
});

async function placement(path: string, project: ProjectFiles): Promise<ModulePlacement> {
  const conflict =
    (await project.publishedConflict(path, `${USUAL_FOLDER}/robotspec.js`)) ??
    (await project.siblingConflict(path));
  if (conflict !== undefined) return { conflict };
  const folderIn = async (root: string): Promise<string> =>
    join(
      root,
      OTHER_FOLDER.exec(await project.text(join(root, "netlify.toml")))?.[1] ?? USUAL_FOLDER,
    );
  const [aboveUsualFolder] = path.split(`/${USUAL_FOLDER}/`);
  for (const root of [aboveUsualFolder!, ...project.rootsAround(path)])
    if (
      FUNCTION.test(pathBelow(await folderIn(root), path) ?? "") &&
      (await project.mayBeRoot(root))
    )
      return {};
  const usual = project.shown(join(await folderIn(project.folder), "robotspec.js"));
  return {
    warning: `Netlify will never run this file, since it is no script in the folder of edge functions. Write it to ${usual}.`,
  };
}
