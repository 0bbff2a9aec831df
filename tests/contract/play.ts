// Play through a generated SDK: node play.js http://127.0.0.1:8000
import createClient from "openapi-fetch";
import type { components, paths } from "./noughts.js";

type Game = components["schemas"]["Game"];
type Problem = components["schemas"]["Problem"];
type Client = ReturnType<typeof createClient<paths>>;

const baseUrl = process.argv[2];

async function answer<T>(request: Promise<{ data?: T; error?: Problem }>): Promise<T> {
  const { data, error } = await request;
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

async function guest(): Promise<Client> {
  const { token } = await answer(createClient<paths>({ baseUrl }).POST("/api/v1/players"));
  return createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });
}

/** Follows the coach's hints until the round ends. One loop serves every mode. */
async function playOut(me: Client, game: Game): Promise<Game> {
  while (game.ending === null) {
    const { id, board, version } = game;
    if (game.legal_squares.length > 0) {
      const { hint } = await answer(me.GET("/api/v1/positions/{board}", { params: { path: { board } } }));
      const body = { square: hint!.square, version };
      game = await answer(me.POST("/api/v1/games/{id}/moves", { params: { path: { id } }, body }));
    } else {
      const params = { path: { id }, query: { after: version } };
      game = await answer(me.GET("/api/v1/games/{id}/wait", { params }));
    }
  }
  return game;
}

/** Waits for the feed's next answer and applies it. Returns the cursor to ask with next. */
async function follow(me: Client, games: Map<string, Game>, after: string): Promise<string> {
  const changes = await answer(me.GET("/api/v1/changes", { params: { query: { after } } }));
  if (changes.reset) games.clear();
  for (const game of changes.games) games.set(game.id, game);
  for (const { id } of changes.removed) games.delete(id);
  return changes.cursor;
}

const [me, friend] = [await guest(), await guest()];

const header = { "Idempotency-Key": crypto.randomUUID() };
const game = await answer(me.POST("/api/v1/games", { params: { header }, body: { difficulty: "master" } }));
console.log("Computer:", (await playOut(me, game)).message);

const late = { params: { path: { id: game.id } }, body: { square: 0, version: 0 } };
const { error } = await me.POST("/api/v1/games/{id}/moves", late);
if (error?.game) console.log(`Refused: ${error.status} ${error.code} at version ${error.game.version}`);

const hosted = await answer(me.POST("/api/v1/games", { body: { mode: "remote" } }));
const joined = await answer(friend.POST("/api/v1/games/join", { body: { invite: hosted.remote!.invite! } }));
const [mine] = await Promise.all([playOut(me, hosted), playOut(friend, joined)]);
console.log("Friend:", mine.message);

const spare = await answer(me.POST("/api/v1/games", { body: { mode: "remote" } }));
const homeScreen = new Map<string, Game>();
const cursor = await follow(me, homeScreen, "");
console.log(`Feed: ${homeScreen.size} games`);
await me.DELETE("/api/v1/games/{id}", { params: { path: { id: spare.id } } });
await answer(friend.POST("/api/v1/games/{id}/restart", { params: { path: { id: mine.id } } }));
await follow(me, homeScreen, cursor);
for (const { remote } of homeScreen.values()) {
  console.log(`Feed: ${remote!.last_change!.type} by ${remote!.last_change!.by}`);
}

const inbox = await answer(me.GET("/api/v1/inbox"));
console.log(`Inbox: ${inbox.games.length} offer of a rematch`);
await answer(me.POST("/api/v1/games/{id}/cancel-rematch", { params: { path: { id: inbox.games[0].id } } }));

const scores = await answer(me.GET("/api/v1/scores"));
console.log(`Played: ${scores.played} Draws: ${scores.draws}`);
