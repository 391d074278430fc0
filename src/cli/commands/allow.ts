import { editCommand } from "../editing.js";
import { flag } from "../options.js";

export default editCommand(
  "allow",
  "edit a robots.txt to let crawlers in, and change nothing else",
  "all that * may fetch",
  { openAll: flag("also open what * closes inside the pattern") },
  ["public/robots.txt -c ai-search", "public/robots.txt -b GPTBot -m /docs/ --dry-run"],
);
