// Questions about a Game that more than one part of the page asks. None is a rule of play.

export const isSearch = (game) => game.status === "waiting" && game.remote.matched;

/** The round that a pairing begins. */
export const isPairing = (game) => game.status === "in_progress" && Boolean(game.remote?.rated);

export const isChallengeToYou = (game) => game.remote?.challenged_by === "opponent";

export const isChallengeFromYou = (game) => game.remote?.challenged_by === "you";

/** The code to send to a friend. A challenge has one too, but nobody needs to see it. */
export const inviteOf = (game) => (game.remote?.challenged_by ? null : game.remote?.invite);

export const isYourMove = (game) => Boolean(game.remote) && game.turn === game.you;

/** Whether you have a move to make, or an offer or a challenge to answer, in a remote game. */
export function waitsForYou(game) {
  const offeredBy = game.remote?.rematch_offered_by;
  return isYourMove(game) || isChallengeToYou(game) || (Boolean(offeredBy) && offeredBy !== game.you);
}

/** Whether the game has an ending that `before` did not show. `before` may be undefined. */
export const hasNewEnding = (before, game) => Boolean(game.ending) && (!before?.ending || before.round !== game.round);

/** The game's time is in whole seconds, and the page knows the server's only roughly, hence the margin. */
export const hasChangedSince = (game, time) => Date.parse(game.updated_at) >= time - 2500;

/** Of a Game or a Round. It is null or undefined where the opponent is no person. */
export const opponentOf = (play) => (play.remote ?? play).opponent_player;

/** For sorting: the most recently changed comes first. */
export const byLatestChange = (one, other) => other.updated_at.localeCompare(one.updated_at);

/** For sorting: the soonest deadline comes first. Then the oldest does, so that a new row moves no button. */
export function byUrgency(one, other) {
  const deadline = (game) => game.remote?.deadline ?? "never"; // Letters sort after digits.
  return deadline(one).localeCompare(deadline(other)) || one.created_at.localeCompare(other.created_at);
}
