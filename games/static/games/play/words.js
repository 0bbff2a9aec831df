// The page's sentences for what the API reports.

export const SQUARES = [
  ...["top left", "top middle", "top right"],
  ...["middle left", "centre", "middle right"],
  ...["bottom left", "bottom middle", "bottom right"],
];

const REASONS = {
  win: "to complete a line",
  block: "to block your line",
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
};

export const title = (name) =>
  name.replace("_", " & ").replace(/\b[a-z]/g, (letter) => letter.toUpperCase());

/** The isolates keep a right-to-left name from turning the sentence round. */
function friend({ remote }, nameless = "Your friend") {
  const name = remote.opponent_player?.name.trim();
  return name ? `\u2068${name}\u2069` : nameless;
}

export function seats(game) {
  if (game.mode === "local") return "Two players on this device";
  if (game.difficulty) return `You are ${game.you}, against ${title(game.difficulty)}`;
  if (game.status === "waiting") return `You are ${game.you}`;
  return game.remote.opponent_player ? `You are ${game.you}, against ${friend(game, "a friend")}` : "Your friend has left";
}

/** What just happened: the computer's reason, a friend's move, or an offer of a rematch. */
export function commentary(game) {
  const offer = game.remote?.rematch_offered_by;
  if (offer) return offer === game.you ? "You have asked for a rematch." : `${friend(game)} wants a rematch.`;
  const last = game.moves.at(-1);
  if (!last || last.mark === game.you) return "";
  const square = SQUARES[last.square];
  // The API may add reasons, so an unknown one is left unsaid.
  if (last.reason) return `${`The computer took the ${square} ${REASONS[last.reason] ?? ""}`.trim()}.`;
  return `${game.remote ? friend(game) : last.mark} took the ${square}.`;
}

export function outcome(game) {
  if (!game.winner) return "Neither side gave an inch.";
  const loser = game.winner === game.you ? (game.remote ? friend(game) : "The computer") : "You";
  if (game.ending === "resignation") return `${loser} resigned.`;
  if (game.ending === "timeout") return `${loser} ran out of time.`;
  if (game.you && game.winner !== game.you) return "The review shows where it slipped away.";
  return "Three in a row. Well played!";
}

export function timeLeft(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}
