// One worker of a fleet on BullMQ and Redis. Start any number of them, on any machines. Each one
// adds its URLs to the queue, and works until the queue is empty.
// Usage: REDIS_URL=redis://localhost:6379 node examples/fleet.js [URL...]
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { createKeyv } from "@keyv/redis";
import { DelayedError, Queue, Worker } from "bullmq";
import { createClient } from "robotspec/client";

// A real crawler would use an HTML parser.
const LINK = /<a\s[^>]*?href=["']([^"']*)/gi;
const MAX_DEPTH = 10;
const GIVE_UP_MS = 24 * 60 * 60 * 1000;

const { ALLOW_PRIVATE, REDIS_URL = "redis://localhost:6379" } = process.env;
const store = createKeyv(REDIS_URL);
const client = createClient({
  agent: "ExampleBot/1.0",
  // To try it on your own machine, set ALLOW_PRIVATE=localhost.
  allowPrivate: ALLOW_PRIVATE?.split(","),
  store,
  onStoreError: (error) => console.error(`Redis failed, so this worker paces itself: ${error}`),
});

const connection = { url: REDIS_URL };
const queue = new Queue("pages", { connection, defaultJobOptions: { attempts: 3 } });
for (const url of process.argv.slice(2)) await enqueue(new URL(url), 0);

// If a worker dies, its jobs and its turns are both free again after about five seconds.
const timing = { lockDuration: 5000, stalledInterval: 2000 };
const worker = new Worker("pages", crawl, { connection, concurrency: 50, ...timing });
worker.on("failed", (job, error) => console.log(`fail ${job?.data.url}: ${error.message}`));

while ((await queue.getJobCountByTypes("waiting", "delayed", "active")) > 0) await sleep(500);
await Promise.all([worker.close(), queue.close()]);
await store.disconnect();

/** BullMQ ignores a job whose id it has seen, so each URL is fetched once. */
function enqueue({ href }, depth) {
  const url = href.split("#")[0];
  const jobId = createHash("sha256").update(url).digest("hex");
  return queue.add("page", { url, depth }, { jobId });
}

async function crawl(job, token) {
  const { url, depth } = job.data;
  let retryAt;
  try {
    const turn = await client.tryTurn(url);
    if (turn.granted) return await handle(await turn.fetch(), depth);
    retryAt = turn.retryAt;
  } catch (error) {
    if (["disallowed", "private"].includes(error.code))
      return console.log(`skip ${url}: ${error.code}`);
    if (error.code !== "later") throw error;
    retryAt = error.retryAt;
  }
  if (retryAt > job.timestamp + GIVE_UP_MS) return console.log(`skip ${url}: later`);
  // No worker waits for a turn. The jitter keeps a site's jobs from all coming back at once.
  await job.moveToDelayed(retryAt + Math.random() * 50 * job.attemptsStarted, token);
  throw new DelayedError();
}

async function handle(response, depth) {
  const { url, status, headers } = response;
  const { nofollow } = await client.pageRules(response);
  const text = await response.text();
  // The client has paused the site for the whole fleet, so BullMQ's retry waits as the site asked.
  if (status === 429 || status >= 500) throw new Error(`HTTP ${status}`);
  // A redirect's target needs a check and a turn of its own, so it becomes a job too.
  const location = status >= 300 && status < 400 ? headers.get("location") : null;
  const links = location ? [location] : Array.from(text.matchAll(LINK), ([, link]) => link);
  for (const link of depth < MAX_DEPTH && (location || !nofollow) ? links : []) {
    const target = URL.parse(link, url);
    if (target !== null && siteOf(target) === siteOf(new URL(url)))
      await enqueue(target, depth + 1);
  }
  console.log(`${status} ${url}`);
}

function siteOf({ host }) {
  return host.replace(/^www\./, "");
}
