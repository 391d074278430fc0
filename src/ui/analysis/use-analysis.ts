import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Origin } from "../../engine/verdicts/parsed-file.js";
import type { Draft } from "../editor/editor.js";
import type { AnswerOf, InputOf, JobName, JobReply, Snapshot } from "./jobs.js";
import { Runner } from "./runner.js";
import type { Question } from "./verdicts.js";

type Job<Answer> = JobReply<Answer> & {
  /** True while the reply, if there is one, is to an earlier input. */
  pending: boolean;
};

export type Analysis = {
  [Name in "verdicts" | "summary" | "findings" | "diff" | "impact"]: Job<AnswerOf<Name>>;
};

/** The site's HTTP status decides the verdicts only until the text is edited. */
export function snapshotOf(origin: Origin, original: Draft, { text }: Draft): Snapshot {
  const { label, outcome, detail, refused } = origin;
  return text === original.text ? { label, outcome, detail, refused, text } : { label, text };
}

/** The jobs run side by side, so that a slow proof never holds up the table. */
export function useAnalysis(
  origin: Origin,
  original: Draft,
  draft: Draft,
  question: Question,
): Analysis {
  const { urls, host, columns } = question;
  const pair = useMemo(
    () => ({
      before: snapshotOf(origin, original, original),
      after: snapshotOf(origin, original, draft),
    }),
    [origin, original, draft],
  );
  const asked = useMemo(() => ({ ...question, file: pair.after }), [question, pair]);
  const listed = useMemo(() => ({ ...pair, urls, host, columns }), [pair, urls, host, columns]);
  const edited = draft.text !== original.text;
  return {
    verdicts: useJob("verdicts", asked),
    summary: useJob("summary", pair.after),
    findings: useJob("findings", pair.after),
    diff: useJob("diff", edited ? pair : null),
    impact: useJob("impact", edited && urls !== "" ? listed : null),
  };
}

/** A worker that lives as long as the component does. It starts with the first question. */
export function useRunner<Name extends JobName>(name: Name): Runner<Name> {
  const runner = useMemo(() => new Runner(name), [name]);
  useEffect(() => () => runner.stop(), [runner]);
  return runner;
}

/** Keeps a job's answer up to date with its input, which is compared by identity. Null asks nothing. */
function useJob<Name extends JobName>(
  name: Name,
  input: InputOf<Name> | null,
): Job<AnswerOf<Name>> {
  const runner = useRunner(name);
  const [last, setLast] = useState<{ input: InputOf<Name>; reply: JobReply<AnswerOf<Name>> }>();
  useLayoutEffect(() => {
    if (input === null) setLast(undefined);
    else runner.ask(input, (reply) => setLast({ input, reply }));
  }, [runner, input]);
  return input === null ? { pending: false } : { ...last?.reply, pending: last?.input !== input };
}
