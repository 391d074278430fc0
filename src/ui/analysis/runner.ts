import { InputError } from "../../engine/diagnostics/input-error.js";
import type { AnswerOf, InputOf, JobName, JobReply } from "./jobs.js";

/**
 * How long a request waits for an outdated one before that one's worker is terminated. Each new
 * request restarts the wait, since a terminated worker may keep running for seconds, and a new
 * worker for every keystroke would slow the page down.
 */
const GRACE_PERIOD_MS = 250;

const NO_WORKER = "The analysis could not run. Open this page in a recent browser.";

const workerUrl = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

type Request<Name extends JobName> = {
  input: InputOf<Name>;
  done: (reply: JobReply<AnswerOf<Name>>) => void;
};

/** Runs one job in a worker of its own. Only the latest request is answered. */
export class Runner<Name extends JobName> {
  readonly #name: Name;
  #worker: Worker | null = null;
  #running: Request<Name> | null = null;
  #waiting: Request<Name> | null = null;
  #deadline: number | undefined;

  constructor(name: Name) {
    this.#name = name;
  }

  ask(input: InputOf<Name>, done: Request<Name>["done"]): void {
    this.#waiting = { input, done };
    clearTimeout(this.#deadline);
    if (this.#running === null) this.#startWaiting();
    else this.#deadline = window.setTimeout(() => this.#abandon(), GRACE_PERIOD_MS);
  }

  stop(): void {
    this.#waiting = null;
    this.#abandon();
  }

  #startWaiting(): void {
    clearTimeout(this.#deadline);
    [this.#running, this.#waiting] = [this.#waiting, null];
    if (this.#running === null) return;
    this.#worker ??= this.#spawn();
    this.#worker.postMessage({ name: this.#name, input: this.#running.input });
  }

  #finish(reply: JobReply<AnswerOf<Name>>): void {
    const current = this.#waiting === null ? this.#running : null;
    this.#startWaiting();
    current?.done(reply);
  }

  #abandon(): void {
    this.#worker?.terminate();
    this.#worker = null;
    this.#startWaiting();
  }

  #spawn(): Worker {
    const worker = new Worker(workerUrl, { name: this.#name });
    worker.onmessage = ({ data }) => {
      if (worker === this.#worker) this.#finish(data);
    };
    worker.onerror = () => {
      if (worker !== this.#worker) return;
      worker.terminate();
      this.#worker = null;
      this.#finish({ failure: NO_WORKER });
    };
    return worker;
  }
}

/** Runs a job in a worker that ends with it. Throws an `InputError` if the job fails. */
export async function askOnce<Name extends JobName>(
  name: Name,
  input: InputOf<Name>,
): Promise<AnswerOf<Name>> {
  const runner = new Runner(name);
  const { answer, failure } = await new Promise<JobReply<AnswerOf<Name>>>((done) =>
    runner.ask(input, done),
  );
  runner.stop();
  if (failure !== undefined) throw new InputError(failure);
  return answer as AnswerOf<Name>;
}
