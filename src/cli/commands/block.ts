import { editCommand } from "../editing.js";
import { flag } from "../options.js";

export default editCommand(
  "deny",
  "edit a robots.txt to keep crawlers out, and change nothing else",
  "the whole site",
  { keepExceptions: flag("keep the Allow lines of a banned crawler that -b names, as -c does") },
  [
    "public/robots.txt -c ai-training",
    "public/robots.txt -b '*' -m /account/ --except '/account/help$'",
    "public/robots.txt -b '*' --parameter sort --logs access.log --dry-run",
    "https://example.com -b Bytespider -o robots.txt",
  ],
);
