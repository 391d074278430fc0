// Judges the addresses of what a page loads, of its icon and of its preview images. None of them is requested.

import type { Crawler } from "../../../engine/crawlers/crawler.js";
import type { Diagnostic } from "../../../engine/diagnostics/diagnostic.js";
import { Unread } from "../../../web/http/unread.js";
import { USUAL_ICON } from "../../lint/rules/needed-files.js";
import { deniedBy, type Findings, unreadAside } from "../findings.js";
import type { LiveSite } from "../live-site.js";
import { type Audiences, notStopped, OriginRules } from "../origin-rules.js";
import type { ResourceKind } from "./markup.js";
import { denialsOnTheWay, type ReadPage } from "./read-page.js";
import { isHomePage } from "./sample.js";

const RESOURCE_KINDS: readonly ResourceKind[] = ["stylesheet", "script", "image"];

const PREVIEW_BLOCKED: Diagnostic = {
  code: "preview-image-blocked",
  severity: "warning",
  message:
    "A page names this as its preview image, but robots.txt disallows it, so shared links show no picture. Allow it.",
};

export async function checkResources(
  site: LiveSite,
  page: ReadPage,
  audiences: Audiences,
  findings: Findings,
): Promise<void> {
  const landing = page.hops.at(-1)!;
  const found = { foundIn: landing.href };
  // A crawler that may not fetch the page never asks for its files.
  const reaching = async (crawlers: readonly Crawler[]): Promise<Crawler[]> =>
    notStopped(crawlers, (await denialsOnTheWay(site, page, crawlers)).denials);

  async function judge(
    urls: URL[],
    crawlers: readonly Crawler[],
    subject: string,
    whenBlocked: Diagnostic,
  ): Promise<void> {
    for (const url of crawlers.length === 0 ? [] : urls) {
      const originRules = await site.originRules(url);
      const problems =
        originRules instanceof Unread
          ? [unreadAside(subject, originRules, "host-unreachable")]
          : originRules.denials(url, crawlers).map((denial) => deniedBy(denial, whenBlocked));
      for (const problem of problems) findings.add(problem, url.href, found);
    }
  }

  const renderers = await reaching(audiences.resource);
  for (const kind of RESOURCE_KINDS)
    await judge(
      page.markup.urls(kind, landing),
      renderers,
      "This file, which a page loads,",
      blocked(kind),
    );

  // Google takes the icon from the home page, which the image crawler itself need not reach.
  if (isHomePage(page.hops[0]!) && (await reaching(audiences.page)).length > 0) {
    const icons = page.markup.names("icon")
      ? page.markup.urls("icon", landing)
      : [new URL(USUAL_ICON, landing)];
    const hasOpenIcon = icons.some((url) => {
      const originRules = site.rulesAtHand(url);
      return (
        originRules instanceof OriginRules && originRules.denials(url, audiences.icon).length === 0
      );
    });
    await judge(icons, audiences.icon, "This icon", iconBlocked(hasOpenIcon));
  }

  // twitter:image is for the crawler of that name, which falls back to og:image as the others do.
  const previewers = await reaching(audiences.preview);
  const [general, special] = [
    page.markup.urls("og", landing),
    page.markup.urls("twitter", landing),
  ];
  const usesSpecial = ({ name }: Crawler): boolean => special.length > 0 && /^twitter/i.test(name);
  for (const url of new Map([...general, ...special].map((each) => [each.href, each])).values()) {
    const crawlers = previewers.filter((crawler) =>
      (usesSpecial(crawler) ? special : general).some(({ href }) => href === url.href),
    );
    await judge([url], crawlers, "This preview image", PREVIEW_BLOCKED);
  }
}

function blocked(kind: ResourceKind): Diagnostic {
  return {
    code: "resource-blocked",
    severity: "warning",
    message: `A page loads this ${kind}, but robots.txt disallows it, so Google does not see the page as visitors do. Allow it.`,
  };
}

function iconBlocked(hasOpenIcon: boolean): Diagnostic {
  const effect = hasOpenIcon
    ? "Google has to use one of the others"
    : "search results show no icon";
  return {
    code: "icon-blocked",
    severity: hasOpenIcon ? "info" : "warning",
    message: `robots.txt disallows this icon of the home page, so ${effect}. Allow it.`,
  };
}
