// The parts of a file that a plugin or a host writes, between two comments of its own.

import type { RobotsDocument } from "./document.js";

export type GeneratedSection = {
  /** The numbers of the two comment lines. */
  start: number;
  end: number;
  owner: string;
  /** Where the lines can be changed for good. It follows "Make the change". */
  where: string;
  /** The generator usually makes the whole file, and not only this section. */
  makesFile?: true;
};

export const CLOUDFLARE = "Cloudflare";

/** Each by the words that follow START or BEGIN. */
const GENERATORS: [RegExp, Omit<GeneratedSection, "start" | "end">][] = [
  [
    /^yoast block/i,
    {
      owner: "Yoast SEO",
      where: "in WordPress, under Yoast SEO > Tools > File editor",
      makesFile: true,
    },
  ],
  [
    /^nuxt-(?:simple-)?robots/i,
    { owner: "Nuxt Robots", where: 'under "robots" in nuxt.config', makesFile: true },
  ],
  [
    /^cloudflare managed content/i,
    {
      owner: CLOUDFLARE,
      where: 'in its dashboard, under "Managed robots.txt" in Security Settings',
    },
  ],
  [
    /^cloudflare bot preference sync/i,
    {
      owner: CLOUDFLARE,
      where:
        'in its dashboard, where "Bot Preference Sync" writes your AI bot policy into the file',
    },
  ],
  [/^dark visitors block/i, { owner: "Dark Visitors", where: "in that plugin's settings" }],
  [/^ai scrape protect/i, { owner: "AI Scrape Protect", where: "in that plugin's settings" }],
  // Owners mark their own sections in the same way, so any other must say that it is generated.
  [
    /generated|managed|plugin|do not (?:edit|modify)/i,
    { owner: "A generator", where: "in the program that writes them" },
  ],
];

const MARKER = /^[\s#*=-]*(start|begin|end)\b[\s:]*(.*)/i;

export function generatedSections({ lines }: RobotsDocument): GeneratedSection[] {
  const sections: GeneratedSection[] = [];
  let open: Omit<GeneratedSection, "end"> | undefined;
  for (const { form, comment, number } of lines) {
    const [, word, name = ""] = (form === "blank" && MARKER.exec(comment ?? "")) || [];
    const generator = GENERATORS.find(([sign]) => sign.test(name))?.[1];
    if (generator === undefined) continue;
    if (word!.toLowerCase() !== "end") open ??= { ...generator, start: number };
    else if (open?.owner === generator.owner) {
      sections.push({ ...open, end: number });
      open = undefined;
    }
  }
  return sections;
}
