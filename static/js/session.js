// What the whole page knows: the profile, the models' state, and the events that the server pushes.
import { keepFiles, wipeDevice } from "./device.js";
import { serverEvents } from "./events.js";
import { api, headers } from "./net.js";

/** `offline` is true while the server is out of reach, and `ended` once a login or a visit has run out. */
export const session = { profile: null, status: null, sample: false, today: "", offline: false, ended: false };

/** Server events by type (`changed`, `progress`, `reset`...), `status`, and `answer` for each update of an answer. */
export const bus = new EventTarget();
export const emit = (type, detail) => bus.dispatchEvent(new CustomEvent(type, { detail }));
export const on = (type, handle, signal) =>
  bus.addEventListener(type, (/** @type {CustomEvent} */ event) => handle(event.detail), { signal });

const PATIENCE_MS = 3000;
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
// 502 to 504 are a proxy's way to say that it cannot reach LifeOS.
const unreachable = (error) => error.status === 0 || (error.status >= 502 && error.status <= 504);

/** When the user's day ends, by this device's clock. */
let midnight = Infinity;

/** The user's time of day, in minutes since midnight. */
export const minutesNow = () => 24 * 60 - (midnight - Date.now()) / 60_000;

export async function loadProfile() {
  const { profile, now } = await api.get("/api/profile");
  Object.assign(session, { profile, today: now.slice(0, 10) });
  midnight = Date.now() + Date.parse(`${session.today}T24:00Z`) - Date.parse(`${now.slice(0, 19)}Z`);
}

export async function saveProfile(changes, options = {}) {
  session.profile = (await api.patch("/api/profile", changes, options)).profile;
}

let statusTimer;
export async function loadStatus() {
  const before = session.status?.models.encoder.state;
  session.status = await api.get("/api/status");
  emit("status", session.status);
  // A card that was made without the encoder may have missed an injury or a food that only it can tell.
  if (before === "loading" && session.status.models.encoder.state === "ready")
    emit("changed", { all: true, subjects: [] });
  clearTimeout(statusTimer);
  const loading = Object.values(session.status.models).some((model) => model.state === "loading");
  statusTimer = setTimeout(() => loadStatus().catch(() => {}), loading ? 700 : 30_000);
}

export function useSample(wanted) {
  sessionStorage.setItem("sample", wanted ? "yes" : "");
  location.reload();
}

export async function logOut() {
  await api.post("/api/logout");
  wipeDevice();
  location.reload();
}

function setReach(changes) {
  Object.assign(session, changes);
  emit("status", session.status);
}

/** A hidden tab keeps listening, for reminders. After a gap, and on a new day, every view loads again. */
async function follow() {
  for (let gap = false; ; gap = true) {
    try {
      for await (const data of serverEvents()) {
        const missed = data.type === "reset" || (data.type === "hello" && gap) || Date.now() > midnight;
        gap = true;
        if (data.type === "reset" && !session.sample) wipeDevice();
        if (missed || data.type === "models") await loadStatus();
        if (missed || data.subjects?.includes("profile")) await loadProfile();
        if (session.offline) setReach({ offline: false });
        emit(data.type, data);
        if (missed) emit("changed", { all: true, subjects: [] });
      }
    } catch (error) {
      if (error.status === 401) return setReach({ ended: true });
      if (unreachable(error)) setReach({ offline: true });
    }
    await pause(2000);
  }
}

async function startVisit() {
  const { token } = await api.post("/api/visitor", { timezone: Intl.DateTimeFormat().resolvedOptions().timeZone });
  sessionStorage.clear();
  headers["X-LifeOS-Visitor"] = token;
  sessionStorage.setItem("visitor", token);
}

/** In a shop, a home address may refuse the connection or just never answer. Either way, show the kept list. */
async function reach(showOffline) {
  const impatient = setTimeout(showOffline, PATIENCE_MS);
  try {
    await loadStatus();
  } catch (error) {
    clearTimeout(impatient);
    if (!unreachable(error) || !(await showOffline())) throw error;
    while (await loadStatus().then(() => false, unreachable)) await pause(PATIENCE_MS);
    await loadStatus();
  }
  clearTimeout(impatient);
}

/** The key from `open.html`. It is no cookie, since a cookie would go to every other port of this computer too. */
function takeKey() {
  const given = location.hash.match(/^#key=([\w-]+)$/)?.[1];
  if (given) {
    localStorage.setItem("key", given);
    history.replaceState(null, "", "/");
  }
  const key = localStorage.getItem("key");
  if (key) headers["X-LifeOS-Browser"] = key;
}

/** `showOffline` draws what works without the server, and resolves to false if there is nothing. */
export async function connect(showOffline) {
  takeKey();
  addEventListener("storage", takeKey);
  const visitor = sessionStorage.getItem("visitor");
  if (visitor) headers["X-LifeOS-Visitor"] = visitor;
  session.sample = Boolean(sessionStorage.getItem("sample"));
  if (session.sample) headers["X-LifeOS-Workspace"] = "sample";
  try {
    await reach(showOffline);
  } catch (error) {
    if (error.status !== 401) throw error;
    await (await import("./login.js")).logIn();
    await loadStatus();
  }
  if (!session.status.demo) keepFiles();
  else if (!session.status.visitor) await startVisit();
  await loadProfile();
  follow();
}
