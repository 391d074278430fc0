import { RobotsFile } from "../../src/engine/verdicts/robots-file.js";
import { editAccess } from "../../src/jobs/edit/access.js";
import { editFile } from "../../src/jobs/edit/edit.js";
import { expectationOf } from "../../src/jobs/edit/request.js";
import { requestIn } from "../../src/jobs/policy/read-tables.js";

/** A file whose lines are divided by bars. */
export const fileOf = (text) => new RobotsFile(`${text.replace(/ ?\| ?/g, "\n")}\n`);

/** As the library's `edit`, but it also writes the odd patterns that no front end takes. */
export function editUnchecked(text, claims) {
  const expectations = claims.map((claim) => ({
    ...expectationOf(requestIn(claim, "The claim")),
    mistake: undefined,
  }));
  const { file } = editFile(new RobotsFile(text), expectations);
  return { text: file.text, changed: file.text !== text };
}

/** `block` or `allow`, for one selector or a list. */
export const ask = (file, access, bots, ...matching) =>
  editAccess(file, { access, audience: { selectors: [bots].flat(), except: [] }, matching });

/** The crawlers that an edit's notes of one kind are about. */
export const told = ({ notes }, kind) =>
  notes.filter((note) => note.kind === kind).flatMap(({ crawlers }) => crawlers);
