// Does through a generated SDK what the guides tell an app to do. `streak.ts` is from
// docs/apps/players.md.
import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { components, paths } from "./noughts.js";
import { syncStreak } from "./streak.js";

const baseUrl = process.argv[2];
const anyone = createClient<paths>({ baseUrl });
const signedIn = (token: string) =>
  createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });
const guest = async () => signedIn((await anyone.POST("/api/v1/players")).data!.token);

function ok<T>(answer: { data?: T; error?: unknown }): T {
  assert.equal(answer.error, undefined);
  return answer.data!;
}

// Every word of an answer can be sent back.
const phone = await guest();
const { results: variants } = ok(await anyone.GET("/api/v1/variants"));
const { name: variant, difficulties } = variants[1];
const body = { variant, difficulty: difficulties[0].name };
const game = ok(await phone.POST("/api/v1/games", { body }));
ok(await phone.POST("/api/v1/games/{id}/resign", { params: { path: { id: game.id } } }));
ok(await phone.GET("/api/v1/games", { params: { query: { mode: game.mode, variant } } }));
ok(await phone.GET("/api/v1/leaderboards/{variant}", { params: { path: { variant } } }));
const path = { variant, date: "2027-01-01" };
ok(await anyone.GET("/api/v1/puzzles/{variant}/{date}", { params: { path } }));
const [{ opponent }] = ok(await phone.GET("/api/v1/scores")).by_opponent;
ok(await phone.POST("/api/v1/scores/reset", { body: { opponent } }));

const stranger = await guest();
ok(await stranger.POST("/api/v1/games/match", { body: { variant, turn_seconds: 4321 } }));
const queues = ok(await phone.GET("/api/v1/searches")).results;
const queue = queues.find((one) => one.turn_seconds === 4321)!;
const wanted = { variant: queue.variant, turn_seconds: queue.turn_seconds };
assert.equal(ok(await phone.POST("/api/v1/games/match", { body: wanted })).status, "in_progress");

export function pushTokensIn(event: components["schemas"]["WebhookEvent"]): string[] {
  return event.data.devices.map((device) => device.push_token);
}

// Two devices keep one streak.
const { code } = ok(await phone.POST("/api/v1/link-codes"));
const tablet = signedIn(ok(await anyone.POST("/api/v1/tokens", { body: { link_code: code } })).token);
const day = (number: number) => `2027-01-${number}`;
assert.equal(await syncStreak(phone, [], day(10)), 0);
assert.deepEqual(ok(await phone.GET("/api/v1/players/me/data")).results, []);
await assert.rejects(syncStreak(phone, ["31/01/2027"], day(10)), /YYYY-MM-DD/);
await Promise.all(
  [10, 11, 12, 14, 25].map((n) => syncStreak(n % 2 ? phone : tablet, [day(n)], day(n))),
);
assert.equal(await syncStreak(phone, [], day(14)), 1);
assert.equal(await syncStreak(tablet, [day(13), day(13)], day(14)), 5);
assert.equal(await syncStreak(phone, [], day(15)), 5);
assert.equal(await syncStreak(phone, [], day(16)), 0);

const params = { path: { id: "current" } };
const device = ok(await tablet.PATCH("/api/v1/tokens/{id}", { params, body: { label: "Tablet" } }));
ok(await tablet.DELETE("/api/v1/tokens/{id}", { params }));
console.log(`${device.label} is signed out`);
