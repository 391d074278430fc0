import { apache } from "./apache.js";
import { caddy } from "./caddy.js";
import { cloudflare } from "./cloudflare.js";
import { netlify } from "./netlify.js";
import { nginx } from "./nginx.js";
import { vercel } from "./vercel.js";

export const TARGETS = { nginx, caddy, apache, cloudflare, netlify, vercel };
export type TargetName = keyof typeof TARGETS;
export const TARGET_NAMES = Object.keys(TARGETS) as TargetName[];
