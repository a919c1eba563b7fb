// Long work runs as a job. Its id is kept, so it outlasts a change of tab or a reload.

import { forgetRefusals } from "./answers.js";
import { asProblem, send } from "./api.js";
import { button } from "./controls.js";
import { h, refresh } from "./dom.js";
import { keep, recall } from "./storage.js";
import { describeProblem } from "./wording.js";

const POLL_MS = 700;
const LASTING_FAULTS = ["not_found", "job_failed", "internal_error"];
const jobs = new Map(); // by purpose: each has one at most

const itemFor = (purpose) => `oddsmith-job-${purpose}`;
const isCurrent = (job) => jobs.get(job.purpose) === job;
const remove = (id) => send(`/v1/jobs/${id}`, undefined, { method: "DELETE" }).catch(() => {});

function latestFor(purpose) {
  if (!jobs.has(purpose)) {
    const kept = JSON.parse(recall(itemFor(purpose)) || "null");
    jobs.set(purpose, kept);
    if (kept) follow(kept);
  }
  return jobs.get(purpose);
}

/** Returns {progress, reply, problem, isDone}, if the purpose's job was started for that `key`. */
export function jobFor(purpose, key) {
  const job = latestFor(purpose);
  return job?.key === key ? job : null;
}

export async function startJob(purpose, key, path, body) {
  stopJob(purpose);
  const job = { purpose, key, inLines: body instanceof FormData };
  jobs.set(purpose, job);
  try {
    job.id = (await send(path, body, { headers: { Prefer: "respond-async" } })).id;
    if (!isCurrent(job)) return remove(job.id);
    keep(itemFor(purpose), JSON.stringify(job));
    return follow(job);
  } catch (error) {
    job.problem = asProblem(error);
    return refresh();
  }
}

export function stopJob(purpose) {
  const id = latestFor(purpose)?.id;
  jobs.set(purpose, null);
  keep(itemFor(purpose), "");
  if (id) remove(id);
  refresh();
}

async function follow(job) {
  try {
    const { status, progress } = await send(`/v1/jobs/${job.id}`);
    Object.assign(job, { status, progress, stall: null });
    if (!["queued", "running"].includes(status)) {
      const reply = await send(`/v1/jobs/${job.id}/result`, undefined, { inLines: job.inLines });
      Object.assign(job, { reply, isDone: true });
      forgetRefusals();
    }
  } catch (error) {
    const problem = asProblem(error);
    job[LASTING_FAULTS.includes(problem.code) || problem.errors.length ? "problem" : "stall"] = problem;
  }
  refresh();
  if (!job.isDone && !job.problem) setTimeout(() => isCurrent(job) && follow(job), POLL_MS);
}

/** For a job that is not done. `doing` says what it does, as in "Solving". */
export function jobProgress(job, doing, stop) {
  const { problem, stall, status, progress } = job;
  const state = { queued: "Waiting for its turn…", running: `${doing}…` }[status] ?? "Sending…";
  const fault = problem ?? stall;
  return h(
    "div",
    { class: "tools job" },
    !problem && h("progress", { max: progress?.total ?? 1, value: progress?.done ?? 0, "aria-label": doing }),
    h("span", { role: "status", class: fault ? "warning" : null }, fault ? describeProblem({ problem: fault }) : state),
    button(problem ? "Dismiss" : "Stop", stop),
  );
}
