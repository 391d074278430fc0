import { expect } from "vitest";
import { staleCatalogueNotice } from "../../src/engine/crawlers/wording.js";
import { SUMMARY_FORMATS } from "../../src/report/summary/index.js";
import { unwrapped } from "./cli.js";

const STALE = staleCatalogueNotice(new Date("2999-01-01"));

export const screenOf = (site, notices = []) =>
  SUMMARY_FORMATS.text({ sites: [site], notices }, {});

export function expectOneScreen(site) {
  for (const notices of [[], [STALE]]) {
    const screen = screenOf(site, notices);
    const lines = screen.trimEnd().split("\n");
    expect(lines.length, screen).toBeLessThanOrEqual(24);
    expect(lines.filter((line) => line.length > 80)).toEqual([]);
    for (const text of notices) expect(unwrapped(screen)).toContain(text);
  }
}
