// What must be known to replace a block of 0.3.0 or 0.4.0 with nothing lost. These forms never change.

import { identify } from "../../engine/crawlers/user-agent.js";

const VARIABLE =
  /\w+_(?:sender|list|url\d|served|verdict|target|saved|restored|checked|crawler|reason|error|cache|id|now)\b/
    .source;

/** Those blocks have no checksum, so only its form shows that a line is not the owner's. */
const OLD_LINES = [
  /^(?:#|\/\/) (?:Refuses \S+ \(|SHA-256 of|@ts-nocheck|Each (?:line|round|step) |No cache may|Outside \.htaccess|Whether everyone)/,
  /^# (?:The (?:header,|list of|path and|rules of|reason for|first look-up|look-ups|sections ask)|the header, and)/,
  /^(?:#|\/\/) (?:A password prompt|Caddy works|nginx would let|Pages calls|Vercel gives)/,
  /^(?:[\]}][\],;]*|<\/(?:If|ElseIf|IfModule)>)$/,
  // nginx and Caddy
  new RegExp(`^(?:map|vars|@\\w+ expression|add_header Cache-Control) .*[$@{]${VARIABLE}`),
  /^map "\$http_user_agent\\n|^log_format "robotspec: /,
  /^"~.*" (?:"(?:|yes|no|refused|list\d+|\/?\$[\w${}/]+)"|\$\w+_checked);?$/,
  /^(?:default ""|defer|@\w+ vars \w+ yes|(?:header|handle) @\w+ \{|-(?:Cloudflare-)?CDN-Cache-Control|-Surrogate-Control)$/,
  /^(?:header (?:@\w+ )?)?(?:Cache-Control "no-store"|Content-Type "text\/plain; charset=utf-8"|Robotspec-Rules \w+)$/,
  /^(?:respond|ErrorDocument \d+|return new Response\() ?"This site's robots\.txt /,
  // Apache
  new RegExp(`^(?:SetEnvIf|SetEnvIfExpr|RewriteCond|<If) .*\\b${VARIABLE}`),
  /^<(?:Else)?If "(?:%\{THE_REQUEST\} =~ m#\^\\S|req_novary\('User-Agent'\) =~ m#|true")/,
  /^(?:<IfModule !?mod_(?:alias|headers)\.c>|Redirect \d+|Require all denied|RewriteEngine On|RewriteRule \^ - \[R=\d+,L\])$/,
  /^Header always (?:set (?:Cache-Control "no-store"|Robotspec-Rules )|unset \S+-Control$)/,
  // The modules
  /^(?:\["\w+", \[|\[\/.*"\],$|const (?:STEPS|values|text|headers|\[form,) |for \(const \[name,|values\[name\] |if \(values\.list )/,
  /\brefusal(?:\((?:context\.)?request\)|;)|^export default (?:\{|\(request, context\) =>)$|^export const config = \{ path: "\/\*", onError/,
];

/** The line comes without the spaces around it. */
export function isLineOfOldBlock(line: string): boolean {
  return OLD_LINES.some((form) => form.test(line));
}

/** 0.3.0 names the refused crawlers only in the RegExps that lead to a list. */
export function namesInOldRules(lines: readonly string[]): string[] {
  return lines
    .filter((line) => /\blist\d/.test(line))
    .flatMap((line) => /\(\?i\)\^\(\?:([\w\\/|]+)\)/.exec(line)?.[1]?.split("|") ?? [])
    .map((spelt) =>
      spelt.replace(/\\x(\w\w)/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))).trim(),
    )
    .map((name) => identify(name)?.name ?? name);
}
