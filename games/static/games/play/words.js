// The page's sentences for what the API reports.

import { causeOfAbort } from "./aborts.js";
import * as blocks from "./blocks.js";
import { hasNewEnding, inviteOf, isChallengeFromYou, isChallengeToYou, isSearch, opponentOf, waitsForYou } from "./facts.js";

export const SQUARES = [
  "top left", "top middle", "top right",
  "middle left", "centre", "middle right",
  "bottom left", "bottom middle", "bottom right",
];

const REASONS = {
  win: "to complete a line",
  block: "to keep you from winning",
  random: "at random",
  most_lines: "because no free square lies on more lines",
  safe_most_lines: "because no safe square lies on more lines",
  fork: "to make two threats at once",
  block_fork: "to stop you making two threats at once",
  centre: "because it was free",
  opposite_corner: "because it is opposite your corner",
  empty_corner: "because it is a free corner",
  empty_side: "because only sides were left",
  best_odds: "because it is safe and gives you the most ways to slip",
  nearby: "with no plan in mind",
  best_square: "because it looked best",
  good_square: "because it looked good",
  nearly_best: "because it looked good",
  open_lines: "because it lies on open lines",
  take_board: "to win a small board",
  force_win: "to begin a series of threats that wins",
  stop_threats: "to stop a series of threats",
  search: "after looking ahead",
};

const REFUSALS = {
  stale_version: "The game had moved on. Here it is now.",
  round_in_progress: "You have both moved now, so the round must be played out or resigned.",
  invite_used: "Somebody has used this invite already. Ask your friend for a new one.",
  opponent_left: "Your opponent has left.",
  game_over: "That round had already ended.",
  suspended: "A moderator has suspended you from playing strangers. You can still play the computer and friends.",
  too_many_matches: "You are looking for or playing five strangers already. End one of those first.",
  internal_error: "The server failed. Please try again.",
};

const TITLES = { five_by_five: "5 × 5", newell_simon: "Newell & Simon" };

export const title = (name) => TITLES[name] ?? name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

export function place(square, size) {
  return size === 3 ? SQUARES[square] : `row ${Math.floor(square / size) + 1}, column ${(square % size) + 1}`;
}

export const smallBoardOf = (square) => 3 * Math.floor(square / 27) + Math.floor((square % 9) / 3);

export const thePlace = (square, size) => (size === 3 ? `the ${place(square, size)}` : place(square, size));

const timeAfter = (milliseconds) =>
  new Date(Date.now() + milliseconds).toLocaleString([], { weekday: "long", hour: "numeric", minute: "2-digit" });

export function refusal({ code, message, errors = [], retryAfter }) {
  if (code === "too_many_aborts") {
    return `You have left too many games before they began. You can look for a stranger again after ${timeAfter(retryAfter)}.`;
  }
  if (code === "rate_limited") return `You have asked too often. You can ask again after ${timeAfter(retryAfter)}.`;
  if (errors.length) return errors.map((error) => error.detail).join(" ");
  return REFUSALS[code] ?? message;
}

export function whyNoChallenge(error) {
  if (error.code === "rate_limited") return `You cannot send them another challenge until ${timeAfter(error.retryAfter)}.`;
  if (error.code === "not_found") return "That player cannot be challenged any more.";
  if (error.code === "suspended") return "A moderator has suspended you from challenges. You can still invite a friend by code.";
  return refusal(error);
}

export const CHALLENGE_GONE = "That challenge is no longer open.";
export const LAST_GAME_GONE = "Your last game has gone.";
export const NO_SUCH_GAME = "That game has gone or is somebody else's. To join a friend, ask for a fresh invite link.";

/** Why a game has gone. `by` is "you" or "opponent", where that is known. */
export function removal(game, by) {
  if (isChallengeFromYou(game)) {
    if (by === "you") return "You withdrew your challenge.";
    if (by) return `${opponent(game)} declined your challenge.`;
    const toWhom = blocks.nameOf(opponentOf(game)) ? ` to ${opponent(game)}` : "";
    return `Your challenge${toWhom} has ended without a game.`;
  }
  if (isChallengeToYou(game)) {
    if (by === "you") return "You declined the challenge.";
    return by ? `${opponent(game)} withdrew the challenge.` : CHALLENGE_GONE;
  }
  if (by === "opponent") return `${opponent(game)} deleted the game.`;
  if (game.status !== "waiting") return by === "you" ? "You removed that game." : "Your game has been deleted.";
  if (isSearch(game)) return by === "you" ? "You stopped looking for a stranger." : "Your search for a stranger ended.";
  return by === "you" ? "You withdrew your invite." : "Your invite expired unused or was withdrawn.";
}

/** A name that stands alone, as in a table. */
export const playerName = (player) => (blocks.has(player) ? "Blocked player" : blocks.nameOf(player) || "Guest");

/** Of a Game or a Round. The isolates keep a right-to-left name from turning the sentence round. */
function opponent(play, unnamed) {
  const name = blocks.nameOf(opponentOf(play));
  if (name) return `\u2068${name}\u2069`;
  return unnamed ?? (play.difficulty ? "The computer" : "Your opponent");
}

export function headline(game) {
  if (isChallengeToYou(game)) return "You Are Challenged";
  return isChallengeFromYou(game) ? "Waiting for an Answer" : game.message;
}

export function cancellation(game) {
  if (isChallengeToYou(game)) return "Decline";
  if (isChallengeFromYou(game)) return "Withdraw Challenge";
  return inviteOf(game) ? "Withdraw Invite" : "Stop Looking";
}

export function restarting({ remote, ending }) {
  if (remote) return remote.matched ? "Unrated Rematch" : "Rematch";
  return ending ? "Play Again" : "Start Over";
}

export const terms = (variant, turnSeconds) => `${title(variant)}, ${duration(turnSeconds)} a move`;

export const playersWaiting = ({ players }) => (players === 1 ? "1 player is waiting" : `${players} players are waiting`);

const termsOfChallenge = (game) => `${duration(game.remote.turn_seconds)} a move, you are ${game.you}`;

export const challenge = (game) => `${opponent(game, "A guest")} challenges you: ${termsOfChallenge(game)}.`;

export const acceptance = (game) => `${opponent(game)} accepted your challenge.`;

export function seats(game) {
  if (game.mode === "local") return "Two players on this device";
  if (game.difficulty) return `You are ${game.you}, against ${title(game.difficulty)}`;
  const { opponent_player, turn_seconds, rated } = game.remote;
  const clock = `${duration(turn_seconds)} a move, ${rated ? "rated" : "unrated"}`;
  if (isSearch(game)) return `${title(game.variant)} · ${clock}`; // Marks are drawn at the pairing.
  if (game.status === "waiting") return `You are ${game.you} · ${clock}`;
  if (!opponent_player) return "Your opponent has left";
  const unnamed = blocks.has(opponent_player) ? "a player you blocked" : "a guest";
  return `You are ${game.you}, against ${opponent(game, unnamed)} · ${clock}`;
}

/** What just happened: how the round ended, or the last move and the computer's reason for it. */
export function commentary(game) {
  // An offer of a rematch has its Decline beside the words, which leaves them less room.
  if (game.ending) return [offer(game) ? briefOutcome(game) : outcome(game), ratingChange(game), offer(game)].filter(Boolean).join(" ");
  if (isChallengeToYou(game)) return `${opponent(game, "A guest")} challenges you to ${title(game.variant)}.`;
  if (isChallengeFromYou(game)) return `You have challenged ${opponent(game, "them")} to ${title(game.variant)}. They have a day to answer.`;
  if (game.status === "waiting") return game.remote.invite ? "" : "Looking for a stranger…";
  return [lastMove(game), whereToPlay(game), clockToCome(game)].filter(Boolean).join(" ");
}

export const pending = (game) => (game.difficulty ? "Waiting for the Reply…" : "Sending Your Move…");

function whereToPlay({ small_boards, legal_squares }) {
  if (!small_boards || !legal_squares.length) return "";
  const boards = [...new Set(legal_squares.map(smallBoardOf))];
  return boards.length > 1 ? "Play in any open board." : `Play in the ${SQUARES[boards[0]]} board.`;
}

/** The answer to a tap on an empty square that cannot be played. */
export function whyClosed(game) {
  if (!game.legal_squares.length) return "It is not your turn yet.";
  const isConfined = new Set(game.legal_squares.map(smallBoardOf)).size === 1;
  const why = isConfined ? "the last square's position in its small board picks the next board" : "its board is finished";
  return `That square is closed: ${why}. ${whereToPlay(game)}`;
}

function clockToCome({ remote }) {
  return remote && !remote.deadline ? "The clock starts once you have both moved." : "";
}

function lastMove(game) {
  const last = game.moves.at(-1);
  if (!last || last.mark === game.you) return "";
  const square = thePlace(last.square, game.size);
  // The API may add reasons, so an unknown one is left unsaid.
  const reason = REASONS[last.reason] ? ` ${REASONS[last.reason]}` : "";
  return `${game.you ? opponent(game) : last.mark} took ${square}${reason}.`;
}

const KNOWN_ENDINGS = ["line", "full_board", "resignation", "timeout"];

export function outcome(play) {
  if (play.ending === "aborted") return `${calledOff(play)} It ended before ${yetToMove(play)} had moved, and does not count.`;
  // The API may add endings, so an unknown one is only named.
  if (!KNOWN_ENDINGS.includes(play.ending)) return `${result(play)} by ${play.ending.replaceAll("_", " ")}.`;
  if (!play.winner && play.small_boards) return "Every small board is won or full, and neither side has a line of them, so it is a draw.";
  if (!play.winner) return "No square is left, so it is a draw.";
  const youWon = play.winner === play.you;
  const winner = youWon ? "You" : opponent(play);
  const loser = youWon ? opponent(play) : "You";
  if (play.ending === "resignation") return `${loser} resigned.`;
  if (play.ending === "timeout") return youWon ? `${loser} ran out of time.` : `You ran out of time against ${opponent(play, "your opponent")}.`;
  return `${play.you ? winner : play.winner} completed a line.`;
}

const briefOutcome = (game) => (game.ending === "aborted" ? calledOff(game) : outcome(game));

function calledOff(game) {
  const { type, by } = causeOfAbort(game);
  const who = by === "you" ? "You" : opponent(game);
  if (type === "aborted") return `${who} aborted the round.`;
  if (type === "timed_out") return `${who} did not move in time.`;
  return `Your round with ${opponent(game, "your opponent")} was called off.`;
}

function yetToMove(game) {
  const mover = game.moves.length ? "O" : "X";
  return mover === game.you ? "you" : opponent(game, "your opponent");
}

/** Of a Game or a Round. */
function ratingChange(play) {
  const change = (play.remote ?? play).rating_change ?? null;
  return change === null ? "" : `Rating ${change < 0 ? "−" : "+"}${Math.abs(change)}.`;
}

function offer(game) {
  const by = game.remote?.rematch_offered_by;
  return by && (by === game.you ? "You have asked for a rematch." : `${opponent(game)} wants a rematch.`);
}

/** What has happened in a remote game since `before`, which may be undefined. A move alone is no news. */
export function news(before, game) {
  const result = hasNewEnding(before, game) ? [briefOutcome(game), ratingChange(game)] : [];
  const hasMissedEnding = before && !before.ending && before.round < game.round;
  if (hasMissedEnding) result.unshift(`Round ${before.round} has ended.`);
  return [...result, latestChange(before, game) || beginning(before, game)].filter(Boolean).join(" ");
}

/** The sentence for a game's row in a list. `before` is given if the game has news. */
export function latest(before, game) {
  if (isChallengeToYou(game)) return challenge(game);
  if (!game.remote) return game.ending ? outcome(game) : "";
  return news(game.ending ? undefined : before, game);
}

function latestChange(before, game) {
  const { type, by } = game.remote.last_change ?? {};
  const who = by === "you" ? "You" : opponent(game);
  if (type === "rematch_offered") return by === "opponent" ? offer(game) : "";
  if (type === "rematch_declined") return `${who} declined, so the rematch is off.`;
  if (type === "rematch_withdrawn") return by ? `${who} withdrew the offer of a rematch.` : "The rematch is off.";
  if (type === "rematch_started") return `${who} accepted the rematch.`;
  if (type === "left") return "Your opponent has left.";
  if (type === "joined" && by === "you") return game.remote.matched ? `You were paired with ${opponent(game, "a stranger")}.` : "";
  if (type === "joined") return joined(before, game);
  return "";
}

/** A round's beginning is still news if a move has come since. */
function beginning(before, game) {
  if (!before || game.status !== "in_progress") return "";
  if (before.round < game.round) return `Round ${game.round} against ${opponent(game, "your opponent")} has begun.`;
  return before.status === "waiting" ? joined(before, game) : "";
}

const unnamedOpponent = (game) => (game.remote.matched ? "A stranger" : "Your opponent");

function joined(before, game) {
  if (before && isChallengeToYou(before)) return ""; // You accepted it yourself, on another device.
  if (before && isChallengeFromYou(before)) return acceptance(game);
  return `${opponent(game, unnamedOpponent(game))} joined.`;
}

/** `before` is the game as you last saw it, and may be undefined. */
export function waiting(before, game) {
  const { matched, last_change } = game.remote;
  const hasJustJoined = !matched && last_change?.type === "joined" && last_change.by === "opponent";
  const arrival = before && isChallengeFromYou(before) ? "accepted and is" : "joined and is";
  return `${opponent(game, unnamedOpponent(game))} ${hasJustJoined ? arrival : "is"} waiting for your move.`;
}

export function heading(play) {
  const person = blocks.has(opponentOf(play)) ? "Blocked player" : opponent(play, opponentOf(play) ? "Guest" : undefined);
  const against = play.difficulty ? title(play.difficulty) : person;
  const hasNobody = play.status === "waiting" && !play.remote.challenged_by;
  if (hasNobody) return `${title(play.variant)} · ${isSearch(play) ? "A stranger" : "Invite"}`;
  return `${title(play.variant)} · ${play.mode === "local" ? "This device" : against}`;
}

export function standing(game) {
  if (isChallengeFromYou(game)) return "Challenge sent";
  if (game.status === "waiting") return "Waiting";
  if (game.remote?.rematch_offered_by) return waitsForYou(game) ? "Rematch?" : "Rematch offered";
  if (game.ending) return game.ending === "aborted" ? "Aborted" : result({ ...game, ending: null });
  return waitsForYou(game) ? "Your turn" : "Their turn";
}

export function when(time) {
  const text = new Date(time).toLocaleString([], { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
  return text.replaceAll(" ", "\u00a0");
}

/** What tells one row from another of the same kind. */
export function progress(game) {
  const count = game.moves.length;
  let stage = `${count || "No"} ${count === 1 ? "move" : "moves"}`;
  if (isChallengeToYou(game)) return when(game.updated_at);
  if (game.status === "waiting") stage = inviteOf(game) ?? `${duration(game.remote.turn_seconds)} a move`;
  return `${stage} · ${when(game.updated_at)}`;
}

export function summary(round) {
  const parts = [`Round ${round.number}: ${result(round)}.`, ratingChange(round), when(round.finished_at)];
  return parts.filter(Boolean).join(" ");
}

export function result({ winner, you, ending }) {
  if (!winner) return "Drawn";
  const how = { resignation: " by resignation", timeout: " on time" }[ending] ?? "";
  return you ? `${winner === you ? "Won" : "Lost"}${how}` : `${winner} won`;
}

export const tally = ({ wins, losses, draws }) => `${wins} won, ${losses} lost, ${draws} drawn`;

export const variantScore = (score) => `${title(score.variant)}: ${tally(score)}`;

export function rating({ variant, rating, rank, opponents_needed }) {
  const start = `${title(variant)}: ${rating}`;
  if (rank) return `${start}, ranked ${rank}`;
  if (!opponents_needed) return `${start}, not ranked`;
  return `${start}, not yet ranked. ${opponents_needed} more ${opponents_needed === 1 ? "opponent" : "opponents"} to go.`;
}

export function duration(seconds) {
  const units = Object.entries({ day: 86400, hour: 3600, minute: 60, second: 1 });
  const [unit, length] = units.find(([, length]) => seconds % length === 0);
  return `${seconds / length}\u00a0${unit}${seconds === length ? "" : "s"}`;
}

export function timeLeft(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}
