// What the whole page knows: the profile, the models' state, and the events that the server pushes.
import { api, headers, listen } from "./net.js";

export const session = { profile: null, status: null, sample: false, today: "" };

/** Server events by type (`changed`, `progress`, `reset`...), `status`, and `answer` for each update of an answer. */
export const bus = new EventTarget();
export const emit = (type, detail) => bus.dispatchEvent(new CustomEvent(type, { detail }));
export const on = (type, handle, signal) => bus.addEventListener(type, (event) => handle(event.detail), { signal });

const pause = (ms) => new Promise((done) => setTimeout(done, ms));

export async function loadProfile() {
  const { profile, now } = await api.get("/api/profile");
  Object.assign(session, { profile, today: now.slice(0, 10) });
}

export async function saveProfile(changes) {
  session.profile = (await api.patch("/api/profile", changes)).profile;
}

let statusTimer;
export async function loadStatus() {
  session.status = await api.get("/api/status");
  emit("status", session.status);
  clearTimeout(statusTimer);
  const loading = Object.values(session.status.models).some((model) => model.state === "loading");
  statusTimer = setTimeout(() => loadStatus().catch(() => {}), loading ? 700 : 30_000);
}

export function useSample(wanted) {
  sessionStorage.setItem("sample", wanted ? "yes" : "");
  location.reload();
}

/** A hidden tab keeps listening, for reminders. After a gap, every view loads again. */
async function follow() {
  for (let first = true; ; first = false) {
    try {
      for await (const { data } of listen("/api/events")) {
        const missed = data.type === "reset" || (data.type === "hello" && !first);
        if (missed || data.subjects?.includes("profile")) await loadProfile();
        emit(data.type, data);
        if (missed) emit("changed", { all: true, subjects: [] });
      }
    } catch {
      // The server is away; the next round reconnects.
    }
    await pause(2000);
  }
}

export async function connect() {
  session.sample = Boolean(sessionStorage.getItem("sample"));
  if (session.sample) headers["X-LifeOS-Workspace"] = "sample";
  await Promise.all([loadProfile(), loadStatus()]);
  follow();
}
